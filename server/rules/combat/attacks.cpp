#include "server/rules/combat/attacks.hpp"

#include "server/entities/entity_ray.hpp"
#include "server/rules/combat/defence.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/rules/creatures/ownership.hpp"
#include "server/rules/items/wearing.hpp"
#include "server/rules/limits.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// A blow may come this early, as when the one before was delayed on its way. The next is due no sooner for it.
constexpr Duration blow_jitter = std::chrono::milliseconds(100);

// The server's copy of a sprinting attacker is up to three steps behind.
constexpr double reach_slack = 0.35;

constexpr int ticks_per_swing = 5;

// How far in the past a game shows entities, by its own clock.
constexpr Duration shown_late_by = tick_duration * 3;

Weapon weapon_in_hand(const PlayParts& play, const Player& player) {
    return weapon_of(player.held_in_creative != no_item ? ItemStack{player.held_in_creative, 1}
                                                        : player.inventory.stacks[player.held],
                     play.items);
}

bool is_within_strike(const PlayParts& play, const Body& attacker, const Entity& target, double reach) {
    const Bounds one = Bounds::of_body(attacker);
    const Bounds other = Bounds::of_body(target.body);
    const glm::dvec3 gap = glm::max(glm::max(one.min - other.max, other.min - one.max), 0.0);
    return glm::length(gap) <= reach &&
           check_touch(play.entities, play.world, attacker.eye(), target, reach + 2 * limits::entity_size_blocks,
                       Duration::max()) == Outcome::accepted;
}

} // namespace

Verdict check_target(const PlayParts& play, const Player& player, const Entity& target) {
    if (const Player* victim = player_of(play, target)) {
        if (Verdict allowed = check_pvp(play, player, *victim); !allowed) {
            return allowed;
        }
        return victim->mode == GameMode::survival ? Verdict()
                                                  : Verdict(Outcome::not_allowed, "nobody is hurt in creative");
    }
    if (target.id == player.mount) {
        return {Outcome::not_allowed, "you are riding it"};
    }
    if (Verdict permitted = may_handle(play, player, target); !permitted) {
        return permitted;
    }
    return play.events.ask(HitEntityEvent{player, target});
}

Verdict deal_blow(const PlayParts& play, Player& player, Entity& target, Duration seen_at, TimePoint now) {
    const Weapon weapon = weapon_in_hand(play, player);
    const double reach = player.mode == GameMode::creative ? limits::reach_blocks : weapon.reach + reach_slack;
    const Outcome touched = check_touch(play.entities, play.world, player.entity.body.eye(), target, reach, seen_at);
    if (touched != Outcome::accepted) {
        return {touched, touched == Outcome::out_of_reach ? "that is out of reach" : ""};
    }
    if (now + blow_jitter < player.combat.next_blow_at) {
        return Outcome::too_fast;
    }
    if (Verdict allowed = check_target(play, player, target); !allowed) {
        return allowed;
    }
    player.combat.next_blow_at = std::max(player.combat.next_blow_at, now) + from_seconds(weapon.seconds);
    player.combat.swing_ticks = ticks_per_swing;
    player.combat.use.reset();
    if (target.creature) {
        play.events.tell(HitEntityEvent{player, target});
    }
    const HarmResult result = hurt(play, target, {harm_by_blow, weapon.damage, &player.entity, weapon.knockback}, now);
    if (result != HarmResult::none && weapon != Weapon()) {
        wear_item(play, player, player.held);
    }
    return {};
}

Duration lag_of(const PlayParts& play, const Player& player) {
    return std::min(shown_late_by + play.players.round_trip(player), from_seconds(limits::longest_hit_wait_s));
}

void when_seen_by(const PlayParts& play, Player& player, TimePoint now, std::function<void(Player&, TimePoint)> land) {
    if (player.combat.pending_hits.size() < limits::pending_hits) {
        player.combat.pending_hits.push_back({now + lag_of(play, player), std::move(land)});
    } else {
        land(player, now);
    }
}

// A player sees a creature's blow land a round trip and three ticks before the server learns what they did about it.
// So the verdict waits that long, and then sets their newer place and shield against the attacker as it stood.
bool strike(const PlayParts& play, Entity& target, const Attack& attack, double reach,
            const std::function<void(HarmResult)>& done, TimePoint now) {
    const Entity* attacker = play.entities.find(attack.attacker);
    FARVOX_ASSERT(attacker != nullptr && attacker->creature);
    const Body stood = attacker->body;
    Player* victim = player_of(play, target);
    if ((victim != nullptr && victim->mode != GameMode::survival) || !is_within_strike(play, stood, target, reach)) {
        done(HarmResult::none);
        return false;
    }
    if (victim == nullptr) {
        done(hurt(play, target, attack.harm_from(play.entities, stood.centre()), now));
        return true;
    }
    when_seen_by(play, *victim, now, [&play, attack, stood, reach, done](Player& player, TimePoint then) {
        const Harm harm = attack.harm_from(play.entities, stood.centre());
        const bool lands = harm.attacker != nullptr && is_within_strike(play, stood, player.entity, reach);
        done(lands ? hurt(play, player.entity, harm, then) : HarmResult::none);
    });
    return true;
}

// One that lands may add others, which wait for a later tick.
void tick_combat(Player& player, TimePoint now) {
    player.combat.swing_ticks = std::max(player.combat.swing_ticks - 1, 0);
    std::vector<PendingHit>& pending = player.combat.pending_hits;
    while (!pending.empty() && pending.front().due <= now) {
        const PendingHit hit = std::move(pending.front());
        pending.erase(pending.begin());
        hit.land(player, now);
    }
}

} // namespace farvox::server
