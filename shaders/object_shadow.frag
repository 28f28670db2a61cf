// Only depth is written. The shadow of an item or a model has the outline of its picture.

#include "lib/block_texture.glsl"
#include "lib/model_texture.glsl"

in vec2 uv;
flat in float layer;
flat in float least_alpha;

void main() {
    float alpha = block_texel_at(uv, layer, 0.0).a;
#ifdef INSTANCED
    if (is_model_layer(layer)) {
        alpha = model_texel(uv).a;
    }
#endif
    if (alpha < least_alpha) {
        discard;
    }
}
