// The commands about players.

#include "server/admin/commands.hpp"
#include "server/admin/subjects.hpp"
#include "server/admin/values.hpp"
#include "server/game/game.hpp"

namespace farvox::server {
namespace {

Result<std::string> list_players(const CommandCall& call) {
    std::string lines = fmt::format("{} online", call.game.players().size());
    for (const auto& [peer, player] : call.game.players()) {
        lines += fmt::format("\n{}{}{}", player.info.name, player.info.is_bot ? " (bot)" : "",
                             player.role == Role::builder ? "" : fmt::format(" ({})", name_of(player.role)));
        if (call.caller.role >= Role::moderator) {
            const BlockPos feet = block_at(player.mover.body().position);
            lines += fmt::format(" at {} {} {}, from {}, key {}", feet.x, feet.y, feet.z, format_ip(player.ip),
                                 format_key(player.key));
        }
    }
    return lines;
}

Result<std::string> teleport(const CommandCall& call) {
    const Result<BlockPos> feet = position_at(call, 1);
    FARVOX_TRY(feet);
    FARVOX_TRY(check_not_superior(call, call.arguments[0]));
    FARVOX_TRY(call.game.teleport(call.arguments[0], *feet));
    return fmt::format("moved {} to {} {} {}", call.arguments[0], feet->x, feet->y, feet->z);
}

Result<std::string> give(const CommandCall& call) {
    constexpr auto most = static_cast<int64_t>(inventory_slots * limits::stack_items);
    const Result<int64_t> count = call.arguments.size() > 2 ? parse_integer(call.arguments[2], 1, most) : 1;
    FARVOX_TRY(count);
    FARVOX_TRY(call.game.give(call.arguments[0], call.arguments[1], static_cast<uint16_t>(*count)));
    return fmt::format("gave {} {} to {}", *count, call.arguments[1], call.arguments[0]);
}

Result<std::string> say(const CommandCall& call) {
    FARVOX_TRY(call.game.announce(std::string(call.arguments[0])));
    return fmt::format("told {} online", call.game.players().size());
}

using enum CommandSpec::Audience;

constexpr auto player_table = std::to_array<CommandSpec>({
    {"players", "", "List who is online; staff also see places, addresses and keys", everyone, at_once<list_players>,
     CommandSpec::Effect::reads},
    {"tp", "PLAYER X Y Z", "Move a player's feet to a cell", moderators, at_once<teleport>},
    {"give", "PLAYER ITEM [COUNT]", "Put blocks or other items in a player's inventory", admins, at_once<give>},
    {"say", "TEXT", "Speak to everyone as the server", moderators, at_once<say>},
});

} // namespace

std::span<const CommandSpec> player_commands() {
    return player_table;
}

} // namespace farvox::server
