// How much of the view is in the picture.
#pragma once

#include <cstdint>

namespace farvox::client {

struct LoadProgress {
    bool ground = false;
    bool horizon = false; // all of the view, at some level
    bool complete = false;
    double fraction = 0;
    uint64_t net_bytes = 0;
};

} // namespace farvox::client
