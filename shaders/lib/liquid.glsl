// What water and lava do to the light that crosses them.

#include "lib/frame.glsl"
#include "lib/undulation.glsl"

const vec3 water_absorption = vec3(0.26, 0.075, 0.05); // per block
const vec3 lava_colour = vec3(1.6, 0.28, 0.02);

// The light that falls on open water.
vec3 light_on_water() {
    return daylight.ambient + daylight.light_colour * max(daylight.light_direction.y, 0.0) * 0.6;
}

// Where the light that reaches a point so far under the surface came in. Water bends it towards the vertical.
vec2 entry_of_light(vec3 position, float below) {
    return position.xz + frame.camera_in_pattern.xz + daylight.light_direction.xz * (0.9 * below);
}

// Waves gather the light into a moving net of bright lines: from 0 between them to 1. The rates fit the periods of the
// place and the time.
float caustics_at(vec2 entry) {
#ifdef WAVES
    const mat2x3 bends = mat2x3(23.0, -35.0, 9.0, 19.0, 13.0, -41.0) / 64.0;
    const mat2x3 lines = mat2x3(53.0, -21.0, -31.0, 6.0, 45.0, -47.0) / 64.0;
    vec3 bend = undulation(bends * entry + frame.time_s * vec3(5.0, -4.0, 3.0) / 32.0);
    vec3 waves = undulation(lines * entry + 0.2 * bend + 0.13 * bend.yzx + frame.time_s * vec3(3.0, 2.0, -4.0) / 32.0);
    return square(saturate(1.0 - 0.7 * abs(waves.x + waves.y + waves.z))) * (0.75 + 0.25 * bend.x);
#else
    return 0.2;
#endif
}

// What an endless depth of the camera's liquid looks like.
vec3 murk_colour(vec3 direction) {
    vec3 from_above = light_on_water() * exp(-water_absorption * 0.35 * max(frame.liquid_surface, 0.0));
    vec3 water = vec3(0.02, 0.15, 0.24) * from_above * square(1.0 + 0.45 * direction.y);
    return mix(water, lava_colour, frame.in_lava);
}

// The share of light that survives this many blocks of it.
vec3 murk_clarity(float blocks) {
    return exp(-mix(water_absorption * 0.3 + 0.022, vec3(1.2), frame.in_lava) * blocks);
}
