// The commands about the players who are online.

#include "common/base/text.hpp"
#include "common/platform/network.hpp"
#include "common/sim/body.hpp"
#include "common/sim/items/inventory.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/player_arguments.hpp"

#include <cmath>

namespace farvox::server {
namespace {

Lines list_players(const PlayerControl& players, const Call& call) {
    std::vector<OnlinePlayer> online = players.online();
    std::erase_if(online,
                  [&](const auto& player) { return player.is_spectating && call.caller.role < Role::moderator; });
    Lines lines{fmt::format("{} online", online.size())};
    for (const OnlinePlayer& player : online) {
        lines.push_back(fmt::format("{}{}{}", player.name, player.is_bot ? " (bot)" : "",
                                    player.role == Role::builder ? "" : fmt::format(" ({})", name_of(player.role))));
        if (call.caller.role >= Role::moderator) {
            lines.back() += fmt::format(" at {}, from {}, key {}", format_position(block_at(player.feet)),
                                        format_ip(player.ip), format_key(player.key));
            lines.back() += player.is_spectating ? ", spectating" : "";
        }
    }
    return lines;
}

Result<> check_is_player(const Call& call) {
    if (call.caller.is_console()) {
        return fail("the console is no player, so name one first, as in: {} PLAYER ...", call.command);
    }
    return {};
}

Answer move_player(PlayerControl& players, const std::string& name, BlockPos feet) {
    FARVOX_TRY(players.teleport(name, feet));
    return fmt::format("moved {} to {}", name, format_position(feet));
}

// Rounds up, since the feet of someone who stands on a slab are in the slab's cell.
BlockPos cell_of_player(const OnlinePlayer& target) {
    return block_at({target.feet.x, std::min<double>(std::ceil(target.feet.y), limits::world_top), target.feet.z});
}

Answer move_other(PlayerControl& players, const Moderation& moderation, const Call& call, const OnlinePlayer& player,
                  BlockPos feet) {
    FARVOX_TRY(check_not_superior(moderation, call.caller, {player.key, player.name}));
    return move_player(players, player.name, feet);
}

Answer move_self(PlayerControl& players, const Call& call, BlockPos feet) {
    FARVOX_TRY(check_is_player(call));
    return move_player(players, call.caller.name, feet);
}

Command teleport_command(PlayerControl& players, const Moderation& moderation) {
    const auto other = given(move_other, players, moderation);
    const auto self = given(move_self, players);
    const auto other_to_player = [other](const Call& call, const OnlinePlayer& player, const OnlinePlayer& target) {
        return other(call, player, cell_of_player(target));
    };
    const auto self_to_player = [self](const Call& call, const OnlinePlayer& target) {
        return self(call, cell_of_player(target));
    };

    const Argument<BlockPos> cell = arg::position().after("to");
    const Argument<OnlinePlayer> target = arg::online_player(players, "TARGET").after("to");
    return {"tp",
            Role::moderator,
            {form("Move a player's feet to a cell", Effect::stores, other, arg::online_player(players), cell),
             form("Move a player to another", Effect::stores, other_to_player, arg::online_player(players), target),
             form("Go to a cell", Effect::stores, self, cell),
             form("Go to a player", Effect::stores, self_to_player, target)},
            {"teleport"}};
}

Answer give_items(PlayerControl& players, const std::string& name, const std::string& item, int64_t count) {
    FARVOX_TRY(players.give(name, item, static_cast<uint16_t>(count)));
    return fmt::format("gave {} {} to {}", count, item, name);
}

// Also "x64" and "64x".
Argument<int64_t> count_argument() {
    const auto read = [](ParseContext& context) {
        constexpr auto most = static_cast<int64_t>(inventory_slots * limits::stack_items);
        const std::string word = fold_case(context.words.take());
        const size_t start = word.starts_with('x') ? 1 : 0;
        return parse_integer(word.substr(start, word.size() - (start == 0 && word.ends_with('x') ? 1 : 0)), 1, most);
    };
    return Argument<int64_t>("COUNT", ArgumentKind::number, read).optional(1);
}

Command give_command(PlayerControl& players, const ItemBook& items) {
    const auto to_other = [&players](const Call& /*call*/, const OnlinePlayer& player, const std::string& item,
                                     int64_t count) { return give_items(players, player.name, item, count); };
    const auto to_self = [&players](const Call& call, const std::string& item, int64_t count) -> Answer {
        FARVOX_TRY(check_is_player(call));
        return give_items(players, call.caller.name, item, count);
    };
    return {"give",
            Role::admin,
            {form("Put blocks or other items in a player's inventory", Effect::stores, to_other,
                  arg::online_player(players), arg::item(items), count_argument()),
             form("Put them in your own", Effect::stores, to_self, arg::item(items), count_argument())}};
}

Answer say_to_all(PlayerControl& players, const Call& /*call*/, const std::string& text) {
    FARVOX_TRY(players.announce(text));
    return fmt::format("told {} online", players.online().size());
}

} // namespace

std::vector<Command> player_commands(const CommandParts& parts) {
    return {
        {"players",
         Role::visitor,
         {list_form("List who is online; staff also see places, addresses and keys",
                    given(list_players, parts.players))},
         {"list", "who"}},
        teleport_command(parts.players, parts.moderation.moderation()),
        give_command(parts.players, parts.items),
        {"say",
         Role::moderator,
         {form("Speak to everyone as the server", Effect::acts, given(say_to_all, parts.players), arg::text("TEXT"))}},
    };
}

} // namespace farvox::server
