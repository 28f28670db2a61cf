// The world's mode, difficulty and weather, which an admin may change while it runs.

#include "server/game/game.hpp"

#include <utility>

namespace farvox::server {

// Inventories are left alone: creative neither shows nor spends one, so it is all there again in survival.
Result<> Game::set_mode(GameMode mode) {
    FARVOX_TRY(settings_.keep ? settings_.keep("mode", name_of(mode)) : Result<>());
    if (std::exchange(settings_.mode, mode) != mode) {
        announce_rules();
    }
    return {};
}

// The world has it too, so that a backup does.
Result<> Game::set_difficulty(Difficulty difficulty) {
    FARVOX_TRY(settings_.keep ? settings_.keep("difficulty", name_of(difficulty)) : Result<>());
    if (std::exchange(settings_.difficulty, difficulty) != difficulty) {
        announce_rules();
    }
    return parts_.folder.store->save_difficulty(name_of(difficulty));
}

Result<> Game::set_weather(WeatherSetting weather) {
    const std::string_view name = weather_setting_names[static_cast<size_t>(weather)];
    FARVOX_TRY(settings_.keep ? settings_.keep("weather", name) : Result<>());
    settings_.weather = clock_.weather = weather;
    send_time();
    return {};
}

void Game::announce_rules() {
    for (auto& [peer, player] : players_.all()) {
        overrides_.tell(player, now_);
        players_.send(player, Channel::world, rules());
    }
    events_.tell(WorldRulesEvent{rules()});
}

// Release 1.0 asks for no forms. Its game draws no creature either, while a bot has no need to.
std::optional<Refusal> Game::check_up_to_date(GameMode mode, bool is_bot, bool shows_forms) const {
    if (is_bot || shows_forms || mode != GameMode::survival || settings_.difficulty == Difficulty::peaceful) {
        return std::nullopt;
    }
    return Refusal{CloseReason::wrong_version,
                   "This world has hostile creatures, which your version of Farvox cannot show. Update the game to "
                   "play here."};
}

// A mod may put a player into survival at any time.
void Game::turn_away_outdated_games() {
    std::vector<std::pair<PeerId, Refusal>> outdated;
    for (const auto& [peer, player] : players_.all()) {
        if (std::optional<Refusal> refusal = check_up_to_date(player.mode, player.info.is_bot, player.shows_forms)) {
            outdated.emplace_back(peer, std::move(*refusal));
        }
    }
    for (const auto& [peer, refusal] : outdated) {
        drop(peer, refusal.reason, refusal.text);
    }
}

} // namespace farvox::server
