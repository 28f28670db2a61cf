// What the server and its tools do with a world's folder before they use it.
#pragma once

#include "server/settings/settings.hpp"
#include "server/world/world_folder.hpp"

namespace farvox::server {

// Refuses a folder that has lost its world, and upgrades an older world as its settings say.
Result<> prepare_folder(const std::string& folder, const ServerSettings& settings);

// Makes the world if there is none, whatever the folder held before.
Result<std::unique_ptr<WorldFolder>> open_to_serve(const std::string& folder, const ServerSettings& settings);

// farvox-server create. Fails if the folder has a world.
Result<> create_world(const std::string& folder, const ServerSettings& settings);

// farvox-server remove-secrets. It leaves the world at its format.
Result<> remove_secrets(const std::string& folder, const std::string& key_file);

// Deletes the world's audit log, password and own key from beside the key file, unless a copy of the world lies beside
// the folder and so shares them.
Result<> erase_secrets(const std::string& folder, const std::string& key_file);

// Adds the way back to an error that says that the folder's world is damaged.
Result<> with_restore_advice(Result<> outcome, const std::string& folder, const ServerSettings& settings);

} // namespace farvox::server
