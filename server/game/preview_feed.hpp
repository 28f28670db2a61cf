// Shows a member of staff, in the world, the cells of their last preview or search: the nearest ones as they move
// about, and a marker for each cluster.
#pragma once

#include "server/editing/change_sample.hpp"
#include "server/forms/player_screens.hpp"

namespace farvox::server {

class PreviewFeed {
public:
    PreviewFeed(Players& players, PlayerScreens& screens) : players_(players), screens_(screens) {}

    // In place of the last one. An empty sample ends it, and so does time.
    void show(const Player& player, const std::string& title, ChangeSample sample, TimePoint now);
    void hide(const Player& player);

    // Outlines one more cell, or none.
    void point_at(const Player& player, std::optional<BlockPos> pos);

    void tick(TimePoint now);
    void leave(const Player& player) { viewers_.erase(player.peer); }

private:
    struct Viewer {
        ChangeSample sample;
        std::optional<TimePoint> until;
        std::optional<BlockPos> pointed_at;
        std::optional<BlockPos> sent_from; // while the client lacks a part of the sample
    };

    void send(const Player& player, Viewer& viewer);
    void mark_clusters(const Player& player, const ChangeSample& sample);

    Players& players_;
    PlayerScreens& screens_;
    std::map<PeerId, Viewer> viewers_;
};

} // namespace farvox::server
