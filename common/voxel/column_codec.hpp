// A column from its floor up as one run of bytes, as it is stored, sent and cached. See docs/protocol.md.
#pragma once

#include "common/voxel/column.hpp"

namespace farvox {

Bytes encode_column(const Column& column);

struct Vocabulary {
    size_t state_count = 0;
    size_t biome_count = 0;
};

// Safe on any input.
Result<Column> decode_column(ColumnKey key, ByteView encoded, Vocabulary vocabulary);

} // namespace farvox
