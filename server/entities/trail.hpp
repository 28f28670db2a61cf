// Where an entity was in the last few ticks, so that a blow can be judged against what its attacker saw.
#pragma once

#include "common/sim/body.hpp"

#include <algorithm>
#include <array>

namespace farvox::server {

constexpr Duration longest_rewind = std::chrono::milliseconds(250);

class Trail {
public:
    // It has always been there.
    explicit Trail(const glm::dvec3& position) { positions_.fill(position); }

    // The position that clients are told for this tick. In the ticks that were left out it stood still.
    void record(uint32_t tick, const glm::dvec3& position) {
        const glm::dvec3 before = at_tick(newest_);
        for (uint32_t back = 1; back < length && back < tick - newest_; ++back) {
            positions_[(tick - back) % length] = before;
        }
        positions_[tick % length] = position;
        newest_ = tick;
    }

    // Between two ticks, as a client would show it.
    glm::dvec3 at(Duration server_time) const {
        const auto tick = static_cast<uint32_t>(server_time / tick_duration);
        const double share = to_seconds(server_time % tick_duration) / to_seconds(tick_duration);
        return at_tick(tick) + (at_tick(tick + 1) - at_tick(tick)) * share;
    }

private:
    static constexpr uint32_t length = longest_rewind / tick_duration + 1;

    const glm::dvec3& at_tick(uint32_t tick) const {
        return positions_[std::clamp(tick, newest_ - std::min(newest_, length - 1), newest_) % length];
    }

    std::array<glm::dvec3, length> positions_;
    uint32_t newest_ = 0;
};

} // namespace farvox::server
