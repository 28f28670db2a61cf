// Only depth is written. An item's shadow has the outline of its picture.

#include "lib/block_texture.glsl"

in vec2 uv;
flat in float layer;
flat in float least_alpha;

void main() {
    if (block_texel_at(uv, layer, 0.0).a < least_alpha) {
        discard;
    }
}
