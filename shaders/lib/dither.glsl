// A value in [0, 1) for each pixel, such that any few neighbours are spread evenly.

float dither() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

// Two levels that fade into each other own complementary intervals, so each pixel goes to exactly one.
bool is_faded_out(vec2 interval) {
    float value = dither();
    return value < interval.x || value >= interval.y;
}
