// Where to show a player or another entity between the poses that the server has told.
#pragma once

#include "common/entity/pose.hpp"

#include <optional>
#include <vector>

namespace farvox::client {

// Rides out one lost message and some jitter.
constexpr Duration interpolation_delay = tick_duration * 3;

// Works out the server's time from when its ticks arrive.
class ServerClock {
public:
    void observe(uint32_t tick, TimePoint now);

    // The server's time that is shown at `now`: far enough back to lie between two messages.
    Duration shown_at(TimePoint now) const;

private:
    std::optional<TimePoint> tick_zero_; // when the server's tick 0 would have arrived here
};

// The last few poses of one body.
class PoseTrack {
public:
    // Tells whether it is the newest. A pose that is older than that is ignored.
    bool add(uint32_t tick, const Pose& pose);

    bool empty() const { return samples_.empty(); }
    void clear() { samples_.clear(); }

    // None of these may be called while it is empty.
    const Pose& newest() const { return samples_.back().pose; }
    uint32_t newest_tick() const { return samples_.back().tick; }
    Pose at(Duration server_time) const;

    // Averaged over two ticks, and zero across a teleport.
    glm::dvec3 velocity_at(Duration server_time) const;

private:
    struct Sample {
        uint32_t tick = 0;
        Pose pose;
    };

    std::vector<Sample> samples_; // oldest first
};

} // namespace farvox::client
