// How builds reach the far levels: a count, for each coarse cell, of the blocks added and removed under it.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"

#include <map>

namespace farvox::server {

struct CellTally {
    int16_t y = 0;             // in cells of the tally's level
    uint16_t column_index = 0; // LocalPos::column_index()
    uint32_t added = 0;        // blocks that someone put there, in place of air or of other blocks
    uint32_t removed = 0;
    uint32_t sunk = 0;        // columns of blocks that were dug open to the sky, down to this cell
    uint32_t state_count = 0; // how many of those added are known to be `state`
    uint32_t state = air;     // about the most common of those added

    bool operator==(const CellTally&) const = default;
};

// Of one column; only cells with edits under them. Above level 0, each cell once and from the bottom up.
using Tally = std::vector<CellTally>;

// Appends the cells in which chunk `y` of level 0 differs from what was generated. Plants and torches do not count.
void tally_chunk(const Chunk& edited, const Chunk& generated, int32_t y, const BlockRegistry& blocks, Tally& tally);

// Appends the places where the sky height of level 0 is lower than it was generated.
void tally_sky(const ColumnRecord& edited, const ColumnRecord& generated, Tally& tally);

// Of a column of level 0, whose chunks at the heights `edited` (from the bottom up) may differ from the generator's. Both
// columns hold those chunks, or have air there, and both records are up to date.
Tally tally_column(const Column& now, const Column& generated, std::span<const int32_t> edited,
                   const BlockRegistry& blocks);

// The tally of a column from those of its children, in the order of ColumnKey::children().
Tally merge_tallies(const std::array<Tally, 4>& children);

// The cells of a generated coarse column that change, by chunk. A cell of width w
//  - takes the added state once w * w / 4 blocks were added, so that a thin wall or tower shows however it lies on the
//    grid;
//  - otherwise becomes air once a quarter of its volume was removed, or half of its area was dug open to below it. The
//    second clears what coarse terrain has where level 0 never had a block, which would hang over a quarry.
std::map<int32_t, std::vector<CellEdit>> coarse_edits(const Tally& tally, const Column& generated);

Bytes encode_tally(const Tally& tally);
std::optional<Tally> decode_tally(ByteView encoded);

} // namespace farvox::server
