// Only depth is written. Light falls through the holes of a cut-out.

#ifdef CUTOUT
uniform sampler2DArray u_block_textures;

in vec3 uv_and_layer;
#endif

void main() {
#ifdef CUTOUT
    if (textureLod(u_block_textures, uv_and_layer, 1.0).a < 0.5) {
        discard;
    }
#endif
}
