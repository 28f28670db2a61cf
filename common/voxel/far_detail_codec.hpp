// The encoding of a column's far detail, which ends its record's frame. See docs/bots/protocol.md.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/voxel/column.hpp"
#include "common/voxel/far_detail.hpp"

namespace farvox {

// Both guess each value from the column's cells and sky heights, which must be the same for the two.
Bytes encode_far_detail(const FarDetail& detail, const Column& column);

// Safe on any input. Fails on a state that is not below `state_count`.
Result<FarDetail> decode_far_detail(ByteView encoded, const Column& column, size_t state_count);

// As encode_record() and decode_record(), with the bytes that follow the biomes.
Bytes encode_record_and_tail(const ColumnRecord& record, ByteView tail);
Result<ColumnRecord> decode_record_and_tail(ByteView encoded, size_t biome_count, Bytes& tail);

} // namespace farvox
