// What players say, to everyone and to each other, and how often they may.

#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"
#include "server/game/game.hpp"

#include <chrono>
#include <utility>

namespace farvox::server {

Result<> Game::set_slow_mode(int32_t seconds) {
    FARVOX_TRY(settings_.keep ? settings_.keep("slow_mode", std::to_string(seconds)) : Result<>());
    if (std::exchange(settings_.slow_mode_s, seconds) != seconds) {
        announce_slow_mode();
    }
    return {};
}

void Game::announce_slow_mode() {
    players_.say("", settings_.slow_mode_s == 0
                         ? "Slow mode is off."
                         : fmt::format("Slow mode is on: one line every {} s.", settings_.slow_mode_s));
}

Verdict Game::check_slow_mode(const Player& player) const {
    if (player.role >= Role::moderator || !player.spoke_at) {
        return {};
    }
    const Duration left = *player.spoke_at + std::chrono::seconds(settings_.slow_mode_s) - real_now_;
    if (left <= Duration::zero()) {
        return {};
    }
    return {Outcome::not_allowed, fmt::format("slow mode is on: you may speak again in {} s",
                                              std::chrono::ceil<std::chrono::seconds>(left).count())};
}

void Game::handle(Player& player, const message::Say& say) {
    if (!admit_text(player, Channel::chat, say.id, say.text)) {
        return;
    }
    const std::string text = composed(say.text);
    const ChatEvent event{player, text};
    const Verdict in_turn = check_slow_mode(player);
    if (const Verdict heard = in_turn ? events_.ask(event) : in_turn; !heard) {
        players_.send(player, Channel::chat, message::Answer{say.id, heard.outcome, heard.text});
        return;
    }
    player.spoke_at = real_now_;
    players_.say(player.info.name, text);
    players_.send(player, Channel::chat, message::Answer{say.id});
    events_.tell(event);
}

Verdict Game::contact(Player& player, const Player& to) {
    if (const Result<> heard = moderation_.check_speech(player.key, settings_.wall_clock()); !heard) {
        return {Outcome::not_allowed, heard.error().message};
    }
    if (to.ignores(player)) {
        return {Outcome::not_allowed, fmt::format("{} takes no messages or requests from you", to.info.name)};
    }
    Verdict in_turn = check_slow_mode(player);
    if (in_turn) {
        player.spoke_at = real_now_;
    }
    return in_turn;
}

Verdict Game::whisper(Player& player, const Player& to, std::string_view text) {
    const std::string line = composed(text);
    if (const Result<> valid = check_chat_text(line); !valid) {
        return {Outcome::bad_text, valid.error().message};
    }
    const WhisperEvent event{player, to, line};
    const Verdict reached = contact(player, to);
    Verdict heard = reached ? events_.ask(event) : reached;
    if (heard) {
        // A game of release 1.0 would show it as if everyone had heard.
        players_.send(to, Channel::world,
                      message::Chat{player.info.name, to.shows_forms ? line : "(to you alone) " + line, true});
        events_.tell(event);
    }
    return heard;
}

} // namespace farvox::server
