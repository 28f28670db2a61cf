// What the game offers to commands.

#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/rules/items/belongings.hpp"

namespace farvox::server {

void Game::set_command_handler(CommandHandler* handler) {
    command_handler_ = handler;
    tell_commands();
}

void Game::tell_commands() {
    if (command_handler_ == nullptr) {
        return;
    }
    for (const Role role : {Role::visitor, Role::builder, Role::moderator, Role::admin}) {
        message::Commands list{command_handler_->syntax_for(role)};
        if (list.commands == told_commands_[role].commands) {
            continue;
        }
        for (const auto& [peer, player] : players_.all()) {
            if (player.role == role) {
                players_.send(player, Channel::world, list);
            }
        }
        told_commands_[role] = std::move(list);
    }
}

Result<StateId> Game::get_block(BlockPos pos) {
    FARVOX_TRY(check_in_world(pos));
    FARVOX_TRY(world_.load_now(chunk_of(pos), now_));
    if (world_.check_writable(chunk_of(pos)) == Outcome::damaged) {
        return fail("{}", describe(Outcome::damaged));
    }
    return world_.block(pos).value_or(air);
}

Result<> Game::set_block(BlockPos pos, StateId state, TaskRequest request) {
    FARVOX_TRY(editor_.set_block(std::move(request), pos, state));
    return {};
}

Result<std::string> Game::get_sign(BlockPos pos) {
    const StateId state = FARVOX_TRY(get_block(pos));
    if (!registry()[state].holds_text) {
        return fail("the block at {} {} {} is {}, not a sign", pos.x, pos.y, pos.z, registry()[state].name);
    }
    return std::string(field_of(world_.data(pos), text_field));
}

Result<> Game::set_sign(BlockPos pos, const std::string& text, TaskRequest request) {
    FARVOX_TRY(check_sign_text(text));
    FARVOX_TRY(get_sign(pos));
    return editor_.set_data(std::move(request), pos, with_field(world_.data(pos), text_field, text));
}

OnlinePlayer Game::describe_player(const Player& player) {
    return {player.info.name,    player.key, player.role, player.info.is_bot, player.ip, player.mover.body().position,
            player.is_spectating};
}

std::vector<OnlinePlayer> Game::online() const {
    std::vector<OnlinePlayer> all;
    for (const auto& [peer, player] : players_.all()) {
        all.push_back(describe_player(player));
    }
    return all;
}

Result<> Game::teleport(std::string_view name, BlockPos feet) {
    Player* player = players_.find(name);
    if (player == nullptr) {
        return fail("nobody named '{}' is on the server", escape_controls(name));
    }
    FARVOX_TRY(check_in_world(feet));
    if (const Verdict allowed = events_.ask(EnterEvent{*player, feet}); !allowed) {
        return fail(ErrorCode::not_allowed, "{}", allowed.text);
    }
    player->mover.teleport(feet_in(feet));
    player->must_save = true;
    world_.request_around(feet, now_);
    streamer_.viewer(player->peer).follow(feet, player->mover.gaze());
    return {};
}

Result<> Game::give(std::string_view name, std::string_view item, uint16_t count) {
    Player* player = players_.find(name);
    if (player == nullptr) {
        return fail("nobody named '{}' is on the server", escape_controls(name));
    }
    const ItemStack stack = FARVOX_TRY(items().parse_stack(item, count));
    server::give(play_, *player, stack);
    return {};
}

Result<> Game::announce(const std::string& text) {
    FARVOX_TRY(check_chat_text(text));
    players_.say("", text);
    return {};
}

void Game::set_time_of_day(double time_of_day) {
    clock_ = day_clock();
    clock_.time_of_day = time_of_day;
    clock_set_at_ = now_;
    send_time();
}

void Game::when_saved(SaveWaiters::Done done) {
    save_waiters_.add(std::move(done));
}

} // namespace farvox::server
