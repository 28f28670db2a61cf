#include "client/picture/terrain_faces.hpp"

#include "client/appearance/block_look.hpp"
#include "client/picture/limits.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace farvox::client {
namespace {

// As in shaders/terrain.vert.
constexpr int shade_per_occlusion = 15; // of FaceSurface::full_shade
constexpr float foliage_root_shade = 0.2F;
constexpr float turf_lift = 0.7F;
constexpr float slope_lift = 1.5F;

glm::ivec3 cell_of(const Quad& quad) {
    return {quad.coordinate(0), quad.coordinate(1), quad.coordinate(2)};
}

uint8_t shade_at(const Quad& quad, int corner, const FaceSurface& surface) {
    const bool is_occluded = (surface.flags & (FaceSurface::glows | FaceSurface::is_liquid)) == 0;
    return static_cast<uint8_t>(FaceSurface::full_shade -
                                (is_occluded ? shade_per_occlusion * quad.occlusion(corner) : 0));
}

glm::vec3 outward_of(Face face) {
    return {step_of(face, 0), step_of(face, 1), step_of(face, 2)};
}

// Where a Quad's corners run clockwise, the face is mirrored: it starts at the far end of its width.
struct CubeSide {
    glm::vec3 lift{0}; // from the cell's lowest corner to its plane
    glm::vec3 across{0};
    glm::vec3 along{0};
    bool is_mirrored = false;
    std::array<int8_t, 3> normal{};
    std::array<int8_t, 3> turf_normal{};
};

const std::array<CubeSide, face_count> cube_sides = [] {
    std::array<CubeSide, face_count> sides;
    for (const Face face : all_faces) {
        CubeSide& side = sides[static_cast<size_t>(face)];
        side.is_mirrored = face == Face::east || face == Face::up || face == Face::north;
        side.lift = glm::max(outward_of(face), 0.0F);
        side.across[u_axis_of[axis_of(face)]] = side.is_mirrored ? -1 : 1;
        side.along[v_axis_of[axis_of(face)]] = 1;
        side.normal = packed_normal(outward_of(face));
        side.turf_normal = packed_normal(outward_of(face) + glm::vec3(0, turf_lift, 0));
    }
    return sides;
}();

FaceKind kind_in(int range) {
    if (range == static_cast<int>(QuadRange::inner_cutout)) {
        return FaceKind::inner_leaves;
    }
    const bool is_cutout =
        range >= static_cast<int>(QuadRange::cutout) && range < static_cast<int>(QuadRange::inner_cutout);
    return is_cutout ? FaceKind::leaves : FaceKind::solid;
}

bool have_the_same_parts(const Neighbourhood& one, const Neighbourhood& other) {
    for (int place = 0; place < 27; ++place) {
        const int dx = place % 3 - 1;
        const int dz = place / 3 % 3 - 1;
        const int dy = place / 9 - 1;
        if (one.chunk(dx, dy, dz) != other.chunk(dx, dy, dz) || one.record(dx, dz) != other.record(dx, dz)) {
            return false;
        }
    }
    return true;
}

} // namespace

TerrainFaces::TerrainFaces(const PictureAssets& assets)
    : assets_(assets), tables_(*assets.tables()), mesher_(assets.tables()) {}

void TerrainFaces::update(std::span<const ColumnPtr> columns) {
    if (std::ranges::equal(columns, loaded_)) {
        return;
    }
    loaded_.assign(columns.begin(), columns.end());
    std::unordered_map<ColumnKey, ColumnPtr, KeyHash> by_key;
    for (const ColumnPtr& column : columns) {
        if (column->key.level == 0) {
            by_key.emplace(column->key, column);
        }
    }
    std::erase_if(columns_, [&](const auto& kept) { return !by_key.contains(kept.first); });

    chunks_.clear();
    sorted_from_.reset();
    kept_bytes_ = 0;
    for (const auto& [key, column] : by_key) {
        ColumnsAround around;
        for (int place = 0; place < 9; ++place) {
            const auto beside = by_key.find({0, key.x + place % 3 - 1, key.z + place / 3 - 1});
            around.columns[place] = beside == by_key.end() ? nullptr : beside->second;
        }
        list_chunks(around);
        follow(columns_[key], std::move(around));
    }
}

// Chunks and records that did not change keep their pointers, and the old ones live until this is done with them.
void TerrainFaces::follow(KeptColumn& kept, ColumnsAround around) {
    if (kept.around.columns != around.columns) {
        for (auto& [y, chunk] : kept.chunks) {
            if (!have_the_same_parts(Neighbourhood(kept.around, y, tables_), Neighbourhood(around, y, tables_))) {
                chunk.is_stale = true;
                chunk.light.reset();
            }
        }
        if (kept.around.records() != around.records()) {
            kept.tints.reset();
        }
        kept.around = std::move(around);
    }
    for (const auto& [y, chunk] : kept.chunks) {
        kept_bytes_ += chunk.faces ? chunk.faces->opaque.bytes() + chunk.faces->translucent.bytes() : 0;
        kept_bytes_ += chunk.light ? sizeof(LightField) : 0;
    }
}

// A buried chunk counts as stone, and so has faces where something beside it is open.
void TerrainFaces::list_chunks(const ColumnsAround& around) {
    const Column& centre = around.centre();
    int32_t lowest_open = centre.floor;
    for (const ColumnPtr& column : around.columns) {
        if (column) {
            lowest_open =
                std::min({lowest_open, column->floor, column->chunks.empty() ? INT32_MAX : column->chunks[0].y});
        }
    }
    for (int32_t y = std::max(lowest_open - 1, lowest_chunk(0)); y < centre.floor; ++y) {
        if (centre.is_buried(y)) {
            chunks_.push_back(centre.key.chunk(y));
        }
    }
    for (const auto& [y, chunk] : centre.chunks) {
        if (!chunk->is_air()) {
            chunks_.push_back(centre.key.chunk(y));
        }
    }
}

// Along any ray, the steps from the eye's chunk only grow.
std::span<const ChunkKey> TerrainFaces::chunks_from(ChunkKey from) {
    if (std::exchange(sorted_from_, from) != from) {
        std::ranges::sort(chunks_, {}, [&](ChunkKey key) {
            return std::pair(std::abs(key.x - from.x) + std::abs(key.y - from.y) + std::abs(key.z - from.z), key);
        });
    }
    return chunks_;
}

void TerrainFaces::make_room() {
    if (kept_bytes_ > limits::picture_face_bytes) {
        for (auto& [key, kept] : columns_) {
            kept.chunks.clear();
        }
        kept_bytes_ = 0;
    }
}

ChunkFacesPtr TerrainFaces::faces_of(ChunkKey key) {
    make_room();
    KeptColumn& kept = columns_.at(key.column());
    KeptChunk& chunk = kept.chunks[key.y];
    if (!std::exchange(chunk.is_stale, false)) {
        return chunk.faces;
    }
    if (!kept.tints) {
        kept.tints = tables_.tint_table().blend(kept.around.records(), 0);
    }
    const MeshView mesh = mesher_.mesh(Neighbourhood(kept.around, key.y, tables_), {.tints = &*kept.tints});

    // A change nearby mostly leaves the quads as they were, and meshing costs a fraction of what follows.
    const uint64_t hash = hash_bytes({reinterpret_cast<const uint8_t*>(mesh.quads.data()), mesh.quads.size_bytes()});
    if (std::exchange(chunk.quads_hash, hash) != hash || !chunk.faces ||
        chunk.faces->has_panes != mesh.layout.needs_sorting) {
        chunk.faces = std::make_shared<const ChunkFaces>(faces_from(mesh));
        kept_bytes_ += chunk.faces->opaque.bytes() + chunk.faces->translucent.bytes();
    }
    return chunk.faces;
}

ChunkFaces TerrainFaces::faces_from(const MeshView& mesh) {
    const auto add_range = [&](int range) {
        for (uint32_t index = mesh.layout.starts[range]; index < mesh.layout.starts[range + 1]; ++index) {
            const Quad& quad = mesh.quads[index];
            quad.is_model() ? add_model(quad) : add_cube(quad, kind_in(range));
        }
    };
    constexpr int translucent = static_cast<int>(QuadRange::translucent);
    for (int range = 0; range < translucent; ++range) {
        add_range(range);
    }
    ChunkFaces made{.opaque = builder_.finish(), .has_panes = mesh.layout.needs_sorting};
    add_range(translucent);
    made.translucent = builder_.finish();
    return made;
}

PackedLight TerrainFaces::light_at(BlockPos pos) {
    const ChunkKey key = chunk_of(pos);
    const auto kept = columns_.find(key.column());
    if (kept == columns_.end() || !in_world(pos)) {
        return full_sky_light;
    }
    make_room();
    std::unique_ptr<LightField>& light = kept->second.chunks[key.y].light;
    if (!light) {
        light = std::make_unique<LightField>();
        flood_.light(Neighbourhood(kept->second.around, key.y, tables_), tables_, *light);
        kept_bytes_ += sizeof(LightField);
    }
    const LocalPos cell = local_of(pos);
    return (*light)[padded_index(cell.x, cell.y, cell.z)];
}

FaceSurface TerrainFaces::surface_of(const Quad& quad, size_t slot) const {
    FaceSurface surface = assets_.surface_of(quad.state(), slot);
    if (const Tint tint = tables_.registry()[quad.state()].tint; tint != Tint::none) {
        surface.tint = tables_.tints()[quad.tint()].of(tint);
    }
    return surface;
}

// The texture lies as in shaders/lib/quad.glsl. It repeats with each cell, so every face can start at its corner.
void TerrainFaces::add_cube(const Quad& quad, FaceKind kind) {
    const Face face = quad.face();
    const CubeSide& side = cube_sides[static_cast<size_t>(face)];
    const BlockState& state = tables_.registry()[quad.state()];
    FaceSurface surface = surface_of(quad, static_cast<size_t>(face));
    surface.normal = state.tint != Tint::none && is_soft_ground(state) ? side.turf_normal : side.normal;
    for (int corner = 0; corner < 4; ++corner) {
        const int own = side.is_mirrored ? corner ^ 1 : corner;
        surface.lights[corner] = quad.light(own);
        surface.shades[corner] = shade_at(quad, own, surface);
    }
    constexpr int unit = static_cast<int>(FaceSurface::layer_uv_unit);
    const auto u = static_cast<int16_t>(quad.width() * (face == Face::up ? -unit : unit));
    const auto v = static_cast<int16_t>(quad.height() * (axis_of(face) == 1 ? unit : -unit));
    const bool is_turned = assets_.is_turned(quad.state(), face);
    surface.uv_across = is_turned ? std::array<int16_t, 2>{0, u} : std::array<int16_t, 2>{u, 0};
    surface.uv_along = is_turned ? std::array<int16_t, 2>{v, 0} : std::array<int16_t, 2>{0, v};

    const glm::vec3 across = side.across * static_cast<float>(quad.width());
    builder_.add(glm::vec3(cell_of(quad)) + side.lift - glm::min(across, 0.0F), across,
                 side.along * static_cast<float>(quad.height()), surface, {kind, face, cell_of(quad)});
}

void TerrainFaces::add_model(const Quad& quad) {
    const ModelFace& face = tables_.face_of(quad);
    FaceSurface surface = surface_of(quad, face.texture);
    surface.flags |= face.is_foliage ? FaceSurface::is_foliage : 0;
    surface.normal =
        packed_normal(face.normal + glm::vec3(0, is_soft_ground(tables_.registry()[quad.state()]) ? slope_lift : 0, 0));

    FaceCorners corners;
    for (int corner = 0; corner < 4; ++corner) {
        const float root = std::clamp(face.uvs[corner].y, 0.0F, 1.0F);
        corners[corner] = {glm::vec3(cell_of(quad)) + face.corners[corner], face.uvs[corner], quad.light(corner),
                           face.is_foliage
                               ? static_cast<uint8_t>(FaceSurface::full_shade * (1 - foliage_root_shade * root))
                               : shade_at(quad, corner, surface)};
    }
    const bool has_holes = (surface.flags & FaceSurface::has_holes) != 0;
    const bool is_square_on = !face.is_foliage && face.normal == outward_of(face.face);
    builder_.add(corners, surface,
                 {has_holes ? FaceKind::with_holes : FaceKind::solid,
                  is_square_on ? std::optional(face.face) : std::nullopt, cell_of(quad)});
}

} // namespace farvox::client
