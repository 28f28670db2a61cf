// A world of Minecraft Java Edition.
#pragma once

#include "server/importing/anvil/source_files.hpp"
#include "server/importing/foreign_world.hpp"

namespace farvox::server::importing {

// `root` is a save, a server's folder, a dimension or a folder of region files, or holds one of those.
Result<ForeignWorldPtr> open_anvil_world(SourceFilesPtr files, const Path& root);

// One region file. Unless its name says where it lies, its chunks do.
Result<ForeignWorldPtr> open_anvil_region(const Path& file);

} // namespace farvox::server::importing
