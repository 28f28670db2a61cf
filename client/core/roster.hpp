// The other players: who they are, and where to show them between snapshots.
#pragma once

#include "client/core/pose_track.hpp"
#include "protocol/wire/server_messages.hpp"

#include <vector>

namespace farvox::client {

struct OtherPlayer {
    PlayerInfo info;
    std::optional<Pose> pose; // nothing while the server does not say where they are
    double speed = 0;         // over the ground, in blocks a second
    ItemId held = no_item;
    bool uses_item = false; // holds it up
    glm::dvec3 velocity{0};
};

struct PlayerHit {
    PlayerId id = 0;
    double distance = 0;
};

class Roster {
public:
    Result<> add(const PlayerInfo& player);
    std::optional<PlayerInfo> remove(PlayerId id);
    void observe(const message::Snapshot& snapshot, TimePoint now);

    // As they were a moment before `now`, far enough back to lie between two snapshots. Reuses the
    // memory of `players`.
    void read_at(TimePoint now, std::vector<OtherPlayer>& players) const;

    // The time of the server's that is shown at `now`.
    Duration shown_time(TimePoint now) const { return clock_.shown_at(now); }

    // The first within `distance` along a ray, as they were at that time of the server's.
    std::optional<PlayerHit> first_along(const glm::dvec3& origin, const glm::dvec3& direction, double distance,
                                         Duration server_time) const;

    // As the newest snapshots have them.
    std::vector<OtherPlayer> latest() const;

private:
    struct Track {
        PlayerInfo info;
        PoseTrack poses;
        ItemId held = no_item;
        bool uses_item = false;
    };

    size_t place_of(PlayerId id) const;
    void forget_unheard(const message::Snapshot& snapshot, Duration server_time);

    // Side by side, by rising id. A snapshot searches the ids alone, which stay in the cache.
    std::vector<PlayerId> ids_;
    std::vector<Track> tracks_;
    ServerClock clock_;
    Duration next_sweep_{};
};

} // namespace farvox::client
