// Where the brush of trees plants them.
#pragma once

#include "common/building/brush.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "server/nature/nature.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

// The trees of a world's terrain, and those that only saplings give.
class TreeKinds {
public:
    TreeKinds(const Generator& generator, const Nature& nature) : generator_(generator), nature_(nature) {}

    std::vector<std::string> names() const;
    const FeatureData* find(std::string_view name) const;

    // One of the biome's by their chances, or the first of all where it has none. Null in a world without trees.
    const FeatureData* pick(uint8_t biome, uint64_t luck) const;

    // As a sapling would grow it, relative to its root.
    std::vector<PlacedState> grow(const FeatureData& tree, uint64_t variant) const;

private:
    std::vector<const FeatureData*> all() const;

    const Generator& generator_;
    const Nature& nature_;
};

// The trees stand on soil, sand or snow, apart from each other and from those that are
// there, and take the place of nothing but air and plants. Fails on a kind that the world lacks.
Result<std::vector<BlockEdit>> tree_edits(const World& world, const TreeKinds& kinds, const Brush& brush);

} // namespace farvox::server
