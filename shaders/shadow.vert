// Terrain for a shadow cascade.

#include "lib/far_quad.glsl"
#include "lib/material.glsl"

uniform mat4 u_projection;

#ifdef CUTOUT
out vec3 uv_and_layer;
#endif

// A single step of turf would throw a hard shard of shadow on the next, though it stands for a gentle slope. So turf
// casts from its underside, and its wedges not at all.
float sinking_of(Vertex vertex, Material material) {
    bool is_top = vertex.normal.y > 0.5 || vertex.outward.y > 0.0;
    return material.is_turf && is_top ? min(vertex.cell_blocks, 4.0) : 0.0;
}

void main() {
#ifdef CUTOUT
    Vertex vertex = pull_vertex(true);
    Material material = material_of(vertex);
    uv_and_layer = vec3(vertex.uv, material.cutout_layer);
    vertex.position = material.is_turf ? vec3(0.0) : vertex.position;
#else
    Vertex vertex = pull_vertex(false);
    if (vertex.cell_blocks > 1.0) {
        fit_to_box(vertex);
    }
    vertex.position.y -= sinking_of(vertex, material_of(vertex));
#endif
    gl_Position = u_projection * vec4(vertex.position, 1.0);
}
