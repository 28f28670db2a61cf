#include "server/players/snapshots.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

constexpr double near_blocks = 128;
constexpr size_t players_in_turn = 4;

} // namespace

void send_snapshots(Players& players, uint32_t tick) {
    // Sorted along X, those who may be near someone are one range.
    std::vector<PlayerPose> poses;
    poses.reserve(players.all().size());
    for (const auto& [peer, player] : players.all()) {
        poses.push_back(player.pose());
    }
    const std::vector<PlayerPose> in_turn = poses;
    const auto x_of = [](const PlayerPose& pose) { return pose.position.x; };
    std::ranges::sort(poses, {}, x_of);

    message::Snapshot snapshot{.tick = tick};
    for (const auto& [peer, player] : players.all()) {
        const glm::dvec3 here = player.mover.body().position;
        const auto distance_of = [&](const PlayerPose& pose) { return glm::distance(pose.position, here); };

        std::vector<PlayerPose>& shown = snapshot.players;
        shown.clear();
        for (auto pose = std::ranges::lower_bound(poses, here.x - near_blocks, {}, x_of);
             pose != poses.end() && pose->position.x <= here.x + near_blocks; ++pose) {
            if (pose->id != player.info.id && distance_of(*pose) <= near_blocks) {
                shown.push_back(*pose);
            }
        }
        if (constexpr size_t room = limits::players_per_snapshot - players_in_turn; shown.size() > room) {
            std::ranges::nth_element(shown, shown.begin() + room, {}, distance_of);
            shown.resize(room);
        }
        for (size_t n = 0; n < std::min(players_in_turn, in_turn.size()); ++n) {
            const PlayerPose& pose = in_turn[(tick * players_in_turn + n) % in_turn.size()];
            if (pose.id != player.info.id && std::ranges::count(shown, pose.id, &PlayerPose::id) == 0) {
                shown.push_back(pose);
            }
        }

        snapshot.next_input = player.mover.next_input();
        snapshot.body = player.mover.body();
        players.send(player, Channel::motion, snapshot);
    }
}

} // namespace farvox
