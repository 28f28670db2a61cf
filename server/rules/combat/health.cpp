#include "server/rules/combat/health.hpp"

#include "common/sim/collision.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/rules/combat/combat_events.hpp"
#include "server/rules/combat/defence.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/rules/items/wearing.hpp"
#include "server/rules/placing/placing_players.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Lava and water hurt in pulses.
constexpr int pulses_per_second = 2;
constexpr int drowning_per_second = 2;

// How many times faster breath comes back than it goes.
constexpr int recovery_rate = 5;

// So that nobody picks the items up before it is clear who died there.
constexpr Duration mourned_for = std::chrono::seconds(1);

constexpr double blocked_knockback_share = 0.5;

// "was shot" reads "were shot" after "You".
std::string in_second_person(std::string_view words) {
    constexpr std::string_view was = "was ";
    return words.starts_with(was) ? "were " + std::string(words.substr(was.size())) : std::string(words);
}

void breathe(const World& world, Player& player) {
    const StateId at_eye = world.block(block_at(player.mover.body().eye())).value_or(air);
    const int change = world.registry()[at_eye].is_wet() ? -1 : recovery_rate;
    player.breath_ticks = std::clamp(player.breath_ticks + change, 0, full_breath * ticks_per_second);
}

Harm lasting_harm(const World& world, const Player& player) {
    if (const Harm burning = harm_of_blocks(world, player.mover.body()); burning.amount > 0) {
        return burning;
    }
    return player.breath_ticks == 0 ? Harm{harm_by_drowning, drowning_per_second / pulses_per_second} : Harm();
}

Harm next_harm(const World& world, Player& player) {
    const auto fallen = static_cast<int>(std::lround(player.mover.take_fall() - safe_fall_blocks));
    if (fallen > 0) {
        return {harm_by_falling, fallen};
    }
    if (player.ticks_until_harm > 0 && --player.ticks_until_harm > 0) {
        return {};
    }
    const Harm harm = lasting_harm(world, player);
    player.ticks_until_harm = harm.amount > 0 ? ticks_per_second / pulses_per_second : 0;
    return harm;
}

// It is noted before any listener runs, since one may remove the attacker.
struct Culprit {
    std::string name;  // of the player, or of the creature's kind
    std::string words; // that follow the cause's in telling of a death
};

Culprit culprit_of(const PlayParts& play, const Harm& harm) {
    if (harm.attacker == nullptr) {
        return {};
    }
    if (const Player* player = player_of(play, *harm.attacker)) {
        return {player->info.name, " at the hands of " + player->info.name};
    }
    const std::string& kind = play.entities.kinds()[harm.attacker->kind].name;
    std::string spoken(without_mod(kind));
    std::ranges::replace(spoken, '_', ' ');
    return {kind, fmt::format(" by {} {}", spoken.find_first_of("aeiou") == 0 ? "an" : "a", spoken)};
}

void spill_belongings(const PlayParts& play, Player& player, TimePoint now) {
    const SpillEvent spill{player};
    if (std::ranges::all_of(player.belongings().stacks, &ItemStack::empty) || !play.events.ask(spill)) {
        return;
    }
    play.events.tell(spill);
    const Cause cause{.player = player.info.name, .indirect = true};
    for (Slot slot = 0; slot < player_slots; ++slot) {
        play.drops.add(block_at(player.entity.body.position), std::exchange(player.slot(slot), {}), cause,
                       now + mourned_for);
    }
}

void die(const PlayParts& play, Player& player, const Harm& harm, TimePoint now) {
    play.events.tell(DeathEvent{player, harm});
    spill_belongings(play, player, now);
    player.combat = {.pending_hits = std::move(player.combat.pending_hits), .deaths = player.combat.deaths + 1};
    player.entity.health = full_health;
    player.breath_ticks = full_breath * ticks_per_second;
    respawn(play, player, now);
}

// A guard may itself kill the player, and then this harm has lost its victim. A follower cannot: it finds them with no
// health if they are dying already, and otherwise nothing is left to do.
HarmResult take_harm(
    const PlayParts& play, Player& player, const Harm& harm, TimePoint now,
    const std::function<void()>& once_certain = [] {}) {
    const Culprit culprit = culprit_of(play, harm);
    const uint32_t deaths = player.combat.deaths;
    if (!play.events.ask(HarmEvent{player, harm}) || player.combat.deaths != deaths) {
        return HarmResult::none;
    }
    const bool may_die = harm.amount >= player.entity.health && play.events.ask(DeathEvent{player, harm});
    if (player.combat.deaths != deaths) {
        return HarmResult::killed;
    }
    const bool dies = may_die && harm.amount >= player.entity.health;
    player.entity.health = static_cast<uint16_t>(std::max(player.entity.health - harm.amount, dies ? 0 : 1));
    player.must_save = true;
    once_certain();
    play.events.tell(HarmEvent{player, harm});
    if (dies) {
        die(play, player, harm, now);
        play.players.say("", fmt::format("{} {}{}", player.info.name, harm.cause.death, culprit.words));
    }

    message::Vitals vitals = player.vitals();
    vitals.harm = harm.cause.name;
    vitals.attacker = culprit.name;
    vitals.died = dies;
    vitals.death_text = dies ? fmt::format("You {}{}", in_second_person(harm.cause.death), culprit.words) : "";
    vitals.origin = harm.origin;
    play.players.send(player, Channel::world, vitals);
    return dies ? HarmResult::killed : HarmResult::hurt;
}

HarmResult take_attack(const PlayParts& play, Player& player, Harm harm, const glm::dvec3& origin, TimePoint now) {
    harm.origin = origin;
    if (const std::optional<Slot> shield = covering_shield(play, player, origin)) {
        push(player, knockback_of(player.entity, origin, harm.knockback) *
                         glm::dvec3(blocked_knockback_share, 0, blocked_knockback_share));
        play.events.tell(ShieldEvent{player, harm, *shield});
        wear_item(play, player, *shield, harm.amount);
        return HarmResult::blocked;
    }
    const int force = harm.amount;
    const SoftenedAttack softened = soften(play, player, force, now);
    harm.amount = softened.amount;
    const auto once_certain = [&] {
        start_grace(player, force, softened, now);
        if (!softened.is_in_grace) {
            push(player, knockback_of(player.entity, origin, harm.knockback));
        }
    };
    const HarmResult result = harm.amount > 0 ? take_harm(play, player, harm, now, once_certain) : HarmResult::none;
    for (Slot slot = first_armour_slot; slot < player_slots && result == HarmResult::hurt; ++slot) {
        wear_item(play, player, slot);
    }
    return result;
}

} // namespace

Harm harm_of_blocks(const World& world, const Body& body) {
    int burning = 0;
    Bounds::of_body(body).for_each_cell(
        [&](BlockPos cell) { burning = std::max<int>(burning, world.state_at(cell).harm); });
    return {harm_by_burning, burning > 0 ? std::max(burning / pulses_per_second, 1) : 0};
}

HarmResult hurt(const PlayParts& play, Player& player, const Harm& harm, TimePoint now) {
    if (harm.amount <= 0 || player.entity.health == 0 || player.mode != GameMode::survival ||
        (harm.attacker != nullptr && !may_attack(play, *harm.attacker, player))) {
        return HarmResult::none;
    }
    const std::optional<glm::dvec3> origin = harm.source();
    return origin ? take_attack(play, player, harm, *origin, now) : take_harm(play, player, harm, now);
}

void tick_health(const PlayParts& play, Player& player, TimePoint now) {
    const uint8_t breath_before = player.vitals().breath;
    breathe(play.world, player);
    if (player.vitals().breath != breath_before) {
        play.players.send(player, Channel::world, player.vitals());
    }
    hurt(play, player, next_harm(play.world, player), now);
}

} // namespace farvox::server
