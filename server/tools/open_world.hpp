// Opens the world that an offline tool works on.
#pragma once

#include "server/world/world_folder.hpp"

namespace farvox::server {

// What was asked for. A new world has a random seed and the default terrain otherwise.
struct WantedWorld {
    std::optional<uint64_t> seed;
    std::optional<TerrainType> terrain;
};

// Whether `error` came from a world that is there, and is in use or may not be written to. It may still be read.
bool is_kept_from_us(const Error& error, const std::string& folder);

// Fails if `world` has another seed or terrain.
Result<> check_wanted(const WorldFolder& world, const std::string& folder, const WantedWorld& wanted);

// Makes the world if there is none. Fails if there is one with another seed or terrain.
Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, const WantedWorld& wanted,
                                                const ContentOptions& content = {});

} // namespace farvox::server
