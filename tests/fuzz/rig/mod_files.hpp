// Reads one file of a mod, and puts what it defines to use. What a server accepts, its clients must.
#pragma once

#include "common/base/result.hpp"

#include <string_view>

namespace farvox::fuzz {

// Loading a whole game takes long, so most files are given to their own reader alone. `reader` is one of:
// - blocks, items, recipes, loot, nature, entity, particles, sounds, mapping, manifest, gltf;
// - "terrain/" and the name of a file of a world's terrain, such as land.toml or places/a.toml;
// - "farm/" and a path, for the farm with that file, on top of the whole base game.
Result<> read_mod_file(std::string_view reader, std::string_view text);

// What `items` and `recipes` read the other with.
extern const std::string_view sample_items_text;

} // namespace farvox::fuzz
