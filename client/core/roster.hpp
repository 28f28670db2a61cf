// The other players: who they are, and where to show them between snapshots.
#pragma once

#include "protocol/wire/server_messages.hpp"

#include <vector>

namespace farvox::client {

struct OtherPlayer {
    PlayerInfo info;
    std::optional<PlayerPose> pose; // nothing while the server does not say where they are
    double speed = 0;               // over the ground, in blocks a second
};

class Roster {
public:
    Result<> add(const PlayerInfo& player);
    std::optional<PlayerInfo> remove(PlayerId id);
    void observe(const message::Snapshot& snapshot, TimePoint now);

    // As they were a moment before `now`, far enough back to lie between two snapshots. Reuses the
    // memory of `players`.
    void read_at(TimePoint now, std::vector<OtherPlayer>& players) const;

    // As the newest snapshots have them.
    std::vector<OtherPlayer> latest() const;

private:
    struct Sample {
        Duration server_time{};
        PlayerPose pose;
    };

    struct Track {
        PlayerInfo info;
        std::vector<Sample> samples; // oldest first

        PlayerPose at(Duration server_time) const;
    };

    size_t place_of(PlayerId id) const;
    void forget_unheard(const message::Snapshot& snapshot, Duration server_time);

    // Side by side, by rising id. A snapshot searches the ids alone, which stay in the cache.
    std::vector<PlayerId> ids_;
    std::vector<Track> tracks_;
    std::optional<TimePoint> tick_zero_; // when the server's tick 0 would have arrived here
    Duration next_sweep_{};
};

} // namespace farvox::client
