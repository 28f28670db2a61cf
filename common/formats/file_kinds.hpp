// Tells builds from worlds by their names, for those who must choose before anything is read.
#pragma once

#include "common/base/files.hpp"

namespace farvox {

// In any letter case.
bool has_build_extension(const Path& file);

// Any folder, and the files by which one might point at a world: a zip, a region, level.dat, map.sqlite and world.mt.
bool is_named_like_world(const Path& source);

} // namespace farvox
