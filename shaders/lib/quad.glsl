// Pulls a terrain vertex from the quad pool. client/mesh/quad.hpp has a quad's layout.

#include "lib/frame.glsl"

uniform usamplerBuffer u_quads;
uniform isamplerBuffer u_pages;
uniform usamplerBuffer u_model_faces;
uniform usamplerBuffer u_materials;

const int page_shift = 6;
const uint model_quad = 6u;
const int texels_per_state = 15; // in u_materials

struct Vertex {
    uvec4 quad;
    int corner;
    int face; // of a model, the texture that it wears
    bool is_foliage;
    bool is_plant;
    float cell_blocks;
    vec2 dither_interval;

    vec3 position;
    vec3 normal;
    vec2 uv;
    vec3 outward; // in the quad's plane, away from its middle; zero for a model
};

int bits(uint word, int shift, int count) {
    return int(word >> uint(shift)) & ((1 << count) - 1);
}

vec4 bytes_of(uint word) {
    return vec4(ivec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u));
}

int occlusion_of(uvec4 quad, int corner) {
    return bits(quad.y, 16 + 2 * corner, 2);
}

uint light_of(Vertex vertex) {
    return (vertex.corner < 2 ? vertex.quad.z : vertex.quad.w) >> uint(16 * (vertex.corner & 1));
}

vec3 normal_of_face(int face) {
    return vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2))) * float((face & 1) * 2 - 1);
}

// The four vertices go round the quad. They start where the diagonal then avoids the darker pair of corners, so that
// ambient occlusion looks the same in every direction.
int corner_of(uvec4 quad, bool clockwise) {
    bool turned = occlusion_of(quad, 0) + occlusion_of(quad, 3) > occlusion_of(quad, 1) + occlusion_of(quad, 2);
    int step = (gl_VertexID + int(turned)) & 3;
    step = clockwise ? -step & 3 : step;
    return step ^ (step >> 1);
}

// These two give the vertex's place in cells from the quad's first cell.
vec3 place_on_cube(inout Vertex vertex, ivec3 cell) {
    int face = vertex.face;
    int axis = face >> 1;
    bool clockwise = face == 1 || face == 3 || face == 4;
    vertex.corner = corner_of(vertex.quad, clockwise);

    vec2 side = vec2(vertex.corner & 1, vertex.corner >> 1);
    vec2 extent = side * vec2(bits(vertex.quad.x, 18, 5) + 1, bits(vertex.quad.x, 23, 5) + 1);
    vec3 u = axis == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec3 v = axis == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);

    vertex.normal = normal_of_face(face);
    vertex.outward = u * (side.x * 2.0 - 1.0) + v * (side.y * 2.0 - 1.0);
    vec3 place = u * extent.x + v * extent.y + max(vertex.normal, 0.0);
    vec2 along = vec2(dot(vec3(cell) + place, u), dot(vec3(cell) + place, v));
    vertex.uv = axis == 1 ? along : vec2(clockwise ? -along.x : along.x, -along.y);
    return place;
}

vec3 model_point(uint word) {
    return vec3(bits(word, 0, 10), bits(word, 10, 10), bits(word, 20, 10)) / 256.0;
}

vec3 place_on_model(inout Vertex vertex) {
    vertex.corner = corner_of(vertex.quad, false);
    int first_face = int(texelFetch(u_materials, (bits(vertex.quad.y, 0, 16) + 1) * texels_per_state - 1).x);
    uvec4 model = texelFetch(u_model_faces, (first_face + bits(vertex.quad.x, 18, 10)) * 4 + vertex.corner);
    vertex.face = bits(model.w, 0, 4);
    vertex.is_foliage = bits(model.w, 4, 1) != 0;
    vertex.is_plant = bits(model.w, 5, 1) != 0;
    vertex.normal = (bytes_of(model.z).xyz - 127.0) / 127.0;
    vertex.outward = vec3(0.0);
    vertex.uv = model_point(model.y).xy;
    return model_point(model.x);
}

// `with_models` is a constant, so shaders that meet only cubes lose the other branch.
Vertex pull_vertex(bool with_models) {
    int index = gl_VertexID >> 2;
    ivec4 page = texelFetch(u_pages, index >> page_shift);

    Vertex vertex;
    vertex.quad = texelFetch(u_quads, index);
    vertex.face = bits(vertex.quad.x, 15, 3);
    vertex.is_foliage = false;
    vertex.is_plant = false;
    vertex.cell_blocks = float(1 << (page.w & 255));
    vertex.dither_interval = bytes_of(uint(page.w)).yz / 255.0;

    ivec3 cell = ivec3(bits(vertex.quad.x, 0, 5), bits(vertex.quad.x, 5, 5), bits(vertex.quad.x, 10, 5));
    vec3 place;
    if (with_models && vertex.face == int(model_quad)) {
        place = place_on_model(vertex);
    } else {
        place = place_on_cube(vertex, cell);
    }

    // Everything is exact until the camera's fraction comes off, so quads that share a corner agree on it to the bit,
    // however far from the origin they are.
    vec3 from_camera_block = vec3(page.xyz - frame.camera_block) + (vec3(cell) + place) * vertex.cell_blocks;
    vertex.position = from_camera_block - frame.camera_fraction;
    return vertex;
}
