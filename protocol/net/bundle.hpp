// Several messages in one packet, so that they are sealed, sent and acknowledged once. docs/bots/handshake.md has the
// layout.
#pragma once

#include "common/base/bytes.hpp"

#include <optional>

namespace farvox {

bool is_bundle(ByteView packet);

class BundleWriter {
public:
    void add(ByteView message);
    void clear();

    size_t count() const { return count_; }
    ByteView bytes() const { return bytes_; }

private:
    Bytes bytes_;
    size_t count_ = 0;
};

// Safe on any input. The messages point into the bundle, and are 8-aligned if it is.
class BundleReader {
public:
    BundleReader() = default;
    explicit BundleReader(ByteView bundle);

    bool at_end() const { return position_ >= bundle_.size(); }

    // Nothing if the rest is cut short, which also ends the bundle.
    std::optional<ByteView> next();

private:
    ByteView bundle_;
    size_t position_ = 0; // past the last message that was read
};

} // namespace farvox
