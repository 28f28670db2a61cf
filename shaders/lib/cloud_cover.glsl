// The layer of cloud, for drawing it and for its shadow.

#include "lib/frame.glsl"

uniform sampler2D u_noise;

// Both speeds cross a whole number of tiles in the time after which frame.cloud_time_s wraps. Storms drift alike.
const float cloud_tile_blocks = 8192.0;
const vec2 cloud_wind = vec2(6.0, 2.0);
const float clear_below = 0.53;

vec2 cloud_uv(vec2 position) {
    return (position + viewer.camera_in_pattern.xz + cloud_wind * viewer.cloud_time_s) / cloud_tile_blocks;
}

// From 0 in full sun to 1 under a cloud.
float cloud_shade(vec3 position) {
    float rise = viewer.cloud_height - position.y;
    vec2 overhead = position.xz + daylight.light_direction.xz * rise / max(daylight.light_direction.y, 0.2);
    float density = textureLod(u_noise, cloud_uv(overhead), 0.0).r;
    return rise > 0.0 ? smoothstep(clear_below, clear_below + 0.09, density) : 0.0;
}
