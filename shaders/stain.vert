// Glass for a cascade's stain map.

#include "lib/material.glsl"
#include "lib/cascades.glsl"

uniform mat4 u_projection;

out vec3 in_map;
out vec2 uv;
flat out vec4 tint_and_layer;
flat out float map_blocks; // its side

void main() {
    Vertex vertex = pull_vertex(true);
    Material material = material_of(vertex);
    uv = vertex.uv;
    tint_and_layer = vec4(material.tint, material.cutout_layer);

    // It reaches into its frame, or the map's filter would leave a rim of white light.
    map_blocks = 2.0 / length(u_projection[0].xyz);
    vec3 position = vertex.position + vertex.outward * (6.0 * map_blocks / float(textureSize(u_shadow_maps, 0).x));
    gl_Position = u_projection * vec4(material.is_liquid ? vec3(0.0) : position, 1.0);
    in_map = gl_Position.xyz * 0.5 + 0.5;
}
