// Blows: a player's, judged by what the attacker saw, and a creature's, judged by what its victim saw.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

constexpr HarmCause harm_by_blow{"blow", "was struck down"};

// Harm that may be done later, and so owns its words and names its attacker by id.
struct Attack {
    std::string cause;
    std::string death;
    int damage = 0;
    double knockback = 0;
    EntityId attacker = no_entity;

    // The attacker may be gone.
    Harm harm_from(const Entities& entities, const glm::dvec3& origin) const {
        return {{cause, death}, damage, entities.find(attacker), knockback, origin};
    }
};

// Whether the player may hurt that creature or player at all, by any means. Its guards may remove the target.
Verdict check_target(const PlayParts& play, const Player& player, const Entity& target);

// A player's blow, with what they hold. `seen_at` is the moment that their client showed.
Verdict deal_blow(const PlayParts& play, Player& player, Entity& target, Duration seen_at, TimePoint now);

// How old the picture is that a player's request answers, up to a limit.
Duration lag_of(const PlayParts& play, const Player& player);

// Runs `land` once whatever the player did before seeing this moment has reached the server, unless they leave first.
void when_seen_by(const PlayParts& play, Player& player, TimePoint now, std::function<void(Player&, TimePoint)> land);

// A creature's blow. Tells whether the target is within `reach` of its body, and in its sight. A player is hit only if
// that still holds when they have seen it. `done` is called once, unless they leave, and perhaps at once.
bool strike(const PlayParts& play, Entity& target, const Attack& attack, double reach,
            const std::function<void(HarmResult)>& done, TimePoint now);

// Once a tick, after the player's moves and requests.
void tick_combat(Player& player, TimePoint now);

} // namespace farvox::server
