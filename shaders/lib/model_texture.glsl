// The texture of the entity's model that is being drawn: its own, or for boxes the grains. Each has layers past the blocks'.

uniform sampler2D u_source;

bool is_model_layer(float layer) {
    return layer > 65534.5;
}

const float first_grain_layer = 65000.0;

// It fades where its texels get smaller than pixels.
float grain_texel(vec2 texel, float layer) {
    ivec2 place = (ivec2(floor(texel)) & 31) + ivec2(0, 32 * int(layer - first_grain_layer + 0.5));
    vec2 per_pixel = fwidth(texel);
    return mix(1.0, texelFetch(u_source, place, 0).r * (255.0 / 128.0), clamp(1.6 - per_pixel.x - per_pixel.y, 0.0, 1.0));
}

vec4 model_texel(vec2 uv) {
    return textureLod(u_source, uv, 0.0);
}
