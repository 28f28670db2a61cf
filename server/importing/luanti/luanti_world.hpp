// A world of Luanti, which was called Minetest.
#pragma once

#include "server/importing/foreign_world.hpp"

namespace farvox::server::importing {

// Refuses a world whose map is in another database than SQLite.
Result<ForeignWorldPtr> open_luanti_folder(const Path& folder);

// The sea's level and the spawn come from the files beside it, if there are any.
Result<ForeignWorldPtr> open_luanti_map(const Path& file);

} // namespace farvox::server::importing
