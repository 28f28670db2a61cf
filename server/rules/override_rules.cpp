#include "server/rules/override_rules.hpp"

namespace farvox::server {
namespace {

// The one that goes furthest of those that they carry. In creative the server knows only what is in the hand.
ItemId best_glider(const Player& player, const ItemBook& items) {
    ItemId best = no_item;
    float best_ratio = 0;
    const auto consider = [&](ItemId item) {
        if (const std::optional<Glider>& glider = items[item].glider; glider && glider->ratio > best_ratio) {
            best = item;
            best_ratio = glider->ratio;
        }
    };
    for (const ItemStack& stack : player.inventory.stacks) {
        consider(stack.item);
    }
    if (player.mode == GameMode::creative) {
        consider(player.held_in_creative);
        consider(player.entity.body.gliding ? player.told_mode.glider : no_item);
    }
    return best;
}

} // namespace

void OverrideRules::forget_unkept(std::string_view mod) {
    for (auto& [peer, player] : players_.all()) {
        player.overrides.forget_unkept(mod);
    }
}

void OverrideRules::set(Player& player, std::string_view mod, Overrides::Setting setting,
                        std::optional<Overrides::Value> value, bool is_kept) {
    player.overrides.set(mod, setting, value, is_kept);
    player.must_save = player.must_save || is_kept;
    apply(player);
}

void OverrideRules::apply(Player& player) const {
    const Overrides::Effect effect = player.overrides.effect(is_running);
    player.mode = player.is_spectating ? GameMode::creative : effect.mode.value_or(world_mode_);
    player.speed = static_cast<float>(effect.speed);
    player.jump = static_cast<float>(effect.jump);
    player.respawn_point = effect.respawn;
    player.may_fight = player.region_fighting.value_or(effect.pvp.value_or(world_pvp_));
}

void OverrideRules::apply_on_joining(Player& player) const {
    apply(player);
    player.told_mode = {player.mode, player.mode == GameMode::creative};
    Abilities abilities = player.told_mode.abilities(players_.items());
    abilities.glider = players_.items()[best_glider(player, players_.items())].glider; // the first tell() names it
    abilities.passes_blocks = player.is_spectating;
    player.mover.start_with(abilities);
}

void OverrideRules::tell(Player& player, TimePoint now) {
    apply(player);
    message::Mode mode{player.mode,
                       player.mode == GameMode::creative,
                       player.speed,
                       player.jump,
                       player.told_mode.serial,
                       player.may_fight,
                       std::exchange(player.combat.push, glm::dvec3(0)),
                       best_glider(player, players_.items()),
                       player.is_spectating,
                       player.is_inspecting || player.is_spectating};
    const std::optional<Glider>& glider = players_.items()[mode.glider].glider;
    if (mode == player.told_mode && glider == player.told_glider) {
        return;
    }
    if (mode.mode != player.told_mode.mode) {
        player.held_in_creative = no_item;
        player.breath_ticks = full_breath * ticks_per_second;
        player.mover.forgive_fall();
    }
    mode.serial = (mode.serial + 1) % mode_serials;
    player.told_mode = mode;
    player.told_mode.push = glm::dvec3(0);
    player.told_glider = glider;
    player.mover.announce(mode, mode.abilities(players_.items()), now);
    players_.send(player, Channel::world, mode);
}

} // namespace farvox::server
