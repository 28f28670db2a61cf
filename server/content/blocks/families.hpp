// Families: a [[family]] copies the tables of the [[template]]s that it names into its own file, with its name and its
// other keys filled in. Whoever reads the file afterwards sees ordinary blocks, items, loot, groups and recipes.
#pragma once

#include "server/content/data_files.hpp"

namespace farvox::server {

// Mistakes are noted in the files.
void expand_families(DataFiles& files);

} // namespace farvox::server
