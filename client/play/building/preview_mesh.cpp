#include "client/play/building/preview_mesh.hpp"

#include "client/play/building/limits.hpp"
#include "common/sim/blocks/joins.hpp"
#include "common/voxel/block_transform.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

void add_faces(PreviewMesh& mesh, const MeshTables& tables, glm::ivec3 cell, StateId state, FaceMask hidden) {
    const ModelTable& models = tables.model_table();
    const bool is_cube = state == air || tables.registry()[state].shape == Shape::cube;
    for (const uint32_t index : is_cube ? models.whole_cell() : models.model_of(state)) {
        const ModelFace& face = models.faces()[index];
        if (!(face.on_border && (hidden & face_bit(face.face)) != 0) && mesh.faces.size() < limits::preview_faces) {
            mesh.faces.push_back({cell, state, index});
        }
    }
}

} // namespace

PreviewGrid::PreviewGrid(const MeshTables& tables, glm::ivec3 size)
    : tables_(tables), size_(size), cells_(static_cast<size_t>(size.x) * size.y * size.z) {}

template <typename Visit>
void PreviewGrid::for_each_cell(Visit visit) const {
    size_t index = 0;
    for (int y = 0; y < size_.y; ++y) {
        for (int z = 0; z < size_.z; ++z) {
            for (int x = 0; x < size_.x; ++x) {
                visit(BlockPos{x, y, z}, index++);
            }
        }
    }
}

void PreviewGrid::fill(const std::function<std::optional<StateId>(BlockPos)>& state_at) {
    for_each_cell([&](BlockPos pos, size_t index) { cells_[index] = state_at(pos); });
}

void PreviewGrid::join() {
    for_each_cell([&](BlockPos pos, size_t index) {
        if (registry().mends(cells_[index].value_or(air))) {
            cells_[index] = mended(
                *this, pos, [](BlockPos) { return true; }, Corners::form);
        }
    });
}

std::optional<StateId> PreviewGrid::at(glm::ivec3 cell) const {
    const bool is_inside =
        cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < size_.x && cell.y < size_.y && cell.z < size_.z;
    return is_inside ? cells_[(static_cast<size_t>(cell.y) * size_.z + cell.z) * size_.x + cell.x] : std::nullopt;
}

// Glass hides glass, water hides water, and a removal hides a removal.
FaceMask PreviewGrid::hidden_sides(glm::ivec3 cell, StateId state) const {
    const Shape shape = registry()[state].shape;
    const bool hides_its_like = shape == Shape::cube || shape == Shape::liquid || state == air;
    FaceMask hidden = 0;
    for (const Face side : all_faces) {
        const std::optional<StateId> beside = at(cell + vector_of(side));
        if (beside && (*beside == state ? hides_its_like : registry()[*beside].is_opaque_cube())) {
            hidden |= face_bit(side);
        }
    }
    return hidden;
}

PreviewMesh PreviewGrid::mesh() const {
    constexpr FaceMask all_sides = (1U << face_count) - 1;
    PreviewMesh mesh{.size = size_};
    for_each_cell([&](BlockPos pos, size_t index) {
        const std::optional<StateId> state = cells_[index];
        if (const FaceMask hidden = state ? hidden_sides(vector_of(pos), *state) : 0; state && hidden != all_sides) {
            add_faces(mesh, tables_, vector_of(pos), *state, hidden);
        }
    });
    return mesh;
}

int64_t PreviewGrid::blocks() const {
    return std::ssize(cells_) - std::ranges::count(cells_, std::optional<StateId>());
}

StateId turned_with_box(StateId state, BoxTurn turn, const BlockRegistry& blocks) {
    return turned(blocks, turn.mirrored ? mirrored(blocks, state, 0) : state, turn.quarters);
}

PreviewGrid grid_of(const Blueprint& blueprint, BoxTurn turn, const MeshTables& tables) {
    std::vector<std::optional<StateId>> palette = resolve_palette(blueprint, tables.registry());
    for (std::optional<StateId>& state : palette) {
        state =
            state.value_or(air) == air ? std::nullopt : std::optional(turned_with_box(*state, turn, tables.registry()));
    }
    const BoxTransform transform(blueprint.size, turn, {});
    PreviewGrid grid(tables, vector_of(transform.target().size()));
    grid.fill([&](BlockPos pos) { return palette[blueprint.cells[blueprint.index_of(transform.source_of(pos))]]; });
    return grid;
}

Cuboid box_around(std::span<const BlockEdit> blocks) {
    FARVOX_ASSERT(!blocks.empty());
    Cuboid box{blocks[0].pos, blocks[0].pos};
    for (const BlockEdit& block : blocks) {
        box = box.joined({block.pos, block.pos});
    }
    return box;
}

PreviewMesh mesh_of(std::span<const BlockEdit> blocks, const MeshTables& tables) {
    const Cuboid box = box_around(blocks);
    PreviewMesh mesh{.size = vector_of(box.size())};
    for (const BlockEdit& block : blocks) {
        add_faces(mesh, tables, vector_of(block.pos) - vector_of(box.low), block.state, 0);
    }
    return mesh;
}

} // namespace farvox::client
