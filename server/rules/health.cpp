#include "server/rules/health.hpp"

#include "common/sim/collision.hpp"
#include "server/rules/creature_rules.hpp"
#include "server/rules/placing_players.hpp"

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

std::string name_of(const PlayParts& play, const Entity& attacker) {
    const Player* player = player_of(play, attacker);
    return player != nullptr ? player->info.name : play.entities.kinds()[attacker.kind].name;
}

void die(const PlayParts& play, Player& player, TimePoint now) {
    const Cause cause{.player = player.info.name, .indirect = true};
    for (ItemStack& stack : player.inventory.stacks) {
        play.drops.add(block_at(player.entity.body.position), std::exchange(stack, {}), cause, now + mourned_for);
    }
    player.entity.health = full_health;
    player.breath_ticks = full_breath * ticks_per_second;
    respawn(play, player, now);
}

} // namespace

Harm harm_of_blocks(const World& world, const Body& body) {
    int burning = 0;
    Bounds::of_body(body).for_each_cell([&](BlockPos cell) {
        burning = std::max<int>(burning, world.registry()[world.block(cell).value_or(air)].harm);
    });
    return {harm_by_burning, burning > 0 ? std::max(burning / pulses_per_second, 1) : 0};
}

void hurt(const PlayParts& play, Player& player, const Harm& harm, TimePoint now) {
    if (harm.amount <= 0 || !play.events.ask(HarmEvent{player, harm})) {
        return;
    }
    const std::string attacker = harm.attacker != nullptr ? name_of(play, *harm.attacker) : "";
    const bool dies = harm.amount >= player.entity.health && play.events.ask(DeathEvent{player, harm});
    player.entity.health = static_cast<uint16_t>(std::max(player.entity.health - harm.amount, dies ? 0 : 1));
    player.must_save = true;
    play.events.tell(HarmEvent{player, harm});
    if (dies) {
        play.events.tell(DeathEvent{player, harm});
        die(play, player, now);
        play.players.say("", describe_death(player.info.name, harm.cause, attacker));
    }

    message::Vitals vitals = player.vitals();
    vitals.harm = harm.cause.name;
    vitals.attacker = attacker;
    vitals.died = dies;
    vitals.death_text = dies ? describe_death("You", harm.cause, attacker) : "";
    play.players.send(player, Channel::world, vitals);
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
