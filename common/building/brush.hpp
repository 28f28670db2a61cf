// One dab of a brush on the ground, and the columns that it touches.
#pragma once

#include "common/building/mix.hpp"
#include "common/voxel/cuboid.hpp"

namespace farvox {

// The numbers go over the wire: add to the end only.
enum class BrushKind : uint8_t { raise, lower, smooth, paint, trees };

std::string_view name_of(BrushKind kind);

struct Brush {
    BrushKind kind = BrushKind::raise;
    BlockPos centre; // the block that is aimed at
    int32_t radius = 5;

    // How far the middle rises or sinks, how often it is smoothed, how deep the paint goes, or how thickly trees stand.
    int32_t strength = 1;

    Mix mix;                // the paint
    std::string tree;       // a kind, or empty for those of the biome
    uint32_t seed = 0;      // of the mix, of the trees, and of the slight unevenness of a hill
    bool continues = false; // it belongs to the same stroke as the last dab, and one undo takes back both

    // Fails outside the world and past the limits. All below is for a brush that has passed this.
    Result<> check(const BlockRegistry& blocks) const;

    // Whether it works on that column: a disc. The crowns of trees reach beyond it.
    bool covers(int32_t x, int32_t z) const;

    // All that it may look at or change.
    Cuboid bounds() const;
};

} // namespace farvox
