// The cells close around a body that no wall parts from it.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"

#include <bitset>

namespace farvox {

// A flood from the body's own cells through those that are not solid, which goes only as far as each question needs.
// Unlike a line of sight, it reaches the bottom of a hole that was just dug.
class OpenCells {
public:
    OpenCells(const BlockSource& world, const Body& body);

    // The cell itself may be solid, as that of a slab is.
    bool reaches(BlockPos cell);

private:
    static constexpr int radius = 3;
    static constexpr int side = 2 * radius + 1;
    static constexpr size_t volume = size_t{side} * side * side;

    std::optional<size_t> index_of(BlockPos cell) const;
    void touch(BlockPos cell, bool even_if_solid);

    const BlockSource& world_;
    BlockPos middle_;
    std::bitset<volume> touched_;
    std::array<BlockPos, volume> queue_{};
    size_t queued_ = 0;
    size_t spread_ = 0; // how many of the queue have had their neighbours touched
};

} // namespace farvox
