// The folders of a profile's local worlds: listing, making, renaming and deleting them.
#pragma once

#include "common/base/files.hpp"

#include <vector>

namespace farvox::client {

struct WorldSummary {
    std::string name;
    bool survival = false;
    std::string last_played;
};

// A world's name is its folder's.
Result<> check_world_name(std::string_view name);

class LocalWorlds {
public:
    explicit LocalWorlds(Path folder) : folder_(std::move(folder)) {}

    Path folder_of(std::string_view world) const { return folder_ / world; }

    // The last played first.
    std::vector<WorldSummary> list() const;

    // Writes the world's server.toml; the server makes the rest. An empty seed is a random one.
    Result<> create(std::string_view name, std::string_view seed, bool survival) const;

    // These two fail, and touch nothing, while a server has the world open.
    Result<> rename(std::string_view name, std::string_view new_name) const;
    Result<> erase(std::string_view name) const;

private:
    Result<> check_unused(std::string_view name) const;

    Path folder_;
};

} // namespace farvox::client
