// How builds reach the far levels: the lines of a far column that have edits under them, made from the level below.
#pragma once

#include "server/terrain/far/coarsener.hpp"

#include <optional>

namespace farvox::server {

// They replace the generator's lines. See with_lines().
using Tally = FarLines;

// What a column of level 0 adds to its parent's tally. Its chunks at the heights `edited` may differ from the
// generator's, and both columns hold those or have air there. Plants do not count, nor does what lies deeper than the
// sky reaches.
Tally tally_of_blocks(const Column& now, const Column& generated, std::span<const int32_t> edited,
                      const BlockRegistry& blocks);

// What a far column with this tally adds to its parent's.
Tally tally_for_parent(const Column& generated, const Tally& tally, const BlockRegistry& blocks);

Bytes encode_tally(const Tally& tally);
std::optional<Tally> decode_tally(ByteView encoded);

} // namespace farvox::server
