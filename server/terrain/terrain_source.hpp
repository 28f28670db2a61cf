// Where the untouched blocks of a world come from.
#pragma once

#include "common/voxel/column.hpp"

namespace farvox::server {

class Places;

// Chunks of one column, both ends included. By default, none.
struct ChunkRange {
    int32_t bottom = 0;
    int32_t top = -1;
};

// A pure function of its keys, which are in the world and of any level. Any number of threads may use it at once.
class TerrainSource {
public:
    virtual ~TerrainSource() = default;

    // The record, every chunk that is not air from the floor up, and those of `buried` that lie below the floor. The
    // sky reaches nothing below the floor.
    virtual Column column(ColumnKey key, ChunkRange buried) const = 0;

    // Any chunk: buried, in the column, or air. Never null, and the same as the column has.
    virtual ChunkPtr chunk(ChunkKey key) const = 0;

    // Whether something else has stood in for a column that could not be read. That must not be kept or built on.
    virtual bool was_unreadable(ColumnKey /*key*/) const { return false; }

    // The cell at the feet of a new player.
    virtual BlockPos spawn() const = 0;

    // By default there are none.
    virtual const Places& places() const;
};

// With nothing in it, and open to the sky down to the bottom of the world.
Column empty_column(ColumnKey key);

} // namespace farvox::server
