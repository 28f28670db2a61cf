// One triangle that covers the target, with what is the same for every pixel or varies evenly across them.

#include "lib/daylight_out.glsl"
#include "lib/depth.glsl"

noperspective out vec2 uv;
noperspective out vec3 ray;

void main() {
    hand_over_daylight();
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    ray = ray_through(uv);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
