// The hints of a first run, one after the other, until the player has seen those of each mode once.
#pragma once

#include "client/play/notice.hpp"
#include "client/settings/settings.hpp"

#include <array>

namespace farvox::client {

class Hints {
public:
    void show_next(bool survival, Settings& settings, Notice& notice, TimePoint now);

private:
    std::array<size_t, 2> shown_{}; // in creative, and in survival
    TimePoint next_at_;
};

} // namespace farvox::client
