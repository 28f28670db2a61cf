// From the G-buffer's depth, which holds a near and a far slice in one half each, back to places.

#include "lib/frame.glsl"

uniform sampler2D u_depth;

// The depth that the sky is given, in blocks.
const float sky_depth = 1e6;

// Blocks along the camera's axis.
float depth_at(ivec2 pixel) {
    float stored = texelFetch(u_depth, pixel, 0).r;
    float nearness = stored < 0.5 ? viewer.depth_to_nearness.x + viewer.depth_to_nearness.y * stored
                                  : viewer.depth_to_nearness.z * (1.0 - stored);
    return 1.0 / max(nearness, 1.0 / sky_depth);
}

bool is_sky(float depth) {
    return depth > 0.9 * sky_depth;
}

// The point one block deep that is seen at this place in the picture, from 0 to 1.
vec3 ray_through(vec2 uv) {
    return mat3(viewer.camera_axes) * vec3((uv * 2.0 - 1.0 - viewer.jitter) * viewer.half_extent, -1.0);
}

// Where a point is in the picture, from 0 to 1, and its depth.
vec3 project(vec3 position) {
    vec3 seen = position * mat3(frame.camera_axes);
    return vec3((seen.xy / (-seen.z * viewer.half_extent) + viewer.jitter) * 0.5 + 0.5, -seen.z);
}

ivec2 pixel_at(vec2 uv) {
    return ivec2(clamp(uv * viewer.target_size, vec2(0.0), viewer.target_size - 1.0));
}
