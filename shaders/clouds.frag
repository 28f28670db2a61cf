// Clouds from two scales of noise. With THICK_CLOUDS the ray is followed through a stack of ever smaller slices.

#define DAYLIGHT_VARYING in
#include "lib/cloud_cover.glsl"
#include "lib/depth.glsl"
#include "lib/output.glsl"

in vec3 position;

layout(location = 0) out vec4 out_colour;

const float fade_blocks = 28000.0;
const float layer_blocks = 280.0;

// How far inside a cloud a point at the base is, and the slopes of that along X and Z.
vec3 cloud_at(vec2 uv, vec3 detail) {
    return texture(u_noise, uv).rgb - vec3(clear_below, 0.5, 0.5) + vec3(0.13, 0.4, 0.4) * detail;
}

vec3 detail_at(vec2 uv) {
    return texture(u_noise, uv * 5.0 + viewer.cloud_time_s / 2048.0).rgb - 0.5;
}

// Each of these gives how much of the sun's light a cloud shows, times its coverage, and the coverage.
#ifdef THICK_CLOUDS
vec2 clouds_along(vec3 direction) {
    const int slices = 16;
    vec2 uv = cloud_uv(position.xz);
    vec2 through = direction.xz / max(abs(direction.y), 0.25) * (layer_blocks / cloud_tile_blocks);

    // Detail is finer than the step between slices and would show them as stripes, so it is taken once. Its lookup
    // follows the dome of the sky more than the plane, or it would be squashed flat towards the horizon.
    vec3 detail = detail_at(cloud_uv(direction.xz * (abs(viewer.cloud_height) * 1.6 / (abs(direction.y) + 0.45))));

    vec2 sum = vec2(0.0);
    float jitter = 0.3 * dither();
    for (int slice = 0; slice < slices; ++slice) {
        float passed = (float(slice) + jitter) / float(slices);
        float height = direction.y > 0.0 ? passed : 1.0 - passed;
        vec3 cloud = cloud_at(uv + through * (direction.y > 0.0 ? height : -height), detail);

        float inside = cloud.x - 0.17 * height * height - 0.07 * square(square(1.0 - height));
        float lit = 0.72 + 0.5 * height - 1.8 * dot(cloud.yz, daylight.light_direction.xz) - 0.5 * detail.x -
                    4.0 * inside / (1.0 + 8.0 * abs(inside));
        sum += vec2(square(saturate(lit)), 1.0) * (0.42 * smoothstep(-0.01, 0.07, inside) * (1.0 - sum.y));
    }
    return sum;
}
#else
// Edges that face the light, or the camera, are bright; seen from below, the thick middle is grey.
vec2 clouds_along(vec3 direction) {
    vec2 uv = cloud_uv(position.xz);
    vec3 cloud = cloud_at(uv, detail_at(uv));
    float from_below = step(0.0, direction.y);
    float towards_light = -dot(cloud.yz, daylight.light_direction.xz - 0.6 * direction.xz * from_below);
    float lit = 0.95 + 1.2 * towards_light - 2.6 * cloud.x * from_below;
    return vec2(square(saturate(lit)), 1.0) * smoothstep(0.0, 0.07, cloud.x);
}
#endif

void main() {
    float distance = length(position);
    vec3 direction = position / distance;
    vec2 clouds = clouds_along(direction);
    if (clouds.y <= 0.0) {
        discard;
    }
    float lit = clouds.x / max(clouds.y, 1e-3);
    float silver_lining = 0.05 / (1.05 - dot(direction, daylight.light_direction));

    // They are high enough to catch the sun after it has left the ground.
    vec3 light = daylight.light_colour * 0.55 + daylight.low_air * (0.2 + daylight.dusk * vec3(1.2, 0.6, 0.6));
    vec3 colour = daylight.ambient * (0.9 - 0.55 * daylight.stars) + light * (0.07 + lit * (1.0 + 1.5 * silver_lining));

    // Far away, near the layer, and where it meets a mountain, it thins out like mist.
    float to_land = depth_at(ivec2(gl_FragCoord.xy)) - 1.0 / gl_FragCoord.w;
    float coverage = clouds.y * smoothstep(0.0, 0.85, 1.0 - distance / fade_blocks) * saturate(to_land / 200.0) *
                     saturate(abs(viewer.cloud_height) / 60.0);
    out_colour = vec4(to_target(colour), 1.0) * coverage;
}
