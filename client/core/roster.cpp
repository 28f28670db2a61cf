#include "client/core/roster.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

// Rides out one lost snapshot and some jitter.
constexpr Duration interpolation_delay = tick_duration * 5 / 2;
constexpr size_t samples_kept = 8;

// Someone who moved faster than this, in blocks a second, was teleported.
constexpr double teleport_speed = 500;

Gaze blend(Gaze from, Gaze to, double share) {
    const auto turned = static_cast<int16_t>(to.yaw - from.yaw); // the short way round
    return {static_cast<uint16_t>(from.yaw + static_cast<int>(turned * share)),
            static_cast<int16_t>(from.pitch + (to.pitch - from.pitch) * share)};
}

} // namespace

Result<> Roster::add(const PlayerInfo& player) {
    if (tracks_.size() >= limits::client_players) {
        return fail("the server listed more than {} players", limits::client_players);
    }
    tracks_[player.id].info = player;
    return {};
}

std::optional<PlayerInfo> Roster::remove(PlayerId id) {
    const auto removed = tracks_.extract(id);
    return removed ? std::optional(removed.mapped().info) : std::nullopt;
}

void Roster::observe(const message::Snapshot& snapshot, TimePoint now) {
    // Follow the quickest deliveries at once, and a link that has become slower bit by bit.
    const Duration server_time = tick_duration * snapshot.tick;
    const TimePoint seen_zero = now - server_time;
    tick_zero_ = !tick_zero_ || seen_zero < *tick_zero_ ? seen_zero : *tick_zero_ + (seen_zero - *tick_zero_) / 32;

    for (const PlayerPose& pose : snapshot.players) {
        if (const auto found = tracks_.find(pose.id); found != tracks_.end()) {
            std::deque<Sample>& samples = found->second.samples;
            samples.push_back({server_time, pose});
            if (samples.size() > samples_kept) {
                samples.pop_front();
            }
        }
    }
}

std::vector<OtherPlayer> Roster::at(TimePoint now) const {
    return at_server_time(now - interpolation_delay - tick_zero_.value_or(now));
}

std::vector<OtherPlayer> Roster::at_server_time(Duration server_time) const {
    std::vector<OtherPlayer> players;
    players.reserve(tracks_.size());
    for (const auto& [id, track] : tracks_) {
        players.push_back(track.at(server_time));
    }
    return players;
}

OtherPlayer Roster::Track::at(Duration server_time) const {
    if (samples.empty()) {
        return {info};
    }
    const auto later = std::ranges::upper_bound(samples, server_time, {}, &Sample::server_time);
    if (later == samples.begin() || later == samples.end()) {
        return {info, later == samples.end() ? samples.back().pose : later->pose};
    }

    const Sample& earlier = *std::prev(later);
    const double seconds = to_seconds(later->server_time - earlier.server_time);
    const glm::dvec3 velocity = (later->pose.position - earlier.pose.position) / seconds;
    if (glm::length(velocity) > teleport_speed) {
        return {info, later->pose};
    }

    const double share = to_seconds(server_time - earlier.server_time) / seconds;
    PlayerPose pose = later->pose;
    pose.position = glm::mix(earlier.pose.position, pose.position, share);
    pose.gaze = blend(earlier.pose.gaze, pose.gaze, share);
    return {info, pose, std::hypot(velocity.x, velocity.z)};
}

} // namespace farvox
