// Single scattering in closed form: the sky's colour, and the haze between the camera and the land.

#include "lib/frame.glsl"

// What one thickness of air scatters.
const vec3 rayleigh = vec3(0.030, 0.098, 0.330);

// Below the horizon it deepens into the blue of land too far away to draw, which is what far land fades into.
vec3 sky_colour(vec3 direction) {
    float height = max(direction.y, 0.0);
    float sunward = dot(direction, sun_direction());

    vec3 blue = 1.55 * rayleigh / (rayleigh + 0.15 + height) * daylight.high_air;

    // Dust lies low and throws most of its light forward.
    float band = 1.0 / square(square(1.0 + height * mix(3.0, 2.6, daylight.dusk)));
    float side = square(square(sunward * 0.5 + 0.5));
    float aureole = 0.0035 / (1.012 - sunward) + 0.02 / (1.12 - sunward);
    float dust = band * (0.24 + daylight.dusk * (0.2 + 1.7 * side)) + aureole * (0.55 + (3.0 * band - 0.3) * daylight.dusk);

    float glow_at_dusk = daylight.dusk * band * (0.35 + 0.65 * side);
    vec3 colour = blue * (1.0 - glow_at_dusk) + dust * daylight.low_air;

    float dip = max(-direction.y, 0.0);
    vec3 lowlands = vec3(0.42, 0.68, 0.92) * daylight.ambient;
    return mix(colour, lowlands, dip / (dip + 0.07));
}

// What a surface with this level of sky light fades into. Deep in a cave that is darkness, or its end would look open.
vec3 haze_colour(vec3 direction, float sky_level) {
    return sky_colour(direction) * (1.0 - viewer.shelter * saturate(1.0 - 5.0 * sky_level));
}

// How much of a point's colour the air replaces with the sky's.
vec3 haze_over(vec3 position, float distance) {
    // The world ends in a circle, and the last of it fades out whether there is haze or not. What stands high fades
    // later, so that summits and towers keep their outlines almost to the end.
    float standing = saturate((viewer.camera_in_pattern.y + position.y) / 80.0 - 0.4);
    float fade_blocks = mix(viewer.view_blocks / 4.0, min(viewer.view_blocks / 4.0, 320.0), standing);
    float edge = square(saturate((length(position.xz) - viewer.view_blocks) / fade_blocks + 1.0));
#ifdef HAZE
    const vec3 per_block = vec3(0.70, 0.88, 1.25) / 11000.0;
    const float thinning_height = 700.0;
    float mean_height = max(viewer.camera_in_pattern.y + 0.5 * position.y, 0.0);
    vec3 thickness = per_block * distance;
    return mix(thickness / (thickness + (1.0 + mean_height / thinning_height)), vec3(1.0), edge);
#else
    return vec3(edge);
#endif
}
