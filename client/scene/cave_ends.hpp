// Finds where caves run to the edge of level 0.
#pragma once

#include "client/scene/column_tree.hpp"
#include "client/scene/frame.hpp"

namespace farvox::client {

// Adds the walls for one chunk of a shown column of level 0. A wall stays below the ground on both its sides, so it is
// seen only from within a cave.
void add_cave_ends(const ColumnTree& tree, const ColumnNode& node, int32_t y, std::vector<CaveEnd>& ends);

} // namespace farvox::client
