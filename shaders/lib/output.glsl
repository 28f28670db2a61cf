// From linear light to what a pass writes.

#include "lib/dither.glsl"

// Linear in the shadows, with a soft shoulder. Colours gain a little saturation, and the brightest run to white.
vec3 tone_map(vec3 colour) {
    float luminance = dot(colour, vec3(0.30, 0.55, 0.15));
    colour = max(mix(vec3(luminance), colour, 1.12), 0.02 * luminance);
    vec3 bounded = colour * inversesqrt(1.0 + colour * colour);
    return sqrt(bounded) + (dither() - 0.5) / 255.0;
}

// Without a floating-point target there is no tone-mapping pass, so each shader does it.
vec3 to_target(vec3 colour) {
#ifdef HDR_TARGET
    return colour;
#else
    return tone_map(colour);
#endif
}

// A share of light that passes through something, as a factor on the target's values.
vec3 share_in_target(vec3 share) {
#ifdef HDR_TARGET
    return share;
#else
    return sqrt(share);
#endif
}
