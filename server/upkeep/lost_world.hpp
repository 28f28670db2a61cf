// Notices that a folder has lost its world, and says how to get it back.
#pragma once

#include "common/base/files.hpp"

namespace farvox::server {

// For a folder without a world. Fails if anything in it shows that it had one, since a new world in its place would
// be open to everyone who was banned. `backup_folder` is as in the settings.
Result<> check_never_held_world(const Path& folder, const std::string& backup_folder);

// Names the newest sound backup of the folder's world, and the command that restores it.
std::string restore_advice(const Path& folder, const std::string& backup_folder);

} // namespace farvox::server
