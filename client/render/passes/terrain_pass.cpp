#include "client/render/passes/terrain_pass.hpp"

namespace farvox::client {
namespace {

// Beyond these, a thing is too small in the picture to be worth its triangles.
constexpr float inner_leaves_reach_blocks = 40;
constexpr float plants_share_of_detail = 0.5F; // terrain.vert has them shrink into the ground before that

} // namespace

// The lighting pass reads nothing but depth where there is sky.
void clear_gbuffer(const Frame& frame) {
    frame.targets.draw_into_gbuffer();
    glClear(GL_DEPTH_BUFFER_BIT);
}

void TerrainPass::draw(const Frame& frame, const TerrainMeshes& terrain) {
    for (const ShownChunk& chunk : terrain.shown()) {
        if (!chunk.in_view(frame)) {
            continue;
        }
        size_t quads = 0;
        for (const DepthSlice slice : depth_slices) {
            if (frame.view.touches(slice, chunk.bounds)) {
                quads += gather(frame, chunk, slices_[static_cast<size_t>(slice)]);
            }
        }
        frame.stats.chunks_per_level[chunk.drawn->key.level] += 1;
        frame.stats.quads_per_level[chunk.drawn->key.level] += quads;
    }

    frame.targets.draw_into_gbuffer();
    gl::set_state({.depth_test = true, .cull_back_faces = true});
    glPolygonMode(GL_FRONT_AND_BACK, frame.input.debug.wireframe ? GL_LINE : GL_FILL);
    for (const DepthSlice slice : depth_slices) {
        draw_slice(frame, terrain, slice, slices_[static_cast<size_t>(slice)]);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

// Gives the number of quads added.
size_t TerrainPass::gather(const Frame& frame, const ShownChunk& chunk, Lists& lists) {
    const bool fading = chunk.drawn->fading();
    MultiDraw& solid = chunk.drawn->key.level > 0 ? (fading ? lists.distant_fading : lists.distant)
                                                  : (fading ? lists.solid_fading : lists.solid);
    const size_t quads_before = solid.quads() + lists.cutout.quads();
    const FaceMask faces = faces_seen_from_camera(chunk.bounds);
    const float distance = chunk.bounds.distance();
    const bool see_through = frame.settings.cutout_leaves && distance < frame.input.detail_blocks / 2;

    chunk.add_faces(see_through ? lists.cutout : solid, QuadRange::cutout, faces);
    chunk.add_faces(solid, QuadRange::opaque, faces);
    chunk.add_skirts(solid, faces);
    if (see_through && distance < inner_leaves_reach_blocks) {
        chunk.add_range(lists.cutout, QuadRange::inner_cutout);
    }
    chunk.add_range(lists.cutout, QuadRange::models);
    if (chunk.drawn->key.level > 0) {
        chunk.add_range(solid, QuadRange::plants); // its lamps
    } else if (distance < frame.input.detail_blocks * plants_share_of_detail) {
        chunk.add_range(lists.cutout, QuadRange::plants);
    }
    return solid.quads() + lists.cutout.quads() - quads_before;
}

void TerrainPass::draw_slice(const Frame& frame, const TerrainMeshes& terrain, DepthSlice slice, Lists& lists) {
    const glm::mat4 projection = frame.view.begin_slice(slice);
    const auto draw_and_clear = [&](MultiDraw& list, Shader shader) {
        terrain.draw(frame, list, shader, projection);
        list.clear();
    };
    draw_and_clear(lists.solid, Shader::terrain_solid);
    draw_and_clear(lists.solid_fading, Shader::terrain_solid_fading);
    draw_and_clear(lists.cutout, Shader::terrain_cutout);
    draw_and_clear(lists.distant, Shader::terrain_distant);
    draw_and_clear(lists.distant_fading, Shader::terrain_distant_fading);
}

} // namespace farvox::client
