#include "client/core/roster.hpp"
#include "common/sim/raycast.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr Duration sweep_interval = std::chrono::seconds(2);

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
    clock_.observe(snapshot.tick, now);
    for (const PlayerPose& pose : snapshot.players) {
        if (const size_t place = place_of(pose.id); place < ids_.size() && ids_[place] == pose.id) {
            tracks_[place].poses.add(snapshot.tick, pose);
            tracks_[place].held = pose.held;
            tracks_[place].uses_item = pose.uses_item;
        }
    }
    forget_unheard(snapshot, tick_duration * snapshot.tick);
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
        if (!track.poses.empty() && server_time - tick_duration * track.poses.newest_tick() > longest_silence) {
            track.poses.clear();
        }
    }
}

void Roster::read_at(TimePoint now, std::vector<OtherPlayer>& players) const {
    const Duration server_time = shown_time(now);
    players.resize(tracks_.size());
    for (size_t place = 0; place < tracks_.size(); ++place) {
        const Track& track = tracks_[place];
        OtherPlayer& player = players[place];
        player.info = track.info;
        player.pose.reset();
        player.speed = 0;
        player.velocity = glm::dvec3(0);
        player.held = track.held;
        player.uses_item = track.uses_item;
        if (track.poses.empty()) {
            continue;
        }

        // The server moves a body as its inputs arrive, in bursts. Averaging over two ticks evens those out.
        Pose pose = track.poses.at(server_time);
        if (const glm::dvec3 velocity = track.poses.velocity_at(server_time); velocity != glm::dvec3(0)) {
            const glm::dvec3 before = track.poses.at(server_time - tick_duration).position;
            const glm::dvec3 after = track.poses.at(server_time + tick_duration).position;
            pose.position += (before - pose.position + (after - pose.position)) / 3.0;
            player.speed = std::hypot(velocity.x, velocity.z);
            player.velocity = velocity;
        }
        player.pose = pose;
    }
}

std::optional<PlayerHit> Roster::first_along(const glm::dvec3& origin, const glm::dvec3& direction, double distance,
                                             Duration server_time) const {
    std::optional<PlayerHit> first;
    for (const Track& track : tracks_) {
        const std::optional<double> met =
            track.poses.empty() ? std::nullopt
                                : distance_to(Bounds::of_body(track.poses.at(server_time).position), origin, direction);
        if (met && *met < (first ? first->distance : distance)) {
            first = {track.info.id, *met};
        }
    }
    return first;
}

std::vector<OtherPlayer> Roster::latest() const {
    std::vector<OtherPlayer> players;
    players.reserve(tracks_.size());
    for (const Track& track : tracks_) {
        players.push_back({.info = track.info,
                           .pose = track.poses.empty() ? std::nullopt : std::optional(track.poses.newest()),
                           .held = track.held,
                           .uses_item = track.uses_item});
    }
    return players;
}

} // namespace farvox::client
