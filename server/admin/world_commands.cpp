// The commands that read and change blocks and the clock.

#include "server/admin/task_command.hpp"
#include "server/admin/values.hpp"

namespace farvox::server {
namespace {

Result<std::string> get_block(const CommandCall& call) {
    const Result<BlockPos> pos = position_at(call, 0);
    FARVOX_TRY(pos);
    const Result<StateId> state = call.game.get_block(*pos);
    FARVOX_TRY(state);
    return call.game.registry()[*state].text;
}

Result<std::string> set_block(const CommandCall& call) {
    const Result<BlockPos> pos = position_at(call, 0);
    const Result<StateId> state = call.game.registry().parse(call.arguments[3]);
    FARVOX_TRY(pos);
    FARVOX_TRY(state);
    const std::string removed = FARVOX_TRY(call.game.editor().set_block(order_of(call), *pos, *state));
    return fmt::format("{} {} {} is now {}{}", pos->x, pos->y, pos->z, call.game.registry()[*state].text, removed);
}

// A command is one line, so the two characters \n stand for a line break.
std::string with_line_breaks(std::string_view typed) {
    constexpr std::string_view escape = R"(\n)";
    std::string text(typed);
    for (size_t at = text.find(escape); at != std::string::npos; at = text.find(escape, at)) {
        text.replace(at, escape.size(), 1, '\n');
    }
    return text;
}

Result<std::string> sign(const CommandCall& call) {
    const Result<BlockPos> pos = position_at(call, 0);
    FARVOX_TRY(pos);
    if (call.arguments.size() > 3) {
        FARVOX_TRY(call.game.set_sign(*pos, with_line_breaks(call.arguments[3]), order_of(call)));
    }
    return call.game.get_sign(*pos);
}

Result<std::string> time_of_day(const CommandCall& call) {
    if (!call.arguments.empty()) {
        const Result<double> wanted = parse_time_of_day(call.arguments[0]);
        FARVOX_TRY(wanted);
        call.game.set_time_of_day(*wanted);
    }
    return format_time_of_day(call.game.time_of_day());
}

using enum CommandSpec::Audience;

constexpr auto world_table = std::to_array<CommandSpec>({
    {"getblock", "X Y Z", "Print a block's state", moderators, at_once<get_block>, CommandSpec::Effect::reads},
    {"setblock", "X Y Z BLOCK", "Change one block", admins, at_once<set_block>},
    {"sign", "X Y Z [TEXT]", R"(Read a sign, or write on it; \n starts a new line)", admins, at_once<sign>},
    {"time", "[HH:MM]", "Print or set the time of day; also morning, noon, evening, midnight", admins,
     at_once<time_of_day>},
});

} // namespace

std::span<const CommandSpec> world_commands() {
    return world_table;
}

} // namespace farvox::server
