// The mods of a local world. The server's program reads them, so the game knows nothing of their files.
#pragma once

#include "common/base/files.hpp"

#include <vector>

namespace farvox::client {

struct ModSummary {
    enum class State : uint8_t { on, off, broken };

    std::string name;
    std::string version;
    State state = State::on;
    std::string detail; // its description, or the cause of its failure
};

struct ModListing {
    std::string folder; // where mods go
    std::vector<ModSummary> mods;
};

struct LocalMods {
    Path world_folder;
    Path log_file;

    // Makes the folder for them, if there is none.
    Result<ModListing> list() const;

    // From the next time that the world is opened.
    Result<> turn(const std::string& name, bool on) const;
};

} // namespace farvox::client
