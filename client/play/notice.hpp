// One brief line for the player, which the next one replaces.
#pragma once

#include "common/base/clock.hpp"

#include <string>

namespace farvox::client {

struct Notice {
    static constexpr double usual_s = 2.5;

    std::string text;
    TimePoint until;

    void show(std::string line, double seconds = usual_s) {
        text = std::move(line);
        until = clock_now() + from_seconds(seconds);
    }
};

} // namespace farvox::client
