// Turns blocks that are not in the world into the faces that a preview, an icon or a thumbnail shows.
#pragma once

#include "client/mesh/mesh_tables.hpp"
#include "client/play/building/cells.hpp"
#include "client/render/building_aids.hpp"
#include "common/building/blueprint.hpp"
#include "common/building/box_transform.hpp"
#include "common/sim/blocks/edit_rules.hpp"

namespace farvox::client {

// A box of cells, counted from its lowest corner. A cell that was never set is left alone, and air is a removal.
class PreviewGrid final : public BlockSource {
public:
    PreviewGrid(const MeshTables& tables, glm::ivec3 size);

    // With the state that `state_at` gives for each cell, if it gives one.
    void fill(const std::function<std::optional<StateId>(BlockPos)>& state_at);

    // Lets fences and their like join each other, as they will in the world.
    void join();

    // Without the faces that lie between its blocks, and without those past limits::preview_faces.
    PreviewMesh mesh() const;
    int64_t blocks() const;

    std::optional<StateId> block(BlockPos pos) const override { return at(vector_of(pos)).value_or(air); }
    const BlockRegistry& registry() const override { return tables_.registry(); }

private:
    std::optional<StateId> at(glm::ivec3 cell) const;
    FaceMask hidden_sides(glm::ivec3 cell, StateId state) const;

    template <typename Visit>
    void for_each_cell(Visit visit) const;

    const MeshTables& tables_;
    glm::ivec3 size_;
    std::vector<std::optional<StateId>> cells_; // X varies fastest, then Z, then Y
};

StateId turned_with_box(StateId state, BoxTurn turn, const BlockRegistry& blocks);

// Blocks that the world lacks, and air, are left out.
PreviewGrid grid_of(const Blueprint& blueprint, BoxTurn turn, const MeshTables& tables);

// The least box that holds them. There must be one at least.
Cuboid box_around(std::span<const BlockEdit> blocks);

// For a few blocks, however far apart. The mesh's lowest corner is that of the box around them.
PreviewMesh mesh_of(std::span<const BlockEdit> blocks, const MeshTables& tables);

} // namespace farvox::client
