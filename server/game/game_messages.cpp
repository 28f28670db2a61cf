// What the game does with each event of the link and each message of a client.

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/map/map_reveal.hpp"
#include "server/game/game.hpp"
#include "server/game/staff_tools.hpp"
#include "server/rules/actions.hpp"
#include "server/rules/items/belongings.hpp"
#include "server/rules/placing/placing_players.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Lines of plain text that fit a message, whatever a command printed.
std::string printable(std::string_view text) {
    constexpr std::string_view cut = "(cut short)";
    std::string lines;
    for (const std::string_view line : split(trim(text), '\n')) {
        const std::string escaped = escape_controls(line);
        if (lines.size() + escaped.size() + cut.size() >= limits::server_text_bytes) {
            return lines += cut;
        }
        lines += escaped + '\n';
    }
    lines.pop_back();
    return lines;
}

// The salt is a secret, and is all that tells two worlds of one seed apart.
uint64_t public_id_of(const WorldOrigin& origin) {
    return hash_with_key(PublicKey{}, origin.stamp_salt);
}

// A client that comes back by itself never takes the place of a player who has joined from elsewhere meanwhile.
std::optional<Refusal> check_arrival(const message::Join& join, const Player* playing) {
    using enum message::Join::Arrival;
    if (join.arrival == chosen || (playing != nullptr ? playing->session == join.session : join.arrival == returning)) {
        return std::nullopt;
    }
    const CloseReason reason = join.arrival == resuming ? CloseReason::connection_lost : CloseReason::replaced;
    return Refusal{reason, std::string(describe(reason))};
}

} // namespace

void Game::handle(const LinkEvent& event) {
    if (event.kind == LinkEvent::Kind::connected) {
        newcomers_[event.peer] = {event.key, real_now_};
        return;
    }
    if (event.kind == LinkEvent::Kind::closed) {
        drop(event.peer, event.reason, event.text);
        return;
    }

    const Result<const ClientMessage*> message = reader_.read(event.bytes);
    if (!message) {
        drop(event.peer, CloseReason::bad_message, message.error().message);
    } else if (Player* player = players_.find(event.peer)) {
        std::visit([&](const auto& body) { handle(*player, body); }, **message);
    } else if (const auto* request = std::get_if<message::Join>(*message)) {
        join(event.peer, *request);
    } else if (!std::holds_alternative<std::monostate>(**message)) {
        drop(event.peer, CloseReason::bad_message, "the first message must be Join");
    }
}

void Game::join(PeerId peer, const message::Join& join) {
    const auto newcomer = newcomers_.extract(peer);
    if (!newcomer) {
        return;
    }
    const PublicKey key = newcomer.mapped().key;
    if (const std::optional<Refusal> refusal = check_join(join, key, parts_.link.address_of(peer).ip)) {
        refuse(peer, *refusal);
        return;
    }
    if (const std::optional<Refusal> refusal = check_up_to_date(settings_.mode, join.is_bot, join.shows_forms)) {
        refuse(peer, *refusal);
        return;
    }
    const std::variant<StoredName, Refusal> verdict = players_.apply_for(join, key);
    if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
        refuse(peer, *refusal);
        return;
    }
    const auto& name = std::get<StoredName>(verdict);
    if (const std::optional<Refusal> refusal = check_arrival(join, players_.find_playing(name.character))) {
        refuse(peer, *refusal);
        return;
    }
    const JoinEvent event{name.name, key, join.is_bot};
    if (const Verdict allowed = events_.ask(event); !allowed) {
        refuse(peer, {CloseReason::not_allowed,
                      allowed.text.empty() ? std::string(describe(CloseReason::not_allowed)) : allowed.text});
        return;
    }
    if (const Player* earlier = players_.find_playing(name.character)) {
        drop(earlier->peer, CloseReason::replaced, std::string(describe(CloseReason::replaced)));
    }
    const Role role = moderation_.role_of(key);
    const auto admitted = players_.admit(join, {peer, name, role}, now_);
    if (const auto* refusal = std::get_if<Refusal>(&admitted)) {
        refuse(peer, *refusal);
        return;
    }

    Player& player = *std::get<Player*>(admitted);
    if (settings_.slow_mode_s > 0) {
        player.spoke_at = real_now_; // so that a new key buys no line
    }
    overrides_.apply_on_joining(player);
    place_on_joining(play_, player, now_);
    const Body& body = player.mover.body();
    // Far columns without their detail are other terrain to a cache.
    players_.send(player, Channel::world,
                  message::Welcome{.player = player.info.id,
                                   .catalogue = catalogue_.for_joining(join),
                                   .terrain = parts_.folder.generator->fingerprint() + (join.takes_runs ? 0 : 1),
                                   .mode = player.mode,
                                   .abilities = player.told_mode.abilities(play_.items),
                                   .is_admin = role == Role::admin,
                                   .max_view = settings_.max_view,
                                   .body = body,
                                   .gaze = player.mover.gaze(),
                                   .assets = streamer_.asset_list(),
                                   .world = public_id_of(parts_.folder.store->origin())});
    players_.send(player, Channel::world, message::Time{day_clock()});
    players_.send(player, Channel::world, rules());
    players_.send(player, Channel::world, player.vitals());
    tell_belongings(play_, player);
    players_.send(player, Channel::world, told_commands_[role]);
    players_.introduce(player);
    if (!settings_.motd.empty()) {
        players_.send(player, Channel::world, message::Chat{"", settings_.motd});
    }

    const BlockPos feet = block_at(body.position);
    world_.request_around(feet, now_);
    entities_.watch(peer, body, join.is_bot, tick_, now_);
    streamer_
        .add(peer, {feet, join.view.clamped(settings_.max_view, settings_.max_far_detail)},
             {join.has_cache, join.takes_runs})
        .follow(feet, player.mover.gaze());
    screens_.join(player);
    events_.tell(event);
}

void Game::refuse(PeerId peer, const Refusal& refusal) {
    log::info("refused {}: {}", to_string(parts_.link.address_of(peer)), refusal.text);
    parts_.link.close(peer, refusal.reason, refusal.text);
}

// Closing a link that is closed does nothing, so this serves whichever side ended it.
void Game::drop(PeerId peer, CloseReason reason, const std::string& text) {
    if (Player* player = players_.find(peer)) {
        log::info("{} left ({}): {}", player->info.name, name_of(reason), text);
        clock_unsaved_ = true;
        events_.tell(LeaveEvent{*player});
        screens_.leave(*player);
    }
    parts_.link.close(peer, reason, text);
    newcomers_.erase(peer);
    streamer_.remove(peer);
    map_stream_.remove(peer);
    tool_channel_.remove(peer);
    translation_channel_.remove(peer);
    entities_.stop_watching(peer);
    players_.remove(peer);
}

void Game::handle(Player& /*player*/, std::monostate /*unknown*/) {}

void Game::handle(Player& player, const message::Join& /*join*/) {
    drop(player.peer, CloseReason::bad_message, "a client may join only once");
}

void Game::handle(Player& player, const message::SetView& set) {
    player.next_view = set.view.clamped(settings_.max_view, settings_.max_far_detail);
}

void Game::handle(Player& player, const message::Inputs& inputs) {
    if (!std::exchange(player.has_welcome, true)) {
        streamer_.viewer(player.peer).open_far_channel();
    }
    player.mover.receive(inputs);
    advance_body(play_, player, now_);
}

void Game::handle(Player& player, const message::Want& want) {
    for (const PieceKey& key : want.pieces) {
        streamer_.viewer(player.peer).owe(key);
    }
}

void Game::handle(Player& player, const message::WantAssets& want) {
    streamer_.viewer(player.peer).want(want.hashes);
}

void Game::handle(Player& player, const message::WantMap& want) {
    map_stream_.want(player.peer, want.columns);
}

bool Game::is_revealed(PeerId peer, ColumnKey key) {
    return screens_.markers.shows_any(*players_.find(peer), [&](const Marker& marker) {
        return MapReveal::around(marker.position, marker.reveal).covers(key);
    });
}

void Game::handle(Player& player, const message::SetOutfit& set) {
    player.next_outfit = set.outfit;
}

void Game::handle(Player& player, const message::StopDigging& stop) {
    cancel_dig(play_, player, stop.dig, now_);
}

void Game::handle(Player& player, Action action) {
    if (!staff_->intercept(player, action)) {
        enqueue_action(play_, player, std::move(action), now_);
    }
}

void Game::handle(Player& player, const message::Command& command) {
    if (!admit_text(player, Channel::world, command.id, command.text)) {
        return;
    }
    const auto reply = [this, peer = player.peer, player_id = player.info.id,
                        id = command.id](const Result<std::string>& result) {
        if (Player* asker = players_.find(peer); asker != nullptr && asker->info.id == player_id) {
            tell_changes(*asker);
            players_.send(*asker, Channel::world,
                          message::Answer{id, result ? Outcome::accepted : Outcome::failed,
                                          printable(result ? *result : result.error().message)});
        }
    };
    if (command_handler_ != nullptr) {
        command_handler_->run_for(describe_player(player), command.text, reply);
    } else {
        reply(fail("this server has no commands"));
    }
}

void Game::handle(Player& player, const message::AnswerForm& answer) {
    const PeerId peer = player.peer;
    const Verdict verdict = answer.form == message::AnswerForm::of_shortcut
                                ? press_shortcut(player, answer.widget)
                                : screens_.forms.take_answer(player, answer, now_);
    if (players_.find(peer) != nullptr) {
        player.must_save = player.must_save || verdict;
        tell_changes(player);
        answer_request(play_, player, answer.id, verdict);
    }
}

Verdict Game::press_shortcut(Player& player, const std::string& name) {
    if (!player.edit_rate.take(now_)) {
        return Outcome::too_fast;
    }
    const HudElement* shown = screens_.hud.find(player, name);
    if (shown == nullptr || shown->area != HudArea::shortcut) {
        return {Outcome::nothing_there, "there is no such shortcut"};
    }
    events_.tell(ShortcutEvent{player, name});
    return {};
}

void Game::handle(Player& player, const message::CloseForm& close) {
    screens_.forms.dismiss(player, close.form);
}

// Ahead of an answer, so that whoever waits for it finds what their request has changed.
void Game::tell_changes(Player& player) {
    overrides_.tell(player, now_);
    screens_.tell(player, now_);
    tell_belongings(play_, player);
}

// Answers the request itself if it may not go on.
bool Game::admit_text(Player& player, Channel channel, RequestId id, const std::string& text) {
    if (!player.chat_rate.take(real_now_) || !moderation_.take_line(player.ip, real_now_)) {
        players_.send(player, channel, message::Answer{id, Outcome::too_fast});
        return false;
    }
    const Result<> valid = check_chat_text(text);
    if (!valid) {
        players_.send(player, channel, message::Answer{id, Outcome::bad_text, valid.error().message});
    }
    return static_cast<bool>(valid);
}

} // namespace farvox::server
