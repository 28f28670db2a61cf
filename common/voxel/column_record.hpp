// The sky height and biome of each column of cells in a column of chunks, and their encoding.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

namespace farvox {

struct FarDetail;

// Both arrays go by LocalPos::column_index().
struct ColumnRecord {
    // The y of the highest cell that blocks the sky, in cells of the column's level. Where there is none, the cell
    // below the world.
    std::array<int16_t, chunk_area> sky_height{};

    // A place in the world's list of biomes.
    std::array<uint8_t, chunk_area> biome{};

    // Above level 0, what is finer than a cell: see far_detail.hpp. Null where every cell is a plain cube.
    std::shared_ptr<const FarDetail> detail;

    bool operator==(const ColumnRecord& other) const;
};

using RecordPtr = std::shared_ptr<const ColumnRecord>;

constexpr size_t max_encoded_record_bytes = 1 * limits::mib;

Bytes encode_record(const ColumnRecord& record);

// Safe on any input. Fails on a height outside the world and on a biome that is not below `biome_count`.
Result<ColumnRecord> decode_record(ByteView encoded, size_t biome_count);

} // namespace farvox
