// A column from its floor up as one run of bytes, as it is stored, sent and cached. See docs/bots/protocol.md.
#pragma once

#include "common/voxel/column.hpp"

#include <functional>

namespace farvox {

Bytes encode_column(const Column& column);

// The same, from chunks that are already encoded. Each view need only last until the next is asked for.
Bytes encode_column(const Column& column, const std::function<ByteView(const PlacedChunk&)>& encoded);

struct Vocabulary {
    size_t state_count = 0;
    size_t biome_count = 0;
};

// Safe on any input.
Result<Column> decode_column(ColumnKey key, ByteView encoded, Vocabulary vocabulary);

} // namespace farvox
