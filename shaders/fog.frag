// Morning fog: it fills the damp valleys, and its top rolls.

#define DAYLIGHT_VARYING in
#include "lib/air.glsl"
#include "lib/output.glsl"
#include "lib/weather.glsl"

uniform vec2 u_fog; // its thickness from 0 to 1, and the height of a top of 1 in the climate map

noperspective in vec3 ray;

layout(location = 0) out vec4 out_colour;

const float per_block = 1.0 / 60.0;
const float thickening_blocks = 30.0; // from its top down
const float clear_blocks = 14.0;      // so that no room has any
const float sky_reach_blocks = 1500.0;

// How far under the fog's top a point is, and how damp the land is there.
vec2 fog_at(vec3 point) {
    vec4 climate = climate_at(point.xz);
    vec2 drifted = point.xz + frame.camera_in_pattern.xz + frame.cloud_time_s * vec2(0.5, 0.0);
    float billow = textureLod(u_noise, drifted / 2048.0, 0.0).r;
    return vec2(climate.a * u_fog.y + 50.0 * (billow - 0.5) - point.y - frame.camera_in_pattern.y, climate.b);
}

// The depth under the top is taken to change evenly from one end of the ray to the other.
void main() {
    vec3 direction = normalize(ray);
    Sight sight = sight_along(direction);
    float distance = min(sight.distance, sight.is_land ? frame.view_blocks : sky_reach_blocks);
    vec2 near = fog_at(vec3(0.0));
    vec2 far = fog_at(direction * distance);
    vec2 depths = max(vec2(near.x, far.x), 0.0);
    float share_inside = (depths.x + depths.y) / max(abs(near.x) + abs(far.x), 1e-3);
    vec2 densities = min(depths / thickening_blocks, 1.0) * vec2(near.y, far.y);
    float blocks_inside = max(distance - clear_blocks, 0.0) * share_inside;
    float thickness = u_fog.x * per_block * blocks_inside * 0.5 * (densities.x + densities.y);
    float to_fog = near.x > 0.0 ? 0.0 : distance * (1.0 - share_inside);

    float sunward = 0.04 / (1.08 - dot(direction, daylight.light_direction));
    vec3 colour = daylight.ambient * 1.15 + daylight.light_colour * (0.24 + 0.6 * sunward) + 0.12 * daylight.low_air;
    vec3 haze = haze_over(direction * to_fog, to_fog);
    float coverage = (1.0 - exp(-thickness)) * sight.outdoors * (1.0 - haze.g);
    out_colour = vec4(to_target(colour), 1.0) * coverage;
}
