#include "server/rules/override_rules.hpp"

namespace farvox::server {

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
    player.mode = effect.mode.value_or(world_mode_);
    player.speed = static_cast<float>(effect.speed);
    player.jump = static_cast<float>(effect.jump);
    player.respawn_point = effect.respawn;
    player.may_fight = effect.pvp.value_or(world_pvp_);
}

void OverrideRules::apply_on_joining(Player& player) const {
    apply(player);
    player.told_mode = {player.mode, player.mode == GameMode::creative};
    player.mover.start_with(player.told_mode.abilities());
}

void OverrideRules::tell(Player& player, TimePoint now) {
    apply(player);
    message::Mode mode{player.mode,
                       player.mode == GameMode::creative,
                       player.speed,
                       player.jump,
                       player.told_mode.serial,
                       player.may_fight,
                       std::exchange(player.combat.push, glm::dvec3(0))};
    if (mode == player.told_mode) {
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
    player.mover.announce(mode, now);
    players_.send(player, Channel::world, mode);
}

} // namespace farvox::server
