// Checksummed zstd frames.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

#include <initializer_list>

namespace farvox {

// One frame that holds the sections end to end. Each large section gets an entropy table of its own, which pays when
// they hold different kinds of value.
Bytes compress(std::initializer_list<ByteView> sections);

// One frame that refers to `base` for what they have in common, and cannot be read without it.
Bytes compress_against(ByteView bytes, ByteView base);

// Replaces the contents of `out`. Fails on a damaged frame, and on one that holds more than `max_bytes`. A `base` does
// no harm to a frame that needs none.
Result<> decompress(ByteView frame, size_t max_bytes, Bytes& out, ByteView base = {});

} // namespace farvox
