// Finds the worlds of Minecraft and Luanti where those games usually keep them.
#pragma once

#include "common/base/files.hpp"

#include <vector>

namespace farvox::client {

struct ForeignSave {
    std::string name;
    std::string detail; // the game, and when it was last played
    Path folder;
};

// The last played first. It looks at names and dates, and opens no file.
std::vector<ForeignSave> find_foreign_saves(const Path& home);

// What a player would call the world or the build in `source`. For a file that every world has, that is its folder.
std::string name_of_source(const Path& source);

} // namespace farvox::client
