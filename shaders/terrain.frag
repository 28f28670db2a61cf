// Terrain of level 0 for the G-buffer.

#include "lib/block_texture.glsl"
#include "lib/dither.glsl"
#include "lib/gbuffer.glsl"
#include "lib/grain.glsl"

#define VARYING in
#include "lib/terrain_varyings.glsl"

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

// Of a block that gives light, only the bright and the vivid texels shine: a furnace's fire, and not its stones.
bool shines(vec3 colour) {
    float most = max(colour.r, max(colour.g, colour.b));
    return most + 0.25 * (most - min(colour.r, min(colour.g, colour.b))) > 0.78;
}

void main() {
    vec4 texel = block_texel(surface.xy, surface.w);
#ifdef CUTOUT
    if (texel.a < 0.5) {
        discard;
    }
    vec3 colour = tint_if_grey(texel.rgb, tint.rgb);
#else
    vec3 colour = texel.rgb * mix(vec3(1.0), tint.rgb, texel.a);
#endif
    int marks = int(tint.a);
    float code = (marks & glow_bit) != 0 && shines(colour) ? glowing_code : float(marks & 255) / 255.0;
    out_albedo = vec4(colour * (surface.z * (1.0 - mottling_of(tint.rgb) * grain_at(surface.xy))), code);
    out_light = gbuffer_light(light, (marks & land_bit) != 0);

#ifdef FADING
    if (is_faded_out(dither_interval)) {
        discard;
    }
#endif
}
