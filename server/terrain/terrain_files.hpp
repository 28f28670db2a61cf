// The texts of the generator's data files. A world gets its own copy at creation, and keeps it.
#pragma once

#include "server/content/content.hpp"

#include <set>

namespace farvox::server {

class DataValue;

// By file name: the base game's, such as "biomes.toml", and those of mods, such as "mods/ruby/terrain/biomes.toml".
using TerrainFiles = std::map<std::string, std::string>;

// The mods that shape a world's terrain, with no other files needed than those for that.
struct TerrainMods {
    std::vector<ModPtr> mods; // the base game first

    // The mods' own blocks. A world keeps these too, so that a bare name means the same whatever a mod defines later.
    std::set<std::string, std::less<>> own_blocks;

    static TerrainMods of(const Content& content);
    static Result<TerrainMods> of(const TerrainFiles& files);

    TerrainFiles files() const;

    // A state's text as `source` means it: with its mod's name before a block that is the mod's own.
    std::string full_text(const DataValue& source, std::string text) const;
};

// Whether a name in TerrainFiles is that of a file in some mod's places/.
bool is_place_file(std::string_view name);

// The base game's alone.
Result<TerrainFiles> load_terrain_files();

} // namespace farvox::server
