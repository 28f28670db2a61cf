// The colours of the biomes and of the blends between them, and which of them each cell of a column gets.
#pragma once

#include "common/voxel/block_state.hpp"
#include "common/voxel/column_record.hpp"

#include <span>

namespace farvox::client {

// sRGB, like a Biome's.
struct TintColours {
    Rgb grass;
    Rgb foliage;
    Rgb water;

    Rgb of(Tint tint) const { return tint == Tint::grass ? grass : tint == Tint::foliage ? foliage : water; }
};

// Places in TintTable::colours(), by LocalPos::column_index().
using TintMap = std::array<uint16_t, chunk_area>;

// The records of a column and of the eight around it, X fastest. Null where a column is not loaded.
using RecordsAround = std::array<const ColumnRecord*, 9>;

class TintTable {
public:
    explicit TintTable(std::span<const Biome> biomes);

    // Biome n is at place n. There are at most limits::tints.
    std::span<const TintColours> colours() const { return colours_; }

    // Gives each cell the blend of the two commonest biomes within a few blocks of it.
    TintMap blend(const RecordsAround& records, int level) const;

private:
    uint16_t place_of(int first, int second, int steps_to_second) const;

    int biome_count_;
    int steps_; // from one biome to another
    std::vector<TintColours> colours_;
};

} // namespace farvox::client
