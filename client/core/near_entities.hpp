// The client's copy of the entities near it, other than players.
#pragma once

#include "client/core/pose_track.hpp"
#include "common/base/result.hpp"
#include "protocol/wire/entity_messages.hpp"

#include <deque>
#include <map>

namespace farvox::client {

struct ShownEntity {
    EntityState state;
    double speed = 0; // over the ground, in blocks a second

    // In seconds, at the time that is shown.
    double action_s = 0;
    std::optional<double> hurt_s;
    std::optional<double> dead_s; // one that has died is shown for a moment longer
};

struct ShownPlayerAction : PlayerAction {
    double seconds = 0; // since it began
};

constexpr Duration corpse_shown_for = std::chrono::milliseconds(1500);

class NearEntities {
public:
    NearEntities(EntityKindsPtr kinds, size_t item_count);

    // After a reload, in which kinds and items keep their numbers. There must be no fewer of either.
    void set_catalogue(EntityKindsPtr kinds, size_t item_count);

    Result<> apply(const message::Entities& changes);
    void apply(const message::EntityMoves& moves);

    // As the server last told them, by rising id.
    std::vector<EntityState> latest() const;
    std::vector<EntityState> drops() const;

    // The first within `distance` along a ray, as they were at that time of the server's. It passes through drops.
    std::optional<EntityId> first_along(const glm::dvec3& origin, const glm::dvec3& direction, double distance,
                                        Duration server_time, EntityId ignored = no_entity) const;

    // As they were at that time of the server's. Reuses the memory of `entities`.
    void read_at(Duration server_time, std::vector<ShownEntity>& entities) const;

    // The last one of each player, for as long as a corpse is shown.
    void read_at(Duration server_time, std::vector<ShownPlayerAction>& actions) const;

private:
    struct Followed {
        EntityState state;
        uint32_t first_tick = 0;
        PoseTrack track;
        std::optional<uint32_t> hurt_at; // the tick
        std::optional<uint32_t> died_at;
    };

    EntityKindsPtr kinds_;
    size_t item_count_;
    std::map<EntityId, Followed> followed_;
    std::deque<Followed> corpses_;                    // the oldest first
    std::map<uint32_t, EntityAction> player_actions_; // by player
};

} // namespace farvox::client
