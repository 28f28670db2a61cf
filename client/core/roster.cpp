#include "client/core/roster.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

// Rides out one lost snapshot and some jitter.
constexpr Duration interpolation_delay = tick_duration * 3;
constexpr Duration sample_life = tick_duration * 10;
constexpr Duration sweep_interval = std::chrono::seconds(2);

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
    const auto place = static_cast<ptrdiff_t>(place_of(player.id));
    if (ids_.begin() + place == ids_.end() || ids_[place] != player.id) {
        ids_.insert(ids_.begin() + place, player.id);
        tracks_.emplace(tracks_.begin() + place);
    }
    tracks_[place].info = player;
    return {};
}

std::optional<PlayerInfo> Roster::remove(PlayerId id) {
    const size_t place = place_of(id);
    if (place == ids_.size() || ids_[place] != id) {
        return std::nullopt;
    }
    PlayerInfo removed = std::move(tracks_[place].info);
    ids_.erase(ids_.begin() + static_cast<ptrdiff_t>(place));
    tracks_.erase(tracks_.begin() + static_cast<ptrdiff_t>(place));
    return removed;
}

size_t Roster::place_of(PlayerId id) const {
    return static_cast<size_t>(std::ranges::lower_bound(ids_, id) - ids_.begin());
}

void Roster::observe(const message::Snapshot& snapshot, TimePoint now) {
    // Follow the quickest deliveries at once, and a link that has become slower bit by bit.
    const Duration server_time = tick_duration * snapshot.tick;
    const TimePoint seen_zero = now - server_time;
    tick_zero_ = !tick_zero_ || seen_zero < *tick_zero_ ? seen_zero : *tick_zero_ + (seen_zero - *tick_zero_) / 32;

    for (const PlayerPose& pose : snapshot.players) {
        if (const size_t place = place_of(pose.id); place < ids_.size() && ids_[place] == pose.id) {
            std::vector<Sample>& samples = tracks_[place].samples;
            std::erase_if(samples, [&](const Sample& old) { return server_time - old.server_time > sample_life; });
            if (samples.empty() || samples.back().server_time < server_time) {
                samples.push_back({server_time, pose});
            }
        }
    }
    forget_unheard(snapshot, server_time);
}

// A figure would otherwise stand for good where its player went out of range. In a crowd no snapshot is complete, and
// each player's turn comes within three ticks for every player that there is.
void Roster::forget_unheard(const message::Snapshot& snapshot, Duration server_time) {
    if (!snapshot.is_complete && server_time < next_sweep_) {
        return;
    }
    next_sweep_ = server_time + sweep_interval;
    const Duration longest_silence =
        snapshot.is_complete ? Duration() : sweep_interval + tick_duration * 3 * std::ssize(tracks_);
    for (Track& track : tracks_) {
        if (!track.samples.empty() && server_time - track.samples.back().server_time > longest_silence) {
            track.samples.clear();
        }
    }
}

void Roster::read_at(TimePoint now, std::vector<OtherPlayer>& players) const {
    const Duration server_time = now - interpolation_delay - tick_zero_.value_or(now);
    players.resize(tracks_.size());
    for (size_t place = 0; place < tracks_.size(); ++place) {
        const Track& track = tracks_[place];
        OtherPlayer& player = players[place];
        player.info = track.info;
        player.pose.reset();
        player.speed = 0;
        if (track.samples.empty()) {
            continue;
        }

        // The server moves a body as its inputs arrive, in bursts. Averaging over two ticks evens those out.
        PlayerPose pose = track.at(server_time);
        const glm::dvec3 before = track.at(server_time - tick_duration).position;
        const glm::dvec3 after = track.at(server_time + tick_duration).position;
        if (const glm::dvec3 velocity = (after - before) / to_seconds(2 * tick_duration);
            glm::length(velocity) < teleport_speed) {
            pose.position += (before - pose.position + (after - pose.position)) / 3.0;
            player.speed = std::hypot(velocity.x, velocity.z);
        }
        player.pose = pose;
    }
}

std::vector<OtherPlayer> Roster::latest() const {
    std::vector<OtherPlayer> players;
    players.reserve(tracks_.size());
    for (const Track& track : tracks_) {
        players.push_back(
            {track.info, track.samples.empty() ? std::nullopt : std::optional(track.samples.back().pose)});
    }
    return players;
}

PlayerPose Roster::Track::at(Duration server_time) const {
    const auto later = std::ranges::upper_bound(samples, server_time, {}, &Sample::server_time);
    if (later == samples.begin() || later == samples.end()) {
        return later == samples.end() ? samples.back().pose : later->pose;
    }

    const Sample& earlier = *std::prev(later);
    const double seconds = to_seconds(later->server_time - earlier.server_time);
    PlayerPose pose = later->pose;
    if (glm::distance(earlier.pose.position, pose.position) < teleport_speed * seconds) {
        const double share = to_seconds(server_time - earlier.server_time) / seconds;
        pose.position = earlier.pose.position + (pose.position - earlier.pose.position) * share;
        pose.gaze = blend(earlier.pose.gaze, pose.gaze, share);
    }
    return pose;
}

} // namespace farvox::client
