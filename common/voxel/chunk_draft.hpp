// A chunk's rows as plain lists, from the bottom slice up, and their laying out in a slab. Private to this module.
#pragma once

#include "common/voxel/chunk.hpp"

namespace farvox {

// What a row takes in the slab besides its head.
constexpr size_t row_body_bytes(RowKind kind, int value_count, bool wide) {
    if (kind == RowKind::uniform) {
        return 0;
    }
    return (kind == RowKind::dense ? 0 : sizeof(RowBits)) + static_cast<size_t>(value_count) * (wide ? 2 : 1);
}

struct RowShape {
    RowBits bits = 1; // as Row::bits()
    RowKind kind = RowKind::uniform;
    uint8_t value_count = 1;
};

// The slab cannot be written as rows arrive, because the width of a value depends on the finished palette.
class ChunkDraft {
public:
    std::vector<StateId> palette;
    std::vector<SliceKind> slices;
    std::vector<RowShape> rows;       // 32 for each slice that is not uniform
    std::vector<PaletteIndex> values; // of uniform slices and of rows, in order

    Chunk finish() const;
};

} // namespace farvox
