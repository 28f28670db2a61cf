// Lays the shafts of light over the lit picture. Of the four nearest texels, those at the pixel's own depth count most,
// so that no glow spills over an outline.

#include "lib/depth.glsl"

uniform sampler2D u_source;

layout(location = 0) out vec4 out_light;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 last = (ivec2(frame.target_size) - 1) / 2;
    float depth = depth_at(pixel);

    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 tap = min((pixel + ivec2(corner & 1, corner >> 1)) / 2, last);
        float weight = 1.0 / (0.02 + abs(depth_at(tap * 2) / depth - 1.0));
        sum += texelFetch(u_source, tap, 0) * weight;
        weights += weight;
    }
    out_light = sum / weights;
}
