// The texture of the entity's model that is being drawn. Its triangles have this layer in place of a block's.

uniform sampler2D u_source;

bool is_model_layer(float layer) {
    return layer > 65534.5;
}

vec4 model_texel(vec2 uv) {
    return textureLod(u_source, uv, 0.0);
}
