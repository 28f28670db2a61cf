// Carries a column's lamps to the level above it.
#pragma once

#include "server/terrain/far/far_lines.hpp"
#include "server/terrain/far/fine_column.hpp"

#include <vector>

namespace farvox::server {

// Adds those that are seen in the coarse lines `made`. At level 0 they are found among the blocks. `corner` is that of
// the fine column, in the coarse one.
void add_coarse_lamps(const FineColumn& fine, LocalPos corner, const LineMask& made, std::vector<FarLamp>& lamps);

} // namespace farvox::server
