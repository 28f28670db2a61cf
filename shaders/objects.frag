// Entities, particles, the hand and the outline, for the G-buffer.

#include "lib/block_texture.glsl"

in vec2 uv;
flat in float layer;
flat in float least_alpha;
flat in vec4 tint;
flat in vec4 light;

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

void main() {
    vec4 texel = block_texel(uv, layer);
    if (texel.a < least_alpha) {
        discard;
    }
    out_albedo = vec4(tint_if_grey(texel.rgb, tint.rgb), tint.a);
    out_light = light;
}
