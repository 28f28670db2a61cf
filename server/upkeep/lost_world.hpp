// Notices that a folder has lost its world, and says how to get it back.
#pragma once

#include "common/base/files.hpp"

namespace farvox::server {

// For a folder without a world. Fails if anything in it shows that it had one, since a new world in its place would
// be open to everyone who was banned. `backup_folder` is as in the settings. The key and settings in a local
// world's folder show nothing, since a game put them there before the first start.
Result<> check_never_held_world(const Path& folder, const std::string& backup_folder, bool is_dedicated);

// Names the newest sound backup of the folder's world, and the command that restores it.
std::string restore_advice(const Path& folder, const std::string& backup_folder);

} // namespace farvox::server
