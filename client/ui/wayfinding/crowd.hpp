// Keeps markers and their labels from covering each other: the first to ask for a place gets it.
#pragma once

#include "client/ui/kit/text_lines.hpp"

#include <algorithm>
#include <array>

namespace farvox::client::ui {

template <size_t most>
class Crowd {
public:
    bool is_full() const { return count_ == most; }

    bool admit(const Rect& place) {
        const auto covers = [&](const Rect& other) { return other.overlaps(place); };
        if (is_full() || std::ranges::any_of(std::span(taken_).first(count_), covers)) {
            return false;
        }
        taken_.at(count_++) = place;
        return true;
    }

    bool admit(glm::vec2 centre, float side) { return admit({centre - side / 2, glm::vec2(side)}); }

private:
    std::array<Rect, most> taken_{};
    size_t count_ = 0;
};

} // namespace farvox::client::ui
