// Decides, for each part of the world, which level is shown, and fades from one to the next.
#pragma once

#include "client/scene/column_tree.hpp"

namespace farvox::client {

// The rules:
// - A column gives way to its children once all four are loaded and can cover their areas. Its meshes then go.
// - Unloaded children stay until their parent has been meshed again.
// - A column with no mesh shows whatever its descendants have. That is how the ground appears first on joining, and
//   once it has, nothing coarser may cover it.
class LevelChooser {
public:
    LevelChooser(ColumnTree& tree, MeshLedger& ledger) : tree_(tree), ledger_(ledger) {}

    // `fade_step` is the part of a whole fade that has passed since the last call.
    void choose(float fade_step, TimePoint now);

    // The columns that want a mesh and whose mesh is missing or out of date. Valid until the next call.
    std::span<ColumnNode* const> stale_columns() const { return stale_; }

    bool fading() const { return fading_; }

    // Whether the last call changed what is shown.
    bool changed() const { return changed_; }

private:
    // What a node and its descendants have to offer.
    struct Offer {
        bool can_cover = false;
        bool has_ground = false;
    };

    Offer decide(ColumnNode& node, bool visible);
    void show(ColumnNode& node, DitherRange range, bool ancestor_loaded);
    void drop_meshes(ColumnNode& node);

    ColumnTree& tree_;
    MeshLedger& ledger_;
    float fade_step_ = 1;
    TimePoint now_;
    std::vector<ColumnNode*> stale_;
    bool fading_ = false;
    bool changed_ = false;
};

} // namespace farvox::client
