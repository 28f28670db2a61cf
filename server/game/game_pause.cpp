// Pausing a local world. The world's time stands still, so no tick comes due and nothing has to catch up afterwards.
// Connections, streaming, commands and saving go on.

#include "server/game/game.hpp"

namespace farvox::server {

void Game::handle(Player& player, const message::Pause& pause) {
    if (player.key == settings_.owner && !player.info.is_bot) {
        wants_pause_ = pause.paused ? std::optional(player.info.id) : std::nullopt;
    }
}

void Game::follow_pause() {
    Player* const alone = players_.all().size() == 1 ? &players_.all().begin()->second : nullptr;
    const bool paused = alone != nullptr && alone->info.id == wants_pause_;
    const bool changes = paused != world_time_.is_paused();
    if (changes) {
        world_time_.set_paused(paused, real_now_);
        send_time();
    }
    if (!paused) {
        return;
    }

    // What a tick would have done.
    if (alone->next_view) {
        streamer_.viewer(alone->peer).set_settings(*std::exchange(alone->next_view, std::nullopt));
    }
    if (changes || clock_unsaved_ || world_.has_uncommitted()) {
        commit(true);
    }
    turn_away_slow_newcomers();
}

} // namespace farvox::server
