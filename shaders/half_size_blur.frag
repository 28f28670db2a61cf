// Averages away the 3 by 3 pattern in a target of half the size, but not across a step in depth.

#include "lib/depth.glsl"

uniform sampler2D u_source;

layout(location = 0) out vec4 out_mean;

void main() {
    ivec2 last = (ivec2(frame.target_size) - 1) / 2;
    float depth = depth_at(ivec2(gl_FragCoord.xy) * 2);
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            ivec2 tap = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), last);
            float weight = saturate(1.0 - 8.0 * abs(depth_at(tap * 2) / depth - 1.0));
            sum += texelFetch(u_source, tap, 0) * weight;
            weights += weight;
        }
    }
    out_mean = sum / weights;
}
