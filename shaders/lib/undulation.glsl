// Close to a sine of period 1, and much cheaper on a software renderer.

vec3 undulation(vec3 phase) {
    vec3 saw = fract(phase) * 2.0 - 1.0;
    return 4.0 * saw * (1.0 - abs(saw));
}
