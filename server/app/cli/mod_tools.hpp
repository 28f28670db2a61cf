// The `mod` subcommands, which need no running server.
#pragma once

#include "common/base/files.hpp"
#include "server/tools/model_sheet.hpp"

namespace farvox::server {

struct ModToolOptions {
    std::string folder;                      // of the mod
    std::optional<std::string> dependencies; // where they lie; by default beside it
    std::string filter;                      // of tests
    bool json = false;
    std::vector<std::string> sounds;
    std::string sound_folder;
    SheetOptions sheet;
};

// Fails with the first mistake in the mod or in what it depends on.
Result<> check_mod(const ModToolOptions& options);

Result<> test_mod(const ModToolOptions& options);

Result<> draw_mod_sheet(const ModToolOptions& options);

// Prints each mod of a world, and whether its data loads.
Result<> list_mods(const Path& world_folder, bool json);

// From the server's next start, or its next `reload` of that mod.
Result<> switch_mod(const Path& world_folder, const std::string& name, bool on);

} // namespace farvox::server
