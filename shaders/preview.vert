// Blocks that are not there yet. The vertices are those of client/render/objects.

#include "lib/frame.glsl"

uniform mat4 u_projection;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_surface; // layer, light, holes, glow
layout(location = 4) in vec4 in_tint;

out vec2 uv;
flat out float layer;
flat out float least_alpha;
flat out vec4 tint; // alpha is the brightness

void main() {
    float by_side = dot(in_normal * in_normal, vec3(0.7, in_normal.y > 0.0 ? 1.0 : 0.55, 0.85));
    uv = in_uv;
    layer = in_surface.x;
    least_alpha = in_surface.z * 0.3;
    tint = vec4(in_tint.rgb / 255.0, in_surface.w > 0.0 ? 1.0 : by_side * mix(1.0, 0.6, frame.stars));
    gl_Position = u_projection * vec4(in_position, 1.0);
}
