// Opens the world that an offline tool works on.
#pragma once

#include "server/world/world_folder.hpp"

namespace farvox::server {

// Makes the world if there is none, from `seed` or a random one. Fails if there is one with another seed.
Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, std::optional<uint64_t> seed);

} // namespace farvox::server
