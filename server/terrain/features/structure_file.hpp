// Reads a structure: a box of blocks, typed as layers of rows of characters.
#pragma once

#include "server/content/data_file.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

using ReadBlock = std::function<StateId(const DataValue& name)>;

// Its cells are in the order of their height, and its root is under the middle of the box.
FeatureData read_structure(std::string name, const DataValue& file, const ReadBlock& block);

} // namespace farvox::server
