// The inside of the box around a storm, so that it covers its pixels once, wherever the camera is.

#include "lib/daylight_out.glsl"

uniform vec3 u_base; // the middle of the cloud's underside
uniform vec3 u_size; // its radius, its height and its strength

out vec3 position;

void main() {
    hand_over_daylight();
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int face = gl_VertexID / 6;
    float side = face < 3 ? -1.0 : 1.0;
    vec3 corner = vec3(corners[gl_VertexID % 6] * vec2(-side, 1.0), side);
    corner = face % 3 == 0 ? corner : face % 3 == 1 ? corner.zxy : corner.yzx;

    float bottom = min(-frame.camera_in_pattern.y, 0.0) - 64.0;
    position = vec3(u_base.xz + corner.xz * u_size.x, corner.y < 0.0 ? bottom : u_base.y + u_size.y).xzy;
    gl_Position = frame.whole_projection * vec4(position, 1.0);
    gl_Position.z = 0.0;
}
