// The commands with which staff inspect blocks, spectate, give a player a mode, and look into an inventory.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/editing/item_tally.hpp"
#include "server/game/staff_tools.hpp"
#include "server/rules/play_parts.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr uint8_t row_slots = 9;

Result<Player*> find_caller(const CommandParts& parts, const Call& call) {
    Player* player = call.caller.is_console() ? nullptr : parts.play.players.find(call.caller.name);
    if (player == nullptr) {
        return fail("{} is for players who are on the server", call.command);
    }
    return player;
}

// Left out, it is the other way from now.
Argument<std::optional<bool>> switch_argument() {
    const auto read = [](ParseContext& context) -> Result<std::optional<bool>> {
        const size_t choice = FARVOX_TRY(parse_choice(context.words.take(), {"off", "on"}));
        return std::optional(choice == 1);
    };
    return Argument<std::optional<bool>>("on|off", ArgumentKind::word, read)
        .offering(std::vector<std::string>{"on", "off"})
        .optional();
}

Answer inspect(const CommandParts& parts, const Call& call, std::optional<bool> wanted) {
    Player* player = FARVOX_TRY(find_caller(parts, call));
    parts.staff.set_inspecting(*player, wanted.value_or(!player->is_inspecting));
    return std::string(player->is_inspecting ? "a click now shows a block's history, and changes nothing"
                                             : "you have stopped inspecting");
}

Answer spectate(const CommandParts& parts, const Call& call, std::optional<bool> wanted) {
    Player* player = FARVOX_TRY(find_caller(parts, call));
    const bool was_spectating = player->is_spectating;
    parts.staff.set_spectating(*player, wanted.value_or(!was_spectating));
    if (player->is_spectating) {
        return std::string("you are unseen, and seem to have left; what you say in the chat is still heard");
    }
    return std::string(was_spectating ? "you are back where you began, and are seen again" : "you are not spectating");
}

Answer spectate_player(const CommandParts& parts, const Call& call, const OnlinePlayer& target) {
    FARVOX_TRY(spectate(parts, call, true));
    FARVOX_TRY(parts.players.teleport(call.caller.name, block_at(target.feet)));
    return fmt::format("you are with {}, unseen", target.name);
}

// Anyone who has ever joined, and is not above the caller. Left out, it is empty.
Argument<std::string> character_argument(const CommandParts& parts) {
    const auto read = [&parts](ParseContext& context) -> Result<std::string> {
        const Subject subject = FARVOX_TRY(read_subject(parts.players, context));
        FARVOX_TRY(check_not_superior(parts.moderation.moderation(), context.caller, subject));
        if (!subject.name.empty()) {
            return subject.name;
        }
        const std::vector<std::string> names = FARVOX_TRY(parts.players.names_of(subject.key));
        if (names.empty()) {
            return fail(ErrorCode::not_found, "nobody has ever joined this server with the key {}", subject.hex());
        }
        return names.front();
    };
    return {"PLAYER", ArgumentKind::player, read};
}

Result<std::string> name_or_own(const Call& call, const std::string& name) {
    if (name.empty() && call.caller.is_console()) {
        return fail("the console is no player, so name one");
    }
    return name.empty() ? call.caller.name : name;
}

Answer get_own_mode(const CommandParts& parts, const Call& call, const std::string& named) {
    const std::string name = FARVOX_TRY(name_or_own(call, named));
    const std::optional<GameMode> mode = FARVOX_TRY(parts.staff.own_mode(name));
    return mode ? fmt::format("{} has a mode of their own: {}", name, name_of(*mode))
                : fmt::format("{} follows the world's mode: {}", name, name_of(parts.world.rules().mode));
}

Answer set_own_mode(const CommandParts& parts, const Call& call, size_t choice, const std::string& named) {
    const std::string name = FARVOX_TRY(name_or_own(call, named));
    const auto mode = choice < mode_names.size() ? std::optional(static_cast<GameMode>(choice)) : std::nullopt;
    if (mode == GameMode::creative && parts.world.rules().mode != mode && call.caller.role < Role::admin) {
        return fail(ErrorCode::not_allowed,
                    "in a survival world only admins give creative, since it makes blocks free");
    }
    FARVOX_TRY(parts.staff.set_own_mode(name, mode));
    return get_own_mode(parts, call, name);
}

Widget grid_of(std::span<const ItemStack> stacks) {
    Widget grid{.kind = WidgetKind::grid, .columns = row_slots};
    for (const ItemStack& stack : stacks) {
        grid.children.push_back({.kind = WidgetKind::item, .items = stack});
    }
    return grid;
}

Form inventory_form(const std::string& name, const std::string& state, std::span<const ItemStack> slots) {
    const std::span<const ItemStack> carried = slots.first(inventory_slots);
    return {.name = "staff:inventory",
            .title = "Inventory of " + name,
            .widgets = {{.text = state},
                        grid_of(carried.subspan(row_slots)),
                        {.text = "Hotbar"},
                        grid_of(carried.first(row_slots)),
                        {.text = "Worn"},
                        grid_of(slots.subspan(first_armour_slot))}};
}

std::string list_stacks(std::span<const ItemStack> stacks, const ItemBook& items) {
    ItemCounts counts;
    for (const ItemStack& stack : stacks) {
        if (!stack.empty()) {
            const std::string& name = items[stack.item].name;
            counts[stack.data.empty() ? name : fmt::format("{}[{}]", name, stack.data.text())] += stack.count;
        }
    }
    return counts.empty() ? "nothing" : list_items(counts, 1);
}

Answer show_inventory(const CommandParts& parts, const Call& call, const std::string& name) {
    Players& players = parts.play.players;
    const StoredPlayer record = FARVOX_TRY(players.find_character(name));
    const std::string character = FARVOX_TRY(players.character_of(name));
    const StoredStacks belongings = StoredStacks::read(record.inventory, player_slots, parts.items);
    const std::span<const ItemStack> slots = belongings.stacks;
    const BlockPos feet = block_at({record.position[0], record.position[1], record.position[2]});
    const std::string state =
        fmt::format("{} at {}, with {} of {} health", players.find_playing(character) != nullptr ? "Online" : "Left",
                    format_position(feet), record.health, full_health);

    Player* viewer = call.caller.is_console() || call.caller.is_bot ? nullptr : players.find(call.caller.name);
    if (viewer != nullptr && parts.staff.show_form(*viewer, inventory_form(name, state, slots))) {
        return std::string();
    }
    return fmt::format("{}\n{} carries {}\nand wears {}", state, name,
                       list_stacks(slots.first(inventory_slots), parts.items),
                       list_stacks(slots.subspan(first_armour_slot), parts.items));
}

} // namespace

std::vector<Command> staff_commands(const CommandParts& parts) {
    using enum Effect;
    const Argument<std::string> character = character_argument(parts);
    return {
        {"inspect",
         Role::moderator,
         {form("Click blocks and chests to see their history, or stop", reads, given(inspect, parts),
               switch_argument())}},
        {"spectate",
         Role::moderator,
         {form("Fly unseen and through blocks, or come back", enforces, given(spectate, parts), switch_argument()),
          form("Go to a player unseen", enforces, given(spectate_player, parts), arg::online_player(parts.players))},
         {"vanish"}},
        {"gamemode",
         Role::moderator,
         {form("Give a player, or yourself, a mode that is kept; default is the world's", stores,
               given(set_own_mode, parts), arg::choice("MODE", {"creative", "survival", "default"}),
               character.optional()),
          form("Print a player's mode", reads, given(get_own_mode, parts), character.optional())}},
        {"inventory",
         Role::moderator,
         {form("Look at what a player carries and wears, also while they are away", acts, given(show_inventory, parts),
               character)},
         {"invsee"}},
    };
}

} // namespace farvox::server
