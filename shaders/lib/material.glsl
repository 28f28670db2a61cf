// How a terrain vertex's block looks. client/render/terrain/materials.cpp fills the tables.

#include "lib/quad.glsl"

uniform usamplerBuffer u_tints;

struct Material {
    float solid_layer;  // its alpha marks the texels that take the tint
    float cutout_layer; // its alpha is coverage or opacity
    vec4 distant_colour;
    vec3 tint;
    bool sways;
    bool glows;
    bool is_liquid;
    bool is_soft_ground;
    bool is_turf; // soft ground that takes the biome's colour
    bool lies; // its texture is turned by a quarter, as the bark of a fallen log
};

Material material_of(Vertex vertex) {
    uvec2 texel = texelFetch(u_materials, bits(vertex.quad.y, 0, 16) * texels_per_state + vertex.face).xy;
    int tint = bits(vertex.quad.x, 28, 4) | bits(vertex.quad.y, 24, 8) << 4;

    Material material;
    material.solid_layer = float(bits(texel.x, 0, 11));
    material.cutout_layer = float(bits(texel.x, 11, 11));
    material.distant_colour = bytes_of(texel.y) / 255.0;
    material.tint = bytes_of(texelFetch(u_tints, tint * 4 + bits(texel.x, 22, 2)).x).rgb / 255.0;
    material.sways = bits(texel.x, 24, 1) != 0;
    material.glows = bits(texel.x, 25, 1) != 0;
    material.is_liquid = bits(texel.x, 26, 1) != 0;
    material.lies = bits(texel.x, 27, 1) != 0;
    material.is_soft_ground = bits(texel.x, 28, 1) != 0;
    material.is_turf = material.is_soft_ground && bits(texel.x, 22, 2) != 0;
    return material;
}

// Ground and what grows on it, as against what is built.
bool is_land(Material material) {
    return material.is_soft_ground || material.sways;
}
