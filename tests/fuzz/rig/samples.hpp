// Small, varied data to start from: a few blocks of every shape, and chunks that use every way of storing a row.
#pragma once

#include "common/voxel/column.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/content/content.hpp"

namespace farvox::fuzz {

extern const std::string_view sample_blocks_text;

Catalogue sample_catalogue();

// The base game, which is loaded once, and one of its files.
const server::Content& base_content();
std::string base_file(std::string_view path);

// With states below `state_count`.
std::vector<Chunk> sample_chunks(size_t state_count);

// The contents of a zstd frame. Inputs hold these and targets compress them, so that mutations get past the checksum.
Bytes unpacked(ByteView frame);

// An encoded column with its floor at `y`, and there one chunk. Both parts are given unpacked.
Bytes packed_column(int16_t y, ByteView record, ByteView chunk);

} // namespace farvox::fuzz
