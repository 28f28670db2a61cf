// What a mod guards. It outlives the mod's code, also across a restart, so that a broken mod goes on refusing.
#pragma once

#include "common/voxel/coords.hpp"

#include <map>
#include <set>
#include <string>

namespace farvox::server {

struct WatchedArea {
    BlockPos low;
    BlockPos high;

    static WatchedArea between(BlockPos corner, BlockPos other);
    bool contains(BlockPos pos) const;
};

struct ModGuards {
    std::set<std::string, std::less<>> events;
    std::map<std::string, WatchedArea> areas; // by name

    // Empty if it guards nothing.
    std::string encode() const;
    static ModGuards decode(std::string_view bytes);
};

} // namespace farvox::server
