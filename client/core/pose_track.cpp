#include "client/core/pose_track.hpp"

#include "common/base/assert.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr uint32_t sample_life_ticks = 8;

// A body that moved faster than this, in blocks a second, was teleported.
constexpr double teleport_speed = 500;

Gaze blend(Gaze from, Gaze to, double share) {
    const auto turned = static_cast<int16_t>(to.yaw - from.yaw); // the short way round
    return {static_cast<uint16_t>(from.yaw + static_cast<int>(turned * share)),
            static_cast<int16_t>(from.pitch + (to.pitch - from.pitch) * share)};
}

} // namespace

// It follows the quickest deliveries at once, and a link that has become slower bit by bit.
void ServerClock::observe(uint32_t tick, TimePoint now) {
    const TimePoint seen_zero = now - tick_duration * tick;
    tick_zero_ = !tick_zero_ || seen_zero < *tick_zero_ ? seen_zero : *tick_zero_ + (seen_zero - *tick_zero_) / 32;
}

Duration ServerClock::shown_at(TimePoint now) const {
    return now - interpolation_delay - tick_zero_.value_or(now);
}

bool PoseTrack::add(uint32_t tick, const Pose& pose) {
    if (!empty() && tick < newest_tick()) {
        return false;
    }
    if (!empty() && tick == newest_tick()) {
        samples_.pop_back();
    }
    // Of those that are past showing, the last stays, since the move from there may not be over.
    while (samples_.size() > 1 && tick - samples_[1].tick > sample_life_ticks) {
        samples_.erase(samples_.begin());
    }
    samples_.push_back({tick, pose});
    return true;
}

Pose PoseTrack::at(Duration server_time) const {
    FARVOX_ASSERT(!empty());
    const auto time_of = [](const Sample& sample) { return tick_duration * sample.tick; };
    const auto later = std::ranges::upper_bound(samples_, server_time, {}, time_of);
    if (later == samples_.begin() || later == samples_.end()) {
        return later == samples_.end() ? newest() : later->pose;
    }

    // After a long silence, the earlier pose was being shown until the later one came. The move starts from then.
    const Sample& earlier = *std::prev(later);
    const Duration start = std::max(time_of(earlier), time_of(*later) - interpolation_delay);
    const double seconds = to_seconds(time_of(*later) - start);
    Pose pose = later->pose;
    if (glm::distance(earlier.pose.position, pose.position) < teleport_speed * seconds) {
        const double share = std::max(to_seconds(server_time - start) / seconds, 0.0);
        pose.position = earlier.pose.position + (pose.position - earlier.pose.position) * share;
        pose.gaze = blend(earlier.pose.gaze, pose.gaze, share);
    }
    return pose;
}

glm::dvec3 PoseTrack::velocity_at(Duration server_time) const {
    const glm::dvec3 velocity = (at(server_time + tick_duration).position - at(server_time - tick_duration).position) /
                                to_seconds(2 * tick_duration);
    return glm::length(velocity) < teleport_speed ? velocity : glm::dvec3(0);
}

} // namespace farvox::client
