// What a simulation or a recording's playback is made from, and the scratch folder that holds its world.
#pragma once

#include "server/content/mods/mod.hpp"
#include "server/settings/settings.hpp"

#include <map>

namespace farvox::simulation {

struct Setup {
    // Any of the server's, by name, and written as in a flag. The seed is 1 unless it is given.
    std::map<std::string, std::string> settings;

    // Each is the folder of a mod or of several, or the name of one that comes with Farvox.
    std::vector<Path> mods;
};

// With a seed, a terrain and a difficulty. The environment has no say, so that a run is the same anywhere.
Result<server::ServerSettings> read_settings(const Setup& setup);

Result<> copy_mods(const std::vector<Path>& mods, const Path& world_folder);

// Differs if any file of any mod does, the base game's included.
uint64_t fingerprint_of(const server::ModSet& mods);

} // namespace farvox::simulation
