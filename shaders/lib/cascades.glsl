// The shadow maps, and the stain maps that colour their light. client/render/passes/shadow_pass.cpp fills them.

#include "lib/cloud_cover.glsl"

layout(std140) uniform Cascades {
    mat4 to_map[4];
    vec4 reach_blocks;
    vec4 texel_blocks;
    vec4 stained; // 1 for a cascade with glass in it
} cascades;

uniform sampler2DArrayShadow u_shadow_maps;
uniform sampler2DArray u_stains;

int cascade_at(float distance) {
    return int(dot(step(cascades.reach_blocks.xyz, vec3(distance)), vec3(1.0)));
}

float of_cascade(vec4 values, int index) {
    return dot(values, vec4(equal(ivec4(index), ivec4(0, 1, 2, 3))));
}

vec3 place_in_map(vec3 position, int index) {
    vec4 point = vec4(position, 1.0);
    return (index < 2 ? (index == 0 ? cascades.to_map[0] * point : cascades.to_map[1] * point)
                      : (index == 2 ? cascades.to_map[2] * point : cascades.to_map[3] * point)).xyz;
}

// The share of each colour that glass lets through to a place in a map.
vec3 stain_at(vec3 point, int index) {
    if (of_cascade(cascades.stained, index) == 0.0) {
        return vec3(1.0);
    }
    vec4 stain = textureLod(u_stains, vec3(point.xy, index), 0.0);
    return point.z > stain.a - 0.5 / 255.0 ? stain.rgb : vec3(1.0);
}

// The light that reaches a point of the air within the two nearest cascades.
vec3 sun_in_air(vec3 position) {
#ifdef SHADOWS
    int index = length(position) < cascades.reach_blocks.x ? 0 : 1;
    vec3 point = (index == 0 ? cascades.to_map[0] * vec4(position, 1.0) : cascades.to_map[1] * vec4(position, 1.0)).xyz;
    return texture(u_shadow_maps, vec4(point.xy, index, point.z)) * stain_at(point, index);
#else
    return vec3(1.0);
#endif
}

// The same further out, where only clouds and mountains matter.
float sun_in_far_air(vec3 position) {
    float sun = 1.0 - cloud_shade(position);
#ifdef SHADOWS
    vec3 point = (cascades.to_map[3] * vec4(position, 1.0)).xyz;
    float lit = texture(u_shadow_maps, vec4(point.xy, 3.0, point.z));
    sun *= length(position) < cascades.reach_blocks.w ? lit : 1.0;
#endif
    return sun;
}
