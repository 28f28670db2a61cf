// Reads the table that describes a tree, a cactus, a boulder or a ruin.
#pragma once

#include "server/terrain/features/structure_file.hpp"

namespace farvox::server {

FeatureData read_feature(const DataValue& table, const ReadBlock& block);

} // namespace farvox::server
