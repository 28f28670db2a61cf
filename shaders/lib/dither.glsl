// A value in [0, 1) for each pixel, such that any few neighbours are spread evenly. Under temporal
// anti-aliasing, so are a pixel's values from frame to frame.

#include "lib/frame.glsl"

float dither() {
    float value = 52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)));
#ifdef TEMPORAL_AA
    value += 0.375 * frame.sample_index;
#endif
    return fract(value);
}

// Two levels that fade into each other own complementary intervals, so each pixel goes to exactly one.
bool is_faded_out(vec2 interval) {
    float value = dither();
    return value < interval.x || value >= interval.y;
}
