// Water and, with GLASS, everything else that is translucent.

#include "lib/gbuffer.glsl"
#include "lib/material.glsl"

uniform mat4 u_projection;

out vec3 position;
out vec4 light;
out vec2 uv;
flat out vec3 normal;
flat out vec3 tint;
flat out vec2 dither_interval;
flat out vec3 size_and_banks; // see lib/shore.glsl
#ifdef GLASS
flat out float layer; // -1 for a still liquid, and -2 for one that flows
#endif

void main() {
    Vertex vertex = pull_vertex(true);
    Material material = material_of(vertex);

    position = vertex.position;
    light = unpack_light(light_of(vertex));
    normal = vertex.normal;
    tint = material.tint * (material.is_liquid ? material.distant_colour.rgb : vec3(1.0));
    dither_interval = vertex.dither_interval;

    bool flows = bits(vertex.quad.x, 15, 3) == int(model_quad);
    bool has_banks = !flows && normal.y > 0.5 && vertex.cell_blocks == 1.0;
    vec2 size = vec2(bits(vertex.quad.x, 18, 5) + 1, bits(vertex.quad.x, 23, 5) + 1);
    size_and_banks = vec3(size, has_banks ? bits(vertex.quad.y, 16, 8) : 0);
    uv = material.is_liquid ? size * vec2(vertex.corner & 1, vertex.corner >> 1) : vertex.uv * vertex.cell_blocks;
#ifdef GLASS
    layer = material.is_liquid ? (flows ? -2.0 : -1.0) : material.cutout_layer;
#endif

    // The pixel shader compares depths itself.
    gl_Position = u_projection * vec4(position, 1.0);
    gl_Position.z = 0.0;
}
