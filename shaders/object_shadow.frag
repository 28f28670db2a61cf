// Only depth is written. An item's shadow has the outline of its picture.

uniform sampler2DArray u_block_textures;

in vec2 uv;
flat in float layer;
flat in float least_alpha;

void main() {
    if (textureLod(u_block_textures, vec3(uv, layer), 0.0).a < least_alpha) {
        discard;
    }
}
