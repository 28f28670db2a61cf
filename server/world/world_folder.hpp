// Opens a world's folder: its mods' content, its two databases and its generator.
#pragma once

#include "server/content/content.hpp"
#include "server/world/column_source.hpp"

namespace farvox::server {

// Holds the folder's lock. Any thread may use its parts.
struct WorldFolder : Content {
    // Makes the world if there is none; only then do the terrain and the seed count, which is by default a random one.
    // A mod with a mistake is left out, with a warning. Only a world that must replay is given a salt.
    static Result<std::unique_ptr<WorldFolder>> open(const std::string& folder, std::optional<uint64_t> seed_if_new,
                                                     TerrainType terrain_if_new = TerrainType::noise,
                                                     ContentOptions options = {}, uint64_t salt_if_new = 0);

    // As WorldStore::open_to_read, without the lock. Its cache of terrain lies in `scratch_folder`, which outlives it.
    static Result<std::unique_ptr<WorldFolder>> open_to_read(const std::string& folder,
                                                             const std::string& scratch_folder);

    // The content of other mods, numbered as this is. Its new states are saved, but nothing that runs changes.
    Result<Content> prepare(ModSet other_mods, const ContentCheck& check);

    // Takes the place of the present content, while no other thread uses the folder. Gives the states that the world
    // had and that now count otherwise in its records and far levels.
    std::vector<StateId> adopt(Content content);

    std::unique_ptr<WorldStore> store;
    std::shared_ptr<Generator> generator;
    std::unique_ptr<TerrainStore> terrain;
    std::unique_ptr<ColumnSource> source;
    std::vector<std::string> saved_states; // as world.db has them
};

// Of the mods' files for new worlds, and of the copy that `world` has, if there is one.
Result<> check_terrain(const Content& content, const WorldOrigin* world = nullptr);

} // namespace farvox::server
