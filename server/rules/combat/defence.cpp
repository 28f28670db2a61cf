#include "server/rules/combat/defence.hpp"

#include "common/sim/movement/push.hpp"
#include "server/rules/combat/combat_events.hpp"
#include "server/rules/creatures/creature_rules.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// Longer than a knock-back keeps the feet off the ground, and shorter than a bare hand takes between blows.
constexpr Duration grace_after_attack = std::chrono::milliseconds(450);

// The cosine of 75 degrees, which a shield covers to either side.
constexpr double shield_cover = 0.26;

constexpr double knockback_lift_share = 0.7;
constexpr double most_knockback_lift = 5;

// Of length 1. Where the two stand in one spot, the attack counts as coming from ahead.
glm::dvec3 level_way_to(const Entity& victim, const glm::dvec3& origin) {
    const glm::dvec3 way = (origin - victim.body.position) * glm::dvec3(1, 0, 1);
    return glm::length(way) > victim.body.shape.half_width / 2 ? glm::normalize(way)
                                                               : Gaze{victim.gaze.yaw, 0}.direction();
}

} // namespace

Verdict check_pvp(const PlayParts& play, const Player& attacker, const Player& victim) {
    if (!attacker.may_fight || !victim.may_fight) {
        return {Outcome::not_allowed, "players cannot hurt each other here"};
    }
    return play.events.ask(PvpEvent{attacker, victim});
}

bool may_attack(const PlayParts& play, const Entity& attacker, const Player& victim) {
    const bool is_owned = attacker.creature && !attacker.creature->owner.name.empty();
    const Player* player =
        is_owned ? play.players.find_playing(attacker.creature->owner.character) : player_of(play, attacker);
    return player != nullptr ? player == &victim || check_pvp(play, *player, victim) : !is_owned;
}

std::optional<Slot> covering_shield(const PlayParts& play, const Player& player, const glm::dvec3& origin) {
    const std::optional<ItemInUse>& use = player.combat.use;
    if (!use || player.combat.swing_ticks > 0 || !is_sound_shield(player.inventory.stacks[use->slot], play.items)) {
        return std::nullopt;
    }
    const double facing = glm::dot(level_way_to(player.entity, origin), Gaze{player.entity.gaze.yaw, 0}.direction());
    return facing >= shield_cover ? std::optional(use->slot) : std::nullopt;
}

// Armour's share of a light attack is less than a point, so the fractions are carried over. A point always gets
// through.
SoftenedAttack soften(const PlayParts& play, const Player& player, int amount, TimePoint now) {
    const CombatState& combat = player.combat;
    const bool is_in_grace = now < combat.grace_until;
    const int felt = amount - (is_in_grace ? combat.grace_covers : 0);
    if (felt <= 0) {
        return {};
    }
    const double earned =
        combat.armour_credit + felt * armour_points(player.armour, play.items) * share_per_armour_point;
    const int absorbed = std::min(static_cast<int>(earned), felt - 1);
    return {felt - absorbed, is_in_grace, earned - std::floor(earned)};
}

void start_grace(Player& player, int amount, const SoftenedAttack& softened, TimePoint now) {
    player.combat.grace_covers = amount;
    player.combat.armour_credit = softened.armour_credit;
    if (!softened.is_in_grace) {
        player.combat.grace_until = now + grace_after_attack;
    }
}

glm::dvec3 knockback_of(const Entity& victim, const glm::dvec3& origin, double speed) {
    const double lift = victim.body.on_ground ? std::min(speed * knockback_lift_share, most_knockback_lift) : 0;
    return level_way_to(victim, origin) * -speed + glm::dvec3(0, lift, 0);
}

void push(Player& player, const glm::dvec3& velocity) {
    player.combat.push = glm::clamp(player.combat.push + velocity, -limits::push_speed, limits::push_speed);
}

} // namespace farvox::server
