// Only depth is written. Light falls through the holes of a cut-out.

#ifdef CUTOUT
#include "lib/block_texture.glsl"

in vec3 uv_and_layer;
#endif

void main() {
#ifdef CUTOUT
    if (block_texel_at(uv_and_layer.xy, uv_and_layer.z, 1.0).a < 0.5) {
        discard;
    }
#endif
}
