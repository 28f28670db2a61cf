#include "client/render/terrain/terrain_meshes.hpp"

#include "client/render/terrain/dense_glass.hpp"
#include "common/base/log.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

// Plants sway out of their cells.
constexpr float bounds_margin_blocks = 0.2F;

// So do the boxes of far levels.
const glm::vec3 far_overhang_cells{0.5F, 2, 0.5F};

glm::dvec3 origin_of(ChunkKey key) {
    const BlockPos origin = key.block();
    return {origin.x, origin.y, origin.z};
}

// Beyond the chunk's side, moving further out changes no quad's place in the order.
glm::dvec3 eye_in_cells(ChunkKey key, const glm::dvec3& eye) {
    return glm::clamp((eye - origin_of(key)) / static_cast<double>(1 << key.level), -0.5, chunk_size + 0.5);
}

// The sides of a chunk on which one of the sorted `others` lies.
FaceMask facings_towards(std::span<const ChunkKey> others, ChunkKey key) {
    FaceMask faces = 0;
    for (const Face face : all_faces) {
        faces |= std::ranges::binary_search(others, key.beside(face)) ? face_bit(face) : 0;
    }
    return faces;
}

Extent bounds_of(const DrawnChunk& drawn, const MeshLayout& layout, const glm::dvec3& eye) {
    const CellBounds& cells = layout.bounds;
    glm::vec3 low(cells.low[0], cells.low[1], cells.low[2]);
    glm::vec3 high(cells.high[0], cells.high[1], cells.high[2]);
    if (drawn.skirts != 0) {
        low = glm::vec3(0);
        high = glm::vec3(chunk_size);
    }
    const glm::vec3 overhang = drawn.key.level > 0 ? 2.0F * far_overhang_cells : glm::vec3(0);
    const auto half_cell = static_cast<float>(1 << drawn.key.level) / 2;
    return {glm::vec3(origin_of(drawn.key) - eye) + (low + high) * half_cell,
            (high - low + overhang) * half_cell + bounds_margin_blocks};
}

} // namespace

FaceMask faces_seen_from_camera(const Extent& bounds) {
    FaceMask faces = 0;
    for (const Face face : all_faces) {
        const int axis = axis_of(face);
        if (bounds.centre[axis] * static_cast<float>(step_of(face, axis)) < bounds.half_size[axis]) {
            faces |= face_bit(face);
        }
    }
    return faces;
}

FaceMask faces_lit_from(glm::vec3 direction) {
    return faces_seen_from_camera({.centre = -direction});
}

bool ShownChunk::in_view(const Frame& frame) const {
    const glm::vec3 culling_eye = frame.view.relative(frame.culling_view.position());
    return !drawn->hidden && frame.culling_view.sees({bounds.centre - culling_eye, bounds.half_size});
}

void ShownChunk::add_range(MultiDraw& list, QuadRange range) const {
    list.add(first_quad + layout->first(range), layout->count(range));
}

void ShownChunk::add_faces(MultiDraw& list, QuadRange first, FaceMask faces) const {
    for (const Face face : all_faces) {
        if ((faces & face_bit(face)) != 0) {
            add_range(list, first + static_cast<int>(face));
        }
    }
}

void ShownChunk::add_skirts(MultiDraw& list, FaceMask faces) const {
    for (size_t side = 0; side < skirt_faces.size(); ++side) {
        if ((drawn->skirts >> side & 1U) != 0 && (faces & face_bit(skirt_faces[side])) != 0) {
            add_range(list, QuadRange::skirt + static_cast<int>(side));
        }
    }
}

void TerrainMeshes::apply(const SceneFrame& scene, const glm::dvec3& eye, const BlockRegistry& blocks) {
    for (const MeshId id : scene.freed) {
        release(id);
    }
    for (const MeshUpload& mesh : scene.uploads) {
        upload(mesh, blocks);
    }
    shown_.clear();
    signature_ = 0;
    for (const DrawnChunk& drawn : scene.drawn) {
        show(drawn, eye);
    }
}

void TerrainMeshes::fit_glass(size_t budget, const glm::dvec3& eye) {
    int refreshes_left = 4; // the nearest first; the others can do with the layer for an eye close by
    size_t quads = 0;
    dense_.clear();
    for (const ShownChunk& chunk : shown_) {
        if (chunk.dense_quads == 0) {
            continue;
        }
        quads += chunk.drawn->hidden ? 0 : chunk.dense_quads;
        Resident& resident = residents_[chunk.drawn->id];
        const uint32_t first = resident.layout.first(QuadRange::translucent);
        const glm::dvec3 place = eye_in_cells(chunk.drawn->key, eye);
        const glm::ivec3 cell = glm::floor(place);
        const FaceMask covered = facings_towards(dense_, chunk.drawn->key);
        dense_.insert(std::ranges::lower_bound(dense_, chunk.drawn->key), chunk.drawn->key);

        const bool is_stale = resident.sorted_for != cell || resident.covered != covered;
        const bool was_thinned = std::exchange(resident.is_thinned, quads > budget);
        if (!resident.is_thinned && was_thinned) {
            resident.layout.starts.back() = first + chunk.dense_quads;
            resident.sorted_for.reset();
            pool_.write(chunk.first_quad + first, resident.translucent);
        } else if (resident.is_thinned && (!was_thinned || (is_stale && refreshes_left-- > 0))) {
            keep_nearest_layer(resident.translucent, cell, covered, thinned_);
            resident.covered = covered;
            sort_back_to_front(thinned_, place);
            resident.layout.starts.back() = first + static_cast<uint32_t>(thinned_.size());
            resident.sorted_for = cell;
            pool_.write(chunk.first_quad + first, thinned_);
        }
    }
}

void TerrainMeshes::sort_translucent(const ShownChunk& chunk, const glm::dvec3& eye) {
    Resident& resident = residents_[chunk.drawn->id];
    const glm::dvec3 clamped = eye_in_cells(chunk.drawn->key, eye);
    const glm::ivec3 cell = glm::floor(clamped);
    if (!resident.translucent.empty() && !resident.is_thinned && resident.sorted_for != cell) {
        resident.sorted_for = cell;
        sort_back_to_front(resident.translucent, clamped);
        pool_.write(chunk.first_quad + resident.layout.first(QuadRange::translucent), resident.translucent);
    }
}

void TerrainMeshes::draw(const Frame& frame, const MultiDraw& list, Shader shader, const glm::mat4& projection) const {
    if (!list.empty()) {
        frame.shaders.use(shader).set("u_projection", projection);
        list.draw(indices_, frame.pacer);
        ++frame.stats.multi_draws;
    }
}

void TerrainMeshes::release(MeshId id) {
    if (id < residents_.size() && residents_[id].run) {
        pool_.release(*residents_[id].run);
        residents_[id] = {};
    }
}

void TerrainMeshes::upload(const MeshUpload& upload, const BlockRegistry& blocks) {
    release(upload.id);
    residents_.resize(std::max<size_t>(residents_.size(), upload.id + 1));
    const ChunkMesh& mesh = *upload.mesh;
    Resident& resident = residents_[upload.id];

    resident.run = pool_.allocate(mesh.quads.size());
    if (!resident.run) {
        if (!std::exchange(reported_full_, true)) {
            log::warn("terrain has filled its {} MB of GPU memory and has gaps; lower the preset or the view distance",
                      pool_.bytes() / limits::mib);
        }
        return;
    }
    resident.layout = mesh.layout;
    resident.translucency = translucency_of(mesh, blocks);
    resident.serial = ++uploads_;
    if (mesh.layout.needs_sorting || mesh.layout.count(QuadRange::translucent) > dense_glass_quads) {
        const std::span<const Quad> translucent = mesh.range(QuadRange::translucent);
        resident.translucent.assign(translucent.begin(), translucent.end());
    }
    pool_.write(resident.run->first_quad(), mesh.quads);
    pool_.label(*resident.run, upload.key, resident.dither_interval);
}

void TerrainMeshes::show(const DrawnChunk& drawn, const glm::dvec3& eye) {
    FARVOX_ASSERT(drawn.id < residents_.size());
    Resident& resident = residents_[drawn.id];
    if (!resident.run) {
        return;
    }
    if (const glm::vec2 interval(drawn.dither_from, drawn.dither_to); interval != resident.dither_interval) {
        resident.dither_interval = interval;
        pool_.label(*resident.run, drawn.key, interval);
    }
    const auto translucent = static_cast<uint32_t>(resident.translucent.size());
    shown_.push_back({&drawn, &resident.layout, resident.run->first_quad(), bounds_of(drawn, resident.layout, eye),
                      resident.translucency, translucent > dense_glass_quads ? translucent : 0});
    signature_ += resident.serial * resident.serial + (drawn.fading() ? 1 : 0);
}

} // namespace farvox::client
