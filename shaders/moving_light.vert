// One triangle that covers the target. It hands the light on, which llvmpipe reads faster than uniforms.

#include "lib/depth.glsl"

uniform vec3 u_position;
uniform vec3 u_levels;
uniform vec3 u_corner; // of the reach

noperspective out vec3 ray; // to the point one block deep
flat out vec3 light_position;
flat out vec3 levels;
flat out vec3 corner;

void main() {
    vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    ray = ray_through(uv);
    light_position = u_position;
    levels = u_levels;
    corner = u_corner;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
