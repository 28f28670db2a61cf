// Finds the two values that show most in a far cell, in constant space.
#pragma once

#include "common/voxel/far_detail.hpp"

#include <algorithm>
#include <array>

namespace farvox::server {

// The three heaviest so far are kept, heaviest first. A fourth takes the place of the third if it outweighs that.
class Mixture {
public:
    struct Part {
        StateId value = air; // a state, or whatever else the user counts
        int weight = 0;
    };

    void add(StateId value, int weight) {
        size_t at = 0;
        while (at + 1 < parts_.size() && parts_[at].value != value && parts_[at].weight > 0) {
            ++at;
        }
        if (parts_[at].value == value) {
            parts_[at].weight += weight;
        } else if (weight > parts_[at].weight) {
            parts_[at] = {value, weight};
        }
        for (; at > 0 && parts_[at].weight > parts_[at - 1].weight; --at) {
            std::swap(parts_[at], parts_[at - 1]);
        }
    }

    // A cell of a finer level, with its own second state.
    void add(StateId state, FarMix mix, int weight) {
        add(state, weight * (eighths - mix.share));
        if (mix.share > 0) {
            add(mix.state, weight * mix.share);
        }
    }

    bool empty() const { return parts_[0].weight == 0; }
    const std::array<Part, 3>& parts() const { return parts_; }
    StateId first() const { return parts_[0].value; }

    // To the nearest quarter: finer shares would cost more bytes than they show.
    FarMix second() const {
        const int both = std::max(1, parts_[0].weight + parts_[1].weight);
        const int share = (parts_[1].weight * 4 + both / 3) / both * 2;
        return share == 0 ? FarMix{} : FarMix{parts_[1].value, static_cast<uint8_t>(share)};
    }

private:
    std::array<Part, 3> parts_{};
};

} // namespace farvox::server
