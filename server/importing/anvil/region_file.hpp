// Anvil's container: a table of where 32 by 32 chunks lie in sectors of the file, and each chunk's compression.
#pragma once

#include "common/formats/deflate.hpp"

#include <bitset>
#include <functional>

namespace farvox::server::importing {

constexpr int region_shift = 5;
constexpr int region_size = 1 << region_shift;
constexpr int region_slots = region_size * region_size; // x varies fastest
constexpr size_t region_header_bytes = 8192;

// Gives so many bytes from an offset in the file, or fewer at its end.
using ReadAt = std::function<Result<Bytes>(uint64_t offset, size_t count)>;

// The slots that have a chunk. Fails on a file that is cut short or is no region, and leaves a lone bad slot for
// packed_chunk() to name.
Result<std::bitset<region_slots>> list_region(ByteView header, uint64_t file_bytes, const ReadAt& read_at);

struct PackedChunk {
    uint8_t compression = 0;
    bool is_external = false; // its bytes are those of a .mcc file
    ByteView bytes;
};

// Nothing for an empty slot.
Result<std::optional<PackedChunk>> packed_chunk(ByteView region, int slot);

// Keeps its buffers from one chunk to the next.
class ChunkUnpacker {
public:
    // The NBT, which is good until the next call and while `packed` is.
    Result<ByteView> unpack(const PackedChunk& packed);

private:
    Result<ByteView> unpack_lz4(ByteView stream);

    Inflater inflater_;
    Bytes plain_;
};

} // namespace farvox::server::importing
