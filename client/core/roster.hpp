// The other players: who they are, and where to show them between snapshots.
#pragma once

#include "protocol/wire/server_messages.hpp"

#include <deque>
#include <map>

namespace farvox {

struct OtherPlayer {
    PlayerInfo info;
    std::optional<PlayerPose> pose; // nothing until the first snapshot that has them
    double speed = 0;               // over the ground, in blocks a second
};

class Roster {
public:
    Result<> add(const PlayerInfo& player);
    std::optional<PlayerInfo> remove(PlayerId id);
    void observe(const message::Snapshot& snapshot, TimePoint now);

    // As they were a moment before `now`, far enough back to lie between two snapshots.
    std::vector<OtherPlayer> at(TimePoint now) const;

    // As the newest snapshots have them.
    std::vector<OtherPlayer> latest() const { return at_server_time(Duration::max()); }

private:
    struct Sample {
        Duration server_time{};
        PlayerPose pose;
    };

    struct Track {
        PlayerInfo info;
        std::deque<Sample> samples;

        OtherPlayer at(Duration server_time) const;
    };

    std::vector<OtherPlayer> at_server_time(Duration server_time) const;

    std::map<PlayerId, Track> tracks_;
    std::optional<TimePoint> tick_zero_; // when the server's tick 0 would have arrived here
};

} // namespace farvox
