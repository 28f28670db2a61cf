// Hands changed settings to the parts that keep a copy of one.

#include "server/game/game.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {

void Game::change_settings(GameSettings changed) {
    if (changed.owner && std::ranges::count(changed.admins, *changed.owner) == 0) {
        changed.admins.push_back(*changed.owner);
    }
    const GameSettings before = std::exchange(settings_, std::move(changed));

    if (before.mode != settings_.mode || before.difficulty != settings_.difficulty) {
        announce_rules();
    }
    if (before.weather != settings_.weather || before.day_length_s != settings_.day_length_s) {
        clock_ = day_clock();
        clock_set_at_ = now_;
        clock_.weather = settings_.weather;
        clock_.day_length_s = settings_.day_length_s;
        send_time();
    }
    if (before.slow_mode_s != settings_.slow_mode_s) {
        announce_slow_mode();
    }
    if (before.spawn != settings_.spawn) {
        spawn_.choose(settings_.spawn);
    }
    for (auto& [peer, player] : players_.all()) {
        if (before.max_view > settings_.max_view || before.max_far_detail > settings_.max_far_detail) {
            const ViewSettings view = player.next_view.value_or(streamer_.viewer(peer).settings());
            player.next_view = view.clamped(settings_.max_view, settings_.max_far_detail);
        }
    }
    players_.set_max_players(settings_.max_players);
    recorder_.set_records_players(settings_.records_history);
    toolbox_.set_limits(settings_.tool_quota, settings_.max_view);
    protection_.protect_spawn(spawn_, settings_.spawn_protection);
    moderation_.change_settings(settings_.moderation, settings_.admins);
    static_cast<void>(moderate([](ModerationRecords& /*records*/) { return Result<>(); })); // tells of new roles

    events_.tell(SettingsEvent{before});
}

} // namespace farvox::server
