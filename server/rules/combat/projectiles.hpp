// Arrows and all else that is shot or thrown: their flight, what they hit, and the item that they may carry.
#pragma once

#include "server/rules/combat/attacks.hpp"

namespace farvox::server {

// In place of a mod's name, so that shots have a creature budget of their own and are known again after a restart.
constexpr std::string_view shot_maker = "(shot)";

struct NewShot {
    KindId kind = 0;
    glm::dvec3 from{0};
    glm::dvec3 velocity{0};
    double gravity = shot_gravity;
    Attack attack;
    ItemStack carried; // real items, which it leaves as a drop
    Cause cause;
};

// A shot is an entity, saved with its items like any other, while its flight is known only here. One that is loaded
// without a flight becomes a drop, so no crash or unloading loses what it carries.
class Projectiles {
public:
    // Fails, in words for a modder, if there are too many.
    Result<Entity*> shoot(const PlayParts& play, NewShot shot, TimePoint now);

    // Once a tick, before clients are told of entities.
    void tick(const PlayParts& play, TimePoint now);

private:
    struct Flight {
        Attack attack;
        double gravity = 0;
        bool is_a_players = false;
        Duration rewind{}; // by which its shooter's picture lagged
        TimePoint ends_at;
        std::optional<BlockPos> stuck_in;
    };

    // Each tells whether the shot goes on.
    static bool fly(const PlayParts& play, Entity& shot, Flight& flight, TimePoint now);
    static bool stays_stuck(const PlayParts& play, const Entity& shot, BlockPos cell);

    static bool may_hit(const PlayParts& play, const Flight& flight, const Entity& target);
    void end_those_without_flight(const PlayParts& play);

    std::map<EntityId, Flight> flights_;
};

} // namespace farvox::server
