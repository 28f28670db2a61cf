// The triangles of client/render/objects.

#include "lib/gbuffer.glsl"

uniform mat4 u_projection;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_surface; // layer, light, holes, glow
layout(location = 4) in vec3 in_tint;

out vec2 uv;
flat out float layer;
flat out float least_alpha;
flat out vec4 tint; // alpha is the normal's code
flat out vec4 light;

void main() {
    uv = in_uv;
    layer = in_surface.x;
    light = unpack_light(uint(in_surface.y));
    least_alpha = in_surface.z * 0.3;
    tint = vec4(in_tint / 255.0, in_surface.w > 0.0 ? glowing_code : normal_code(in_normal));
    gl_Position = u_projection * vec4(in_position, 1.0);
}
