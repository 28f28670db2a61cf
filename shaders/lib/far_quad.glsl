// The opaque quads of levels above 0. client/mesh/far/far_quad.hpp has their layout.

#include "lib/quad.glsl"

// In eighths of a cell.
float far_offset(uvec4 quad, int edge) {
    return float(bits(quad.z, 5 * edge, 5) - 16);
}

// Moves a vertex from its cell's cube to its box. Its uv becomes blocks, as it is at level 0.
void fit_to_box(inout Vertex vertex) {
    int axis = vertex.face >> 1;
    float eighth = vertex.cell_blocks / 8.0;
    vec3 moved = eighth * vec3(far_offset(vertex.quad, vertex.corner & 1), far_offset(vertex.quad, 2 + (vertex.corner >> 1)),
                               far_offset(vertex.quad, 4));
    vertex.position += axis == 0 ? moved.zyx : axis == 1 ? moved.xzy : moved;
    bool is_mirrored = vertex.face == 1 || vertex.face == 4;
    vertex.uv = vertex.uv * vertex.cell_blocks + moved.xy * (axis == 1 ? vec2(1.0) : vec2(is_mirrored ? -1.0 : 1.0, -1.0));
}

bool has_slope(uvec4 quad) {
    return bits(quad.y, 16, 8) != 255;
}

// How much the ground rises along X and along Z.
vec2 slope_of(uvec4 quad) {
    const float steps[8] = float[](0.0, 2.0, 4.0, 6.0, 10.0, 16.0, 26.0, 48.0);
    ivec2 place = min(ivec2(bits(quad.y, 16, 4), bits(quad.y, 20, 4)), 14) - 7;
    return vec2(sign(place)) * vec2(steps[abs(place.x)], steps[abs(place.y)]) / 16.0;
}

// Red, green, blue and sky, from 0 to 1.
vec4 far_light_of(uvec4 quad) {
    return vec4(bits(quad.w, 16, 4), bits(quad.w, 20, 4), bits(quad.w, 24, 4), bits(quad.z, 25, 4)) / 15.0;
}

float second_share_of(uvec4 quad) {
    return float(bits(quad.z, 29, 3)) / 8.0;
}

// As if it were of its second state.
Vertex with_second_state(Vertex vertex) {
    vertex.quad.y = vertex.quad.y & 0xFFFF0000u | vertex.quad.w & 0xFFFFu;
    return vertex;
}

bool is_lamp(uvec4 quad) {
    return bits(quad.w, 28, 1) != 0;
}

bool is_window(uvec4 quad) {
    return bits(quad.w, 29, 1) != 0;
}
