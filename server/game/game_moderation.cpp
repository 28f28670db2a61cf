// Where the game applies the rules of moderation to its players.

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/land/land.hpp"
#include "server/moderation/voucher.hpp"

#include <algorithm>

namespace farvox::server {

std::optional<Refusal> Game::check_join(const message::Join& join, const PublicKey& key, const Ip& ip) {
    const Player* replaced = players_.find(join.name);
    const auto is_other_bot = [&](const auto& entry) { return entry.second.info.is_bot && &entry.second != replaced; };
    const auto bots = static_cast<size_t>(std::ranges::count_if(players_.all(), is_other_bot));
    const Result<> vouched = check_voucher(join.voucher, {key, identity().public_key()},
                                           moderation_.settings().trusted_servers, settings_.wall_clock());
    if (!vouched && !join.voucher.empty() && !moderation_.settings().password.empty()) {
        log::info("{} came through a gate and needs the password: {}", format_key(key), vouched.error().message);
    }
    return moderation_.check_join(
        {join.name, key, ip, join.password, join.is_bot, bots, join.token, static_cast<bool>(vouched)}, real_now_,
        date());
}

void Game::handle(Player& player, const message::Share& share) {
    if (player.key == settings_.owner && !player.info.is_bot && follow_share_) {
        follow_share_(share);
    }
}

void Game::tell_owner(const message::Sharing& sharing) {
    for (auto& [peer, player] : players_.all()) {
        if (player.key == settings_.owner && !player.info.is_bot) {
            players_.send(player, Channel::world, sharing);
        }
    }
}

Result<> Game::moderate(const std::function<Result<>(ModerationRecords&)>& edit) {
    const UnixTime today = date();
    next_commit_.moderation = FARVOX_TRY(moderation_.change(today, edit));
    land_->follow_moderation();
    protect_from_nature();
    tell_commands(); // Regions are among their choices.

    std::vector<std::pair<PeerId, Refusal>> banned;
    for (auto& [peer, player] : players_.all()) {
        if (const Role role = moderation_.role_of(player.key); std::exchange(player.role, role) != role) {
            players_.send(player, Channel::world, message::Rights{role == Role::admin});
            players_.send(player, Channel::world, told_commands_[role]);
            players_.send(player, Channel::world,
                          message::Chat{"", fmt::format("Your role is now {}.", name_of(role))});
        }
        if (std::optional<Refusal> ban = moderation_.check_ban(player.key, player.ip, today)) {
            banned.emplace_back(peer, std::move(*ban));
        }
    }
    for (const auto& [peer, ban] : banned) {
        drop(peer, ban.reason, ban.text);
    }
    return {};
}

Result<> Game::kick(std::string_view name, const std::string& text) {
    const Player* player = players_.find(name);
    if (player == nullptr) {
        return fail("nobody named '{}' is on the server", escape_controls(name));
    }
    drop(player->peer, CloseReason::kicked, text);
    return {};
}

Result<> Game::rebind(std::string_view name, const PublicKey& key) {
    const std::string character = FARVOX_TRY(players_.character_of(name));
    if (const Player* player = players_.find_playing(character)) {
        drop(player->peer, CloseReason::kicked, "An admin gave your name to another key.");
    }
    return players_.rebind(name, key);
}

} // namespace farvox::server
