// What water and lava do to the light that crosses them.

#include "lib/frame.glsl"

const vec3 water_absorption = vec3(0.26, 0.075, 0.05); // per block
const vec3 lava_colour = vec3(1.6, 0.28, 0.02);

// The light that falls on open water.
vec3 light_on_water() {
    return daylight.ambient + daylight.light_colour * max(daylight.light_direction.y, 0.0) * 0.6;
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
