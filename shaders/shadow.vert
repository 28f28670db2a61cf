// Terrain for a shadow cascade.

#include "lib/material.glsl"

uniform mat4 u_projection;

#ifdef CUTOUT
out vec3 uv_and_layer;
#endif

void main() {
#ifdef CUTOUT
    Vertex vertex = pull_vertex(true);
    uv_and_layer = vec3(vertex.uv, material_of(vertex).cutout_layer);
#else
    Vertex vertex = pull_vertex(false);
#endif
    gl_Position = u_projection * vec4(vertex.position, 1.0);
}
