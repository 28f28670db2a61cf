// The triangles of client/render/objects. With INSTANCED, each instance brings its place, light and outfit.

#include "lib/gbuffer.glsl"

uniform mat4 u_projection;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_surface; // layer, light, holes, glow
layout(location = 4) in vec4 in_tint;    // alpha is the dye, counted from 1

#ifdef INSTANCED
layout(location = 5) in mat4x3 in_place;
layout(location = 9) in float in_light;
layout(location = 10) in mat4 in_dyes;
#endif

out vec2 uv;
flat out float layer;
flat out float least_alpha;
flat out vec4 tint; // alpha is the normal's code
flat out vec4 light;
flat out float hurt;

void main() {
#ifdef INSTANCED
    vec3 position = in_place * vec4(in_position, 1.0);

    // Boxes stand for round bodies, whose flanks catch some of a high sun.
    vec3 normal = normalize(normalize(mat3(in_place) * in_normal) + vec3(0.0, 0.35, 0.0));
    vec3 colour = in_tint.a > 0.0 ? (in_dyes * vec4(equal(vec4(in_tint.a), vec4(1, 2, 3, 4)))).rgb : vec3(127.0);
    colour = min(colour * in_tint.rgb / 127.0, 255.0);

    // Skin keeps some warmth, where the sun would bleach it and the sky would turn it grey.
    colour *= in_tint.a == 1.0 ? vec3(0.97, 0.88, 0.81) : vec3(1.0);
    light = gbuffer_light(unpack_light(uint(in_light)), false);
    hurt = float(uint(in_light) >> 16u);
#else
    vec3 position = in_position;
    vec3 normal = in_normal;
    vec3 colour = in_tint.rgb;
    light = gbuffer_light(unpack_light(uint(in_surface.y)), false);
    hurt = 0.0;
#endif
    uv = in_uv;
    layer = in_surface.x;
    least_alpha = in_surface.z * 0.3;
    tint = vec4(colour / 255.0, in_surface.w > 0.0 ? glowing_code : normal_code(normal));
    gl_Position = u_projection * vec4(position, 1.0);
}
