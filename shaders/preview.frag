// Blocks that are not there yet, premultiplied by how much of them should show.

#include "lib/block_texture.glsl"
#include "lib/overlay.glsl"

uniform vec2 u_opacities; // in the open, and behind something
uniform int u_is_refused;

in vec2 uv;
flat in float layer;
flat in float least_alpha;
flat in vec4 tint;

layout(location = 0) out vec4 out_colour;

void main() {
    vec4 texel = block_texel(uv, layer);
    if (texel.a < least_alpha) {
        discard;
    }
    vec3 colour = tint_if_grey(texel.rgb, tint.rgb) * tint.a;
    if (u_is_refused != 0) {
        colour = vec3(1.0, 0.08, 0.16) * (0.7 + 0.4 * dot(colour, vec3(0.33)));
    }
    out_colour = vec4(colour, 1.0) * (is_hidden() ? u_opacities.y : u_opacities.x);
}
