// From linear light to what a pass writes.

#include "lib/dither.glsl"

// Linear in the shadows, with a soft shoulder. A little of each channel leaks into the others, so that the brightest
// colours run to white.
vec3 tone_map(vec3 colour) {
    colour += 0.012 * (colour.r + colour.g + colour.b);
    vec3 shown = sqrt(colour * inversesqrt(1.0 + colour * colour));
    return mix(shown, shown * shown * (3.0 - 2.0 * shown), 0.18) + (dither() - 0.5) / 255.0;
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

// What a layer adds to the target, given the share that it passes. Toned values do not add up as light does, so
// there it is right only over something as bright as `behind`, and near enough over the rest.
vec3 added_in_target(vec3 added, vec3 passed, vec3 behind) {
#ifdef HDR_TARGET
    return added;
#else
    return max(tone_map(added + passed * behind) - sqrt(passed * behind), 0.0);
#endif
}
