#include "server/players/snapshots.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

constexpr int near_shift = 7;
constexpr double near_blocks = 1 << near_shift;

constexpr size_t nearest_count = 12;
constexpr size_t distant_count = 2;
constexpr size_t nearby_count = limits::players_per_snapshot - nearest_count - distant_count;

// Nobody watches through a bot's eyes. In a crowd, only every other of its snapshots has the other players.
constexpr uint32_t ticks_per_bot_snapshot = 2;

struct Neighbour {
    double distance_squared = 0;
    const PlayerPose* pose = nullptr;
};

// Poses sorted into squares as wide as `near_blocks`.
class Grid {
public:
    explicit Grid(std::vector<PlayerPose> poses) : poses_(std::move(poses)) {
        std::ranges::stable_sort(poses_, {}, square_of);
    }

    void find_near(const PlayerPose& self, std::vector<Neighbour>& found) const {
        found.clear();
        const auto [x, z] = square_of(self);
        for (int32_t row = x - 1; row <= x + 1; ++row) {
            for (auto pose = std::ranges::lower_bound(poses_, Square{row, z - 1}, {}, square_of);
                 pose != poses_.end() && square_of(*pose) <= Square{row, z + 1}; ++pose) {
                const glm::dvec3 apart = pose->position - self.position;
                if (pose->id != self.id && glm::dot(apart, apart) <= near_blocks * near_blocks) {
                    found.push_back({glm::dot(apart, apart), &*pose});
                }
            }
        }
    }

private:
    using Square = std::pair<int32_t, int32_t>;

    static Square square_of(const PlayerPose& pose) {
        const BlockPos feet = block_at(pose.position);
        return {feet.x >> near_shift, feet.z >> near_shift};
    }

    std::vector<PlayerPose> poses_;
};

void add_once(std::vector<PlayerPose>& shown, const PlayerPose& pose) {
    if (std::ranges::count(shown, pose.id, &PlayerPose::id) == 0) {
        shown.push_back(pose);
    }
}

// `near` is in an order that holds from one turn to the next, and is reordered here.
void add_near(std::vector<PlayerPose>& shown, std::vector<Neighbour>& near, size_t turn) {
    if (near.size() > nearest_count + nearby_count) {
        for (size_t n = 0; n < nearby_count; ++n) {
            shown.push_back(*near[(turn * nearby_count + n) % near.size()].pose);
        }
        std::ranges::nth_element(near, near.begin() + nearest_count, {}, &Neighbour::distance_squared);
        near.resize(nearest_count);
    }
    for (const Neighbour& neighbour : near) {
        add_once(shown, *neighbour.pose);
    }
}

} // namespace

void send_snapshots(Players& players, uint32_t tick) {
    std::vector<PlayerPose> everyone;
    everyone.reserve(players.all().size());
    for (const auto& [peer, player] : players.all()) {
        everyone.push_back(player.pose());
    }
    const Grid grid(everyone);

    std::vector<Neighbour> near;
    ServerMessage message = message::Snapshot{.tick = tick};
    auto& snapshot = std::get<message::Snapshot>(message);
    for (const auto& [peer, player] : players.all()) {
        const uint32_t interval = player.info.is_bot ? ticks_per_bot_snapshot : 1;
        if ((tick + player.info.id) % interval != 0) {
            continue;
        }

        const uint32_t spacing =
            player.info.is_bot && everyone.size() > limits::players_per_snapshot ? 2 * interval : interval;
        const bool with_others = (tick + player.info.id) % spacing == 0;
        const size_t turn = tick / spacing;
        snapshot.players.clear();
        if (with_others) {
            grid.find_near(player.pose(), near);
            add_near(snapshot.players, near, turn);
        }
        for (size_t n = 0; with_others && n < distant_count; ++n) {
            if (const PlayerPose& pose = everyone[(turn * distant_count + n) % everyone.size()];
                pose.id != player.info.id) {
                add_once(snapshot.players, pose);
            }
        }

        snapshot.next_input = player.mover.next_input();
        snapshot.body = player.mover.body();
        players.send(player, Channel::motion, message);
    }
}

} // namespace farvox
