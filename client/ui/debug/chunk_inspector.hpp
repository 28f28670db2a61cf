// How the chunk under the crosshair is stored: its palette, the kinds of its slices and rows, and their bytes.
#pragma once

#include "client/ui/debug/facts.hpp"

namespace farvox::client::ui {

class ChunkInspector {
public:
    void draw(const DebugFacts& facts);

    ChunkKey inspected() const { return key_; }

private:
    int level_ = 0;
    ChunkKey key_;
};

} // namespace farvox::client::ui
