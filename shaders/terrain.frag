// Terrain for the G-buffer. Distant triangles are a few pixels each, so their variant reads no texture.

#include "lib/block_texture.glsl"
#include "lib/dither.glsl"
#include "lib/gbuffer.glsl"

#define VARYING in
#include "lib/terrain_varyings.glsl"

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

// From 0 to 1, by the cell and by the patch of cells around it.
float grain() {
    ivec2 cell = ivec2(floor(surface.xy)) & 31;
    ivec2 patch_of_cells = (cell + (cell.yx & 1)) >> 2 & 7;
    ivec2 mixed = ivec2(cell.x + 32 * cell.y, patch_of_cells.x + 8 * patch_of_cells.y) * 40503 + 911;
    return dot(vec2(mixed * mixed >> 12 & 255), vec2(0.55, 0.45) / 255.0);
}

// Of a block that gives light, only the bright and the vivid texels shine: a furnace's fire, and not its stones.
bool shines(vec3 colour) {
    float most = max(colour.r, max(colour.g, colour.b));
    return most + 0.25 * (most - min(colour.r, min(colour.g, colour.b))) > 0.78;
}

void main() {
#ifdef DISTANT
    out_albedo = vec4(albedo.rgb * (1.0 - surface.w * grain()), albedo.a);
    out_light = gbuffer_light(vec4(0.0, 0.0, 0.0, surface.z), surface.w > 0.1);
#else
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
    out_albedo = vec4(colour * (surface.z * (1.0 - mottling_of(tint.rgb) * grain())), code);
    out_light = gbuffer_light(light, (marks & land_bit) != 0);
#endif

#ifdef FADING
    if (is_faded_out(dither_interval)) {
        discard;
    }
#endif
}
