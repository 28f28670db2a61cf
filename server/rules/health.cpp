#include "server/rules/health.hpp"

#include "common/sim/collision.hpp"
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

struct Injury {
    Harm harm = Harm::none;
    int amount = 0;
};

std::string_view last_words(Harm harm) {
    switch (harm) {
    case Harm::fall:
        return "fell too far";
    case Harm::drowning:
        return "drowned";
    case Harm::burning:
        return "burned";
    case Harm::none:
        break;
    }
    return "died";
}

void breathe(const World& world, Player& player) {
    const StateId at_eye = world.block(block_at(player.mover.body().eye())).value_or(air);
    const int change = world.registry()[at_eye].shape == Shape::liquid ? -1 : recovery_rate;
    player.breath_ticks = std::clamp(player.breath_ticks + change, 0, full_breath * ticks_per_second);
}

Injury lasting_injury(const World& world, const Player& player) {
    int burning = 0;
    Bounds::of_body(player.mover.body().position).for_each_cell([&](BlockPos cell) {
        burning = std::max<int>(burning, world.registry()[world.block(cell).value_or(air)].harm);
    });
    if (burning > 0) {
        return {Harm::burning, std::max(burning / pulses_per_second, 1)};
    }
    return player.breath_ticks == 0 ? Injury{Harm::drowning, drowning_per_second / pulses_per_second} : Injury();
}

Injury next_injury(const World& world, Player& player) {
    const auto fallen = static_cast<int>(std::lround(player.mover.take_fall() - safe_fall_blocks));
    if (fallen > 0) {
        return {Harm::fall, fallen};
    }
    if (player.ticks_until_harm > 0 && --player.ticks_until_harm > 0) {
        return {};
    }
    const Injury injury = lasting_injury(world, player);
    player.ticks_until_harm = injury.amount > 0 ? ticks_per_second / pulses_per_second : 0;
    return injury;
}

void die(const PlayParts& play, Player& player, Harm harm, TimePoint now) {
    for (ItemStack& stack : player.inventory.stacks) {
        play.drops.add(block_at(player.mover.body().position), std::exchange(stack, {}), now + mourned_for);
    }
    player.health = full_health;
    player.breath_ticks = full_breath * ticks_per_second;
    respawn(play, player, now);
    play.players.say("", fmt::format("{} {}", player.info.name, last_words(harm)));
}

} // namespace

void tick_health(const PlayParts& play, Player& player, TimePoint now) {
    const uint8_t breath_before = player.vitals().breath;
    breathe(play.world, player);

    Injury injury = next_injury(play.world, player);
    if (injury.amount > 0 && !play.events.ask(HarmEvent{player, injury.harm, injury.amount})) {
        injury = {};
    }
    const bool dies = injury.amount >= player.health && play.events.ask(DeathEvent{player, injury.harm});
    player.health = static_cast<uint8_t>(std::max(player.health - injury.amount, dies ? 0 : 1));
    if (injury.amount > 0) {
        play.events.tell(HarmEvent{player, injury.harm, injury.amount});
    }
    if (dies) {
        play.events.tell(DeathEvent{player, injury.harm});
        die(play, player, injury.harm, now);
    }

    message::Vitals vitals = player.vitals();
    if (injury.amount > 0 || vitals.breath != breath_before) {
        vitals.harm = injury.harm;
        vitals.died = dies;
        player.must_save = player.must_save || injury.amount > 0;
        play.players.send(player, Channel::world, vitals);
    }
}

} // namespace farvox::server
