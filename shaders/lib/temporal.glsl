// The lit picture's alpha tells temporal anti-aliasing about water and glass, which the depth buffer lacks. It is 1
// where there is neither. Otherwise it holds the depth of the nearest surface, negated for water.

const float least_mark = 2.0;

float surface_mark(float depth, bool is_water) {
#ifdef TEMPORAL_AA
    return (min(depth, 60000.0) + least_mark) * (is_water ? -1.0 : 1.0);
#else
    return 1.0;
#endif
}
