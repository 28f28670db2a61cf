// The faces of liquids, without the glass between them.

#include "lib/material.glsl"

uniform mat4 u_projection;

void main() {
    Vertex vertex = pull_vertex(true);
    gl_Position = u_projection * vec4(material_of(vertex).is_liquid ? vertex.position : vec3(0.0), 1.0);
    gl_Position.z = 0.0;
}
