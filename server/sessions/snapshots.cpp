#include "server/sessions/snapshots.hpp"

#include "protocol/net/turns.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int near_shift = 7;
constexpr double near_blocks = 1 << near_shift;

constexpr size_t nearest_count = 12;
constexpr size_t distant_count = 2;
constexpr size_t others_count = limits::players_per_snapshot - 1; // the receiver is one of them
constexpr size_t nearby_count = others_count - nearest_count - distant_count;

void add_once(std::vector<PlayerPose>& shown, const PlayerPose& pose) {
    if (std::ranges::count(shown, pose.id, &PlayerPose::id) == 0) {
        shown.push_back(pose);
    }
}

} // namespace

void Snapshots::send(Players& players, uint32_t tick) {
    everyone_.clear();
    for (const auto& [peer, player] : players.all()) {
        if (!player.is_spectating) {
            everyone_.push_back(player.pose());
        }
    }
    grid_.clear();
    for (const PlayerPose& pose : everyone_) {
        grid_.push_back({square_of(pose), &pose});
    }
    std::sort(grid_.begin(), grid_.end());

    auto& snapshot = std::get<message::Snapshot>(message_);
    snapshot.tick = tick;
    snapshot.players.reserve(limits::players_per_snapshot);
    near_.reserve(everyone_.capacity());
    const bool is_crowd = everyone_.size() > limits::players_per_snapshot;
    for (const auto& [peer, player] : players.all()) {
        if (player.info.is_bot && !is_bots_turn(peer, tick)) {
            continue;
        }

        snapshot.players.clear();
        snapshot.is_complete = false;
        // In a crowd, only every other of a bot's snapshots has the other players.
        const uint32_t spacing = player.info.is_bot ? ticks_per_bots_turn * (is_crowd ? 2 : 1) : 1;
        if ((tick + peer) % spacing == 0) {
            const bool has_all_near = choose_near(player.pose(), tick / spacing, snapshot.players);
            if (player.mode == GameMode::creative || player.role >= Role::moderator) {
                choose_distant(player.info.id, tick / spacing, snapshot.players);
            } else {
                snapshot.is_complete = has_all_near;
            }
        }
        snapshot.next_input = player.mover.next_input();
        snapshot.teleports = player.mover.teleports();
        snapshot.body = player.mover.body();
        players.send(player, Channel::motion, message_);
    }
}

// Squares are as wide as `near_blocks`.
Snapshots::Square Snapshots::square_of(const PlayerPose& pose) {
    const BlockPos feet = block_at(pose.position);
    return {feet.x >> near_shift, feet.z >> near_shift};
}

void Snapshots::find_near(const PlayerPose& self) {
    near_.clear();
    const auto [x, z] = square_of(self);
    for (int32_t row = x - 1; row <= x + 1; ++row) {
        for (auto other = std::ranges::lower_bound(grid_, Square{row, z - 1}, {}, &Placed::square);
             other != grid_.end() && other->square <= Square{row, z + 1}; ++other) {
            const glm::dvec3 apart = other->pose->position - self.position;
            if (other->pose->id != self.id && glm::dot(apart, apart) <= near_blocks * near_blocks) {
                near_.push_back({glm::dot(apart, apart), other->pose});
            }
        }
    }
}

// Tells whether all of them fitted.
bool Snapshots::choose_near(const PlayerPose& self, size_t turn, std::vector<PlayerPose>& shown) {
    find_near(self);
    const bool all_fit = near_.size() <= nearest_count + nearby_count;
    if (!all_fit) {
        for (size_t n = 0; n < nearby_count; ++n) {
            shown.push_back(*near_[(turn * nearby_count + n) % near_.size()].pose);
        }
        std::ranges::nth_element(near_, near_.begin() + nearest_count, {}, &Neighbour::distance_squared);
        near_.resize(nearest_count);
    }
    for (const Neighbour& neighbour : near_) {
        add_once(shown, *neighbour.pose);
    }
    return all_fit;
}

void Snapshots::choose_distant(PlayerId self, size_t turn, std::vector<PlayerPose>& shown) const {
    for (size_t n = 0; n < distant_count && !everyone_.empty(); ++n) {
        if (const PlayerPose& pose = everyone_[(turn * distant_count + n) % everyone_.size()]; pose.id != self) {
            add_once(shown, pose);
        }
    }
}

} // namespace farvox::server
