// The folders of a profile's local worlds: listing, making, renaming and deleting them.
#pragma once

#include "client/lobby/local_mods.hpp"
#include "client/lobby/local_server.hpp"
#include "common/base/files.hpp"
#include "protocol/wire/server_messages.hpp"

#include <vector>

namespace farvox::client {

struct WorldSummary {
    std::string name;
    bool survival = false;
    std::string last_played;
    Path picture;     // which may be missing
    std::string seed; // as one would type it; empty if it is not known, or not yet chosen
    bool is_half_imported = false;
};

// The last is left to the import.
enum class TerrainChoice : uint8_t { generated, flat, empty, imported };

struct NewWorld {
    std::string seed; // empty for a random one
    message::WorldRules rules{.difficulty = Difficulty::normal};
    TerrainChoice terrain = TerrainChoice::generated;
};

// A world's name is its folder's.
Result<> check_world_name(std::string_view name);

class LocalWorlds {
public:
    explicit LocalWorlds(Path profile) : profile_(std::move(profile)), folder_(profile_ / "worlds") {}

    Path folder_of(std::string_view world) const { return folder_ / world; }

    WorldFiles files_of(std::string_view world) const;
    WorldFiles files_behind_title() const;
    LocalMods mods_of(std::string_view world) const;

    // From every world. It does all that it can, and gives the first failure.
    Result<> remove_all_secrets() const;

    // The last played first.
    std::vector<WorldSummary> list() const;

    // The same, with the seed of each world that has been played, which takes a run of the server's program.
    std::vector<WorldSummary> list_with_seeds() const;

    // Writes the world's server.toml; the server makes the rest.
    Result<> create(std::string_view name, const NewWorld& world) const;

    // These two fail, and touch nothing, while a server has the world open.
    Result<> rename(std::string_view name, std::string_view new_name) const;
    Result<> erase(std::string_view name) const;

private:
    Result<> check_unused(std::string_view name) const;

    Path profile_;
    Path folder_;
};

} // namespace farvox::client
