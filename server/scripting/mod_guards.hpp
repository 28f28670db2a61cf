// What a mod guards. It outlives the mod's code, also across a restart, so that a broken mod goes on refusing.
#pragma once

#include "common/voxel/cuboid.hpp"

#include <map>
#include <set>
#include <string>

namespace farvox::server {

struct ModGuards {
    std::set<std::string, std::less<>> events;
    std::map<std::string, Cuboid> areas; // by name

    // Empty if it guards nothing.
    std::string encode() const;
    static ModGuards decode(std::string_view bytes);
};

} // namespace farvox::server
