// Finds the region files in a save, a server's folder or a zip, and what level.dat says of them.
#pragma once

#include "server/importing/anvil/source_files.hpp"
#include "server/importing/foreign_world.hpp"

namespace farvox::server::importing {

// In regions, from a name such as "r.-1.2.mca".
std::optional<SourcePos> region_named(std::string_view name);

// The folder of region files that `root` stands for: that of the Overworld, if there is a choice. The error says what
// `root` is instead.
Result<Path> find_region_folder(const SourceFiles& files, const Path& root);

// Adds the spawn, and notes on what else the save holds.
void read_save_facts(const SourceFiles& files, const Path& region_folder, WorldFacts& facts);

Error explain_mcregion(const std::string& name);

} // namespace farvox::server::importing
