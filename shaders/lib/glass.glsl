// What a texel of glass does to the light that crosses it, from its linear colour and its opacity.

// Part of the opacity scatters light back.
float scattered_by_glass(float opacity) {
    return opacity * opacity;
}

// The rest stains what comes through.
vec3 passed_by_glass(vec3 colour, float opacity) {
    vec3 hue = colour / max(max(colour.r, max(colour.g, colour.b)), 0.3);
    return mix(vec3(1.0), hue, min(opacity * 1.8, 1.0)) * (1.0 - scattered_by_glass(opacity));
}
