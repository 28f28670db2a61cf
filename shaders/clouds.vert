// A level square at the clouds' height, centred on the camera.

#include "lib/daylight_out.glsl"

out vec3 position;

const float reach_blocks = 30000.0;

void main() {
    hand_over_daylight();
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    vec2 corner = corners[gl_VertexID] * reach_blocks;
    position = vec3(corner.x, frame.cloud_height, corner.y);
    gl_Position = frame.whole_projection * vec4(position, 1.0);

    // Nothing tests this depth, and so far out it would round past the far plane.
    gl_Position.z = 0.0;
}
