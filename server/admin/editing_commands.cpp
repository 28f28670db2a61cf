// The commands that change many blocks, and those that look up and take back changes.

#include "common/base/text.hpp"
#include "server/admin/subjects.hpp"
#include "server/admin/task_command.hpp"
#include "server/admin/values.hpp"
#include "server/editing/limits.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/revert_tasks.hpp"

namespace farvox::server {
namespace {

constexpr int64_t usual_history_lines = 10;

Result<Cuboid> box_of(const CommandCall& call) {
    const Result<BlockPos> corner = position_at(call, 0);
    const Result<BlockPos> other_corner = position_at(call, 3);
    FARVOX_TRY(corner);
    FARVOX_TRY(other_corner);
    return Cuboid::between(*corner, *other_corner);
}

// Whether the last argument, which may be left out, is there.
Result<bool> has_word(const CommandCall& call, size_t argument, std::string_view word) {
    if (call.arguments.size() > argument && call.arguments[argument] != word) {
        return fail("the last word can only be {}, not \"{}\"", word, call.arguments[argument]);
    }
    return call.arguments.size() > argument;
}

// The states of a block that have the properties which `pattern` names.
Result<std::vector<bool>> matching_states(const BlockRegistry& blocks, std::string_view pattern) {
    const Result<StateId> example = blocks.parse(pattern);
    FARVOX_TRY(example);
    std::vector<std::string_view> keys;
    if (const size_t bracket = pattern.find('['); bracket != std::string_view::npos) {
        for (const std::string_view property : split(pattern.substr(bracket + 1), ',')) {
            keys.push_back(trim(property.substr(0, property.find('='))));
        }
    }

    std::vector<bool> matches;
    for (const BlockState& state : blocks.states()) {
        const auto agrees = [&](std::string_view key) { return state.property(key) == blocks[*example].property(key); };
        matches.push_back(state.name == blocks[*example].name && std::ranges::all_of(keys, agrees));
    }
    return matches;
}

NewTask fill(const CommandCall& call) {
    const Result<Cuboid> box = box_of(call);
    const Result<StateId> state = call.game.registry().parse(call.arguments[6]);
    FARVOX_TRY(box);
    FARVOX_TRY(state);
    return fill_task(*box, *state);
}

NewTask replace(const CommandCall& call) {
    const Result<Cuboid> box = box_of(call);
    Result<std::vector<bool>> replaced = matching_states(call.game.registry(), call.arguments[6]);
    const Result<StateId> state = call.game.registry().parse(call.arguments[7]);
    FARVOX_TRY(box);
    FARVOX_TRY(replaced);
    FARVOX_TRY(state);
    return replace_task(*box, *std::move(replaced), *state);
}

NewTask copy(const CommandCall& call) {
    const Result<Cuboid> box = box_of(call);
    FARVOX_TRY(box);
    return copy_task(*box, call.game.editor().clipboards());
}

NewTask paste(const CommandCall& call) {
    const Result<BlockPos> corner = position_at(call, 0);
    const Result<bool> without_air = has_word(call, 3, "noair");
    FARVOX_TRY(corner);
    FARVOX_TRY(without_air);
    return paste_task(*corner, !*without_air, call.game.editor().clipboards());
}

NewTask undo(const CommandCall& /*call*/) {
    return undo_task();
}

NewTask history(const CommandCall& call) {
    const Result<BlockPos> pos = position_at(call, 0);
    const Result<int64_t> lines =
        call.arguments.size() > 3 ? parse_integer(call.arguments[3], 1, limits::history_lines) : usual_history_lines;
    FARVOX_TRY(pos);
    FARVOX_TRY(lines);
    return history_task(*pos, static_cast<size_t>(*lines));
}

NewTask rollback(const CommandCall& call) {
    const Result<int64_t> seconds = parse_duration(call.arguments[1]);
    const Result<bool> confirmed = has_word(call, 2, "confirm");
    FARVOX_TRY(check_player_name(call.arguments[0]));
    FARVOX_TRY(check_not_superior(call, call.arguments[0]));
    FARVOX_TRY(seconds);
    FARVOX_TRY(confirmed);
    return rollback_task({std::string(call.arguments[0]), *seconds, *confirmed});
}

using enum CommandSpec::Audience;

constexpr auto editing_table = std::to_array<CommandSpec>({
    {"fill", "X Y Z X Y Z BLOCK", "Fill a box, both corners included", admins, as_task<fill>},
    {"replace", "X Y Z X Y Z FROM TO", "Change one kind of block in a box into another", admins, as_task<replace>},
    {"copy", "X Y Z X Y Z", "Copy a box, with its signs and chests", admins, as_task<copy>},
    {"paste", "X Y Z [noair]", "Put your copy down with its lowest corner there", admins, as_task<paste>},
    {"undo", "", "Take back your last command that changed blocks", moderators, as_task<undo>},
    {"history", "X Y Z [LINES]", "List who changed a block and when, newest first", moderators, as_task<history>,
     CommandSpec::Effect::reads},
    {"rollback", "PLAYER DURATION [confirm]",
     "Take back a player's edits of the last 10m or 2h; previews without confirm", moderators, as_task<rollback>},
});

} // namespace

std::span<const CommandSpec> editing_commands() {
    return editing_table;
}

} // namespace farvox::server
