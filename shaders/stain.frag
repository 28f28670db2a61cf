// What a pane lets through, and its depth. The blending keeps the least of each.

#include "lib/block_texture.glsl"
#include "lib/glass.glsl"
#include "lib/cascades.glsl"

uniform int u_cascade;

in vec3 in_map;
in vec2 uv;
flat in vec4 tint_and_layer;
flat in float map_blocks;

layout(location = 0) out vec4 out_stain;

// A pane further than this behind something opaque gets no light to stain.
const float frame_blocks = 2.0;

void main() {
    float lit = texture(u_shadow_maps, vec4(in_map.xy, u_cascade, in_map.z - frame_blocks / map_blocks));
    vec4 texel = block_texel_at(uv, tint_and_layer.w, 1.0 + 2.0 * float(u_cascade));
    vec3 colour = tint_if_grey(texel.rgb, tint_and_layer.rgb);

    // Sunlight is bright enough to bleach a colour, so the stain is deeper than the pane looks.
    vec3 passed = passed_by_glass(colour * colour, texel.a);
    float most = max(max(passed.r, passed.g), max(passed.b, 0.01));
    float least = min(min(passed.r, passed.g), passed.b);
    passed *= mix(vec3(1.0), passed / most, saturate(2.5 * (1.0 - least / most) - 0.6));
    out_stain = lit > 0.0 ? vec4(passed, in_map.z) : vec4(1.0);
}
