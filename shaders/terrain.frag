// Terrain for the G-buffer. Distant triangles are a few pixels each, so their variant only copies.

#include "lib/block_texture.glsl"
#include "lib/dither.glsl"

in vec4 albedo;
in vec4 light;
#ifndef DISTANT
in vec3 uv_and_layer;
flat in vec3 tint;
#endif
#ifdef FADING
flat in vec2 dither_interval;
#endif

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

void main() {
    out_albedo = albedo;
    out_light = light;

#ifndef DISTANT
    vec4 texel = block_texel(uv_and_layer.xy, uv_and_layer.z);
#ifdef CUTOUT
    if (texel.a < 0.5) {
        discard;
    }
    out_albedo.rgb = albedo.r * tint_if_grey(texel.rgb, tint);
#else
    out_albedo.rgb = albedo.r * texel.rgb * mix(vec3(1.0), tint, texel.a);
#endif
#endif

#ifdef FADING
    if (is_faded_out(dither_interval)) {
        discard;
    }
#endif
}
