// Entities, particles, the hand and the outline, for the G-buffer.

#include "lib/block_texture.glsl"
#include "lib/model_texture.glsl"

in vec2 uv;
flat in float layer;
flat in float least_alpha;
flat in vec4 tint;
flat in vec4 light;
flat in float hurt;

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

void main() {
    vec4 texel = vec4(1.0);
    vec3 colour;
#ifdef INSTANCED
    if (is_model_layer(layer)) {
        texel = model_texel(uv);
        colour = texel.rgb * tint.rgb;
    } else if (layer > first_grain_layer - 0.5) {
        colour = tint.rgb * grain_texel(uv, layer);
    } else
#endif
    {
        texel = block_texel(uv, layer);
        colour = tint_if_grey(texel.rgb, tint.rgb);
    }
    colour = mix(colour, vec3(1.0, 0.15, 0.1), 0.5 * hurt);
    if (texel.a < least_alpha) {
        discard;
    }
    out_albedo = vec4(colour, tint.a);
    out_light = light;
}
