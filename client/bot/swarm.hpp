// A load test: many real clients that join one server, wander and edit.
#pragma once

#include "common/base/result.hpp"

#include <cstdint>

namespace farvox::bot {

struct SwarmOptions {
    std::string address;
    std::string profile;        // Empty for the game's own. All bots share its key.
    std::string name = "swarm"; // The bots are NAME-1, NAME-2 and so on.
    size_t count = 10;
    double seconds = 10; // Counted from when the last bot has joined or failed to.
    int32_t view = 64;
    int32_t spread = 0;  // The width in blocks of the square over which they are teleported.
    size_t at_once = 24; // Fewer than any server lets shake hands at once.
    std::string password;
};

struct SwarmReport {
    size_t joined = 0;
    size_t dropped = 0; // Of those that joined.
    size_t edits = 0;   // Accepted ones, once all had joined.
    size_t refused_edits = 0;
    double edit_ms_p50 = 0; // From sending an edit to its answer.
    double edit_ms_p99 = 0;
    std::string first_failure; // Why some bot did not join, or was dropped.
};

Result<SwarmReport> run_swarm(const SwarmOptions& options);

} // namespace farvox::bot
