// The light that falls on a surface from the sky and from blocks.

#include "lib/frame.glsl"

const float block_light_strength = 2.8;

// Enough to make out the walls of an unlit cave. The brightness setting moves it from a third to seven times as much,
// which is still a twentieth of the light at noon.
vec3 least_light() {
    return vec3(0.0085, 0.0100, 0.0145) * (0.33 + square(viewer.brightness) * (1.35 + 5.32 * square(viewer.brightness)));
}

vec3 sky_light(vec3 normal, float level) {
    // The sky is brightest towards the sun, and from below comes only what the ground throws back.
    float openness = 0.74 + 0.26 * normal.y + 0.12 * dot(normal.xz, daylight.light_direction.xz);
    vec3 bounce = daylight.light_colour * (0.06 * (1.0 - normal.y) * daylight.light_direction.y);
    return (daylight.ambient * openness + bounce) * (level * level) + least_light();
}

// The eye adapts: a torch fills a cave, does less under the moon, and adds little to daylight.
vec3 block_light(vec4 levels, vec3 normal) {
    float adaptation = 1.0 - (0.35 + 1.25 * daylight.ambient.g) * levels.a * levels.a;
    float facing = 0.85 + 0.15 * normal.y + 0.08 * abs(normal.x);

    // Every channel loses one level a block, so their gaps keep the lamp's hue. Their ratios would not: amber light
    // would end in a red rim.
    float level = max(levels.r, max(levels.g, levels.b));
    vec3 hue = 1.0 - (level - levels.rgb);
    return hue * hue * hue * (level * level * (0.4 + 0.6 * level) * block_light_strength * adaptation * facing);
}
