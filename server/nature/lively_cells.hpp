// Which cells of a large edit can have stirred anything: those with a lively block among the 27 at and around them.
#pragma once

#include "server/nature/nature_rules.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

// A bit for each cell of the chunk, set around each lively block. A chunk whose palette has
// none is never read, so filling the air or the rock costs nothing for each cell.
class LivelyCells {
public:
    LivelyCells(World& world, const NatureRules& rules, const ChunkChange& changed, TimePoint now);

    bool empty() const { return is_empty_; }

    // For a cell that was edited.
    bool is_near(LocalPos cell) const { return ((rows_[cell.y][cell.z] >> static_cast<unsigned>(cell.x)) & 1U) != 0; }

private:
    void add_row(int y, int z, uint64_t lively);

    std::array<std::array<uint32_t, chunk_size>, chunk_size> rows_{}; // by y and z
    bool is_empty_ = true;
};

} // namespace farvox::server
