// Samples the blocks' pixel art: crisp nearby, calm far away.

#include "lib/frame.glsl"

uniform sampler2DArray u_block_textures;

const float layer_side = 32.0;

// Where several layers share a slice, each wraps from top to bottom by hand, and keeps half a texel from the next.
vec4 block_texel_at(vec2 uv, float layer, float level) {
#if LAYERS_PER_SLICE > 1
    const float rows = float(LAYERS_PER_SLICE);
    layer = floor(layer + 0.5); // it comes interpolated
    level = clamp(floor(level + 0.5), 0.0, log2(layer_side));
    float inset = 0.5 * exp2(level) / layer_side;
    uv.y = (clamp(fract(uv.y), inset, 1.0 - inset) + mod(layer, rows)) / rows;
    layer = floor(layer / rows);
#endif
    return textureLod(u_block_textures, vec3(uv, layer), level);
}

vec4 block_texel(vec2 uv, float layer) {
#if defined(TEMPORAL_AA) && !defined(CUTOUT)
    // The jitter is for outlines. A texture is filtered already, and would only blur.
    uv += mat2(dFdx(uv), dFdy(uv)) * (0.5 * frame.jitter * frame.target_size);
#endif
#ifdef SMOOTH_TEXTURES
    // Bilinear filtering, squeezed into the one pixel where two texels meet.
    vec2 texel = uv * layer_side;
    vec2 seam = floor(texel + 0.5);
    vec2 sharp = seam + clamp((texel - seam) / clamp(fwidth(texel), 1e-4, 1.0), -0.5, 0.5);

    // The level lies between those of the footprint's two axes, or ground seen at a slant would blur.
    float level = log2(max(layer_side * sqrt(length(dFdx(uv)) * length(dFdy(uv))), 1e-6));
    return block_texel_at(sharp / layer_side, layer, level + 0.3);
#elif LAYERS_PER_SLICE > 1
    return block_texel_at(uv, layer, log2(max(layer_side * max(length(dFdx(uv)), length(dFdy(uv))), 1e-6)));
#else
    return texture(u_block_textures, vec3(uv, layer));
#endif
}

// For layers whose alpha is not a tint mask: the painter left the tinted texels grey.
vec3 tint_if_grey(vec3 colour, vec3 tint) {
    float spread = max(abs(colour.r - colour.g), abs(colour.g - colour.b));
    return colour * mix(tint, vec3(1.0), clamp(spread * 12.0, 0.0, 1.0));
}
