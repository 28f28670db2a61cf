// Makes the lines of a far column from the level below, for what no generator knows: builds and imported worlds.
#pragma once

#include "server/terrain/far/far_lines.hpp"

#include <memory>

namespace farvox::server {

// Eight cells become one, which has the box around them and the two states that show most. So a mast stays a mast and a
// deck a deck, down to an eighth of a cell. Ground keeps its mean height, and what the sky is far from is filled in.
//
// It holds scratch space, so each thread needs its own.
class Coarsener {
public:
    // `blocks` must outlive it.
    explicit Coarsener(const BlockRegistry& blocks);
    ~Coarsener();

    // Adds the lines of the parent of `fine` that lie over it, or only those over a line of `wanted`.
    void add(const Column& fine, FarLines& lines, const LineMask& wanted = LineMask().set());

private:
    class Work;

    std::unique_ptr<Work> work_;
};

} // namespace farvox::server
