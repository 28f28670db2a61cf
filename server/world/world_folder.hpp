// Opens a world's folder: its two databases, its blocks and its generator.
#pragma once

#include "common/sim/items.hpp"
#include "server/content/mods/mod.hpp"
#include "server/world/column_source.hpp"

namespace farvox::server {

// Holds the folder's lock. Any thread may use its parts.
struct WorldFolder {
    // Makes the world if there is none; only then do the terrain and the seed count, which is by default a random one.
    static Result<std::unique_ptr<WorldFolder>> open(const std::string& folder, std::optional<uint64_t> seed_if_new,
                                                     TerrainType terrain_if_new = TerrainType::noise);

    ModSet mods;
    std::unique_ptr<WorldStore> store;
    GeneratorPtr generator;
    ItemBookPtr items;
    std::unique_ptr<TerrainStore> terrain;
    std::unique_ptr<ColumnSource> source;
};

} // namespace farvox::server
