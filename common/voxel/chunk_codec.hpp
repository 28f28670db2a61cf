// A chunk as compressed, checksummed bytes: both the stored blob and the network payload. See docs/bots/protocol.md.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/chunk.hpp"

namespace farvox {

// No chunk encodes to more.
constexpr size_t max_encoded_chunk_bytes = 168 * limits::kib;

Bytes encode_chunk(const Chunk& chunk);

// Safe on any input. Fails if the chunk holds a state that is not below `state_count`.
Result<Chunk> decode_chunk(ByteView encoded, size_t state_count);

} // namespace farvox
