// The mods that a world has been played with, so that a backup can say which it needs.
#pragma once

#include "common/base/result.hpp"

#include <span>
#include <vector>

namespace farvox::server {

namespace sql {
class Database;
}

struct InstalledMod {
    std::string name;
    std::string version; // the last that ran
    bool is_running = true;

    bool operator==(const InstalledMod&) const = default;
};

// By name. A world of the first format has none.
Result<std::vector<InstalledMod>> read_installed_mods(sql::Database& database);

// Any other mod stays listed, as one that no longer runs: what it made is still in the world.
Result<> write_running_mods(sql::Database& database, std::span<const InstalledMod> running);

// "it needs the mods ruby 1.0, shop 2.1", and those that ran earlier. Empty if there never were any.
std::string describe_needed_mods(std::span<const InstalledMod> mods);

} // namespace farvox::server
