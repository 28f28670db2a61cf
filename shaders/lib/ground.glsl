// What keeps open land from looking like one lawn. It goes by a pixel's place alone, so it is the same on every level.

#include "lib/depth.glsl"
#include "lib/undulation.glsl"

// Three long waves bend three short ones into patches, some tens of blocks across. Each fits the pattern's period a
// whole number of times. Gives how dry the land is and how pale, each from about -1 to 1.
vec2 patches_at(vec2 place, float distance) {
    const mat2x3 long_waves = mat2x3(151.0, -127.0, 23.0, 61.0, 181.0, -293.0) / 32768.0;
    const mat2x3 short_waves = mat2x3(601.0, -283.0, -991.0, 347.0, 829.0, -557.0) / 32768.0;
    vec3 broad = undulation(long_waves * place);
    vec3 fine = undulation(short_waves * place + 0.4 * broad.yzx + 0.3 * broad.zxy);
    fine = (fine + fine.yzx * fine.zxy) * saturate(1.4 - distance / 2000.0);
    return vec2(dot(broad, vec3(0.26, 0.2, 0.16)) + dot(fine, vec3(0.2, 0.17, 0.12)),
                dot(broad, vec3(0.15, -0.25, 0.1)) + dot(fine, vec3(-0.25, 0.1, 0.25)));
}

// The albedo of ground or foliage. Whatever is green runs from lush to straw, and each terrace has a tone of its own.
vec3 varied_land(vec3 albedo, vec3 position, float distance) {
    vec3 place = position + viewer.camera_in_pattern;
    vec2 patches = patches_at(place.xz, distance);
    float green = max(albedo.g - max(albedo.r, albedo.b), 0.0);
    albedo += green * (vec3(0.08, -0.17, 0.02) + patches.x * vec3(0.40, 0.22, 0.06));

    float terrace = undulation(vec3(place.y * 0.382)).x * saturate(1.3 - distance / 100.0);
    return max(albedo, 0.0) * (1.0 + 0.09 * patches.y + 0.06 * terrace);
}

// Whether what is seen at an offset in the picture is the brow of a step above this point.
float brow_at(vec2 uv, vec3 position, float depth) {
    float brow_depth = depth_at(pixel_at(uv));
    float rise = ray_through(uv).y * brow_depth - position.y;
    return saturate(rise * 2.5 - 0.5) * saturate(2.0 - 0.4 * rise) * saturate(5.0 * brow_depth / depth - 1.5);
}

// Looking downhill, a step hides its own side and the shade at its foot, and its top runs into the next. So the ground
// that shows just over a brow is shaded, from 0 to 1. `scatter` differs from pixel to pixel, and softens the shade.
float shade_behind_brow(vec2 uv, vec3 position, float depth, float scatter) {
    const float reach_blocks = 0.5;
    vec2 reach = min(0.5 * reach_blocks / depth, 0.04) / viewer.half_extent;
#ifdef AMBIENT_OCCLUSION
    float shade = brow_at(uv + reach * vec2(-0.7, -0.7) * (1.0 - 0.33 * scatter), position, depth) +
                  brow_at(uv + reach * vec2(0.7, -0.7) * (0.67 + 0.33 * scatter), position, depth) +
                  brow_at(uv - reach * vec2(0.0, 0.1 + 0.7 * scatter), position, depth);
    shade /= 3.0;
#else
    float shade = 0.7 * brow_at(uv - reach * vec2(0.0, 0.45 + 0.25 * scatter), position, depth);
#endif
    return shade * saturate(2.0 - depth / 60.0);
}
