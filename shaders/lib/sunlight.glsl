// How much of the sun's or moon's light reaches a point.

#include "lib/cloud_cover.glsl"
#include "lib/dither.glsl"

#ifdef SHADOWS

layout(std140) uniform Cascades {
    mat4 to_map[4];
    vec4 reach_blocks;
    vec4 texel_blocks;
} cascades;

uniform sampler2DArrayShadow u_shadow_maps;

float unshadowed(vec3 position, vec3 normal) {
    // The dither blends each cascade into the next.
    float distance = length(position);
    vec4 beyond = step(cascades.reach_blocks, vec4(distance * (1.0 + 0.12 * dither())));
    int index = int(beyond.x + beyond.y + beyond.z);

    // Stepping off the surface by more than the filter's radius keeps it from shadowing itself at any angle.
    float texel = dot(cascades.texel_blocks, vec4(equal(ivec4(index), ivec4(0, 1, 2, 3))));
    float slant = sqrt(saturate(1.0 - square(dot(normal, daylight.light_direction))));
    vec4 lifted = vec4(position + (normal * 2.0 * slant + daylight.light_direction * 0.5) * texel, 1.0);
    vec3 point = (index < 2 ? (index == 0 ? cascades.to_map[0] * lifted : cascades.to_map[1] * lifted)
                            : (index == 2 ? cascades.to_map[2] * lifted : cascades.to_map[3] * lifted)).xyz;

    float spread = 0.5 / float(textureSize(u_shadow_maps, 0).x);
    float lit = texture(u_shadow_maps, vec4(point.xy + vec2(-spread, -spread), index, point.z)) +
                texture(u_shadow_maps, vec4(point.xy + vec2(spread, -spread), index, point.z)) +
                texture(u_shadow_maps, vec4(point.xy + vec2(-spread, spread), index, point.z)) +
                texture(u_shadow_maps, vec4(point.xy + vec2(spread, spread), index, point.z));
    return distance >= cascades.reach_blocks.w ? 1.0 : mix(lit / 4.0, 1.0, smoothstep(0.85, 1.0, distance / cascades.reach_blocks.w));
}

// Sky light also keeps the sun out of caves whose roof is not loaded.
float sunlight_at(vec3 position, vec3 normal, float sky_level) {
    float sun = unshadowed(position, normal) * smoothstep(0.0, 0.3, sky_level);
#ifdef CLOUDS
    sun *= 1.0 - 0.6 * cloud_shade(position);
#endif
    return sun;
}

#else

// Without shadow maps, whatever is not under the open sky is in shade.
float sunlight_at(vec3 position, vec3 normal, float sky_level) {
    return square(saturate(sky_level * 3.5 - 2.5));
}

#endif
