// The commands that read and change one block, the clock, the weather, the mode and the difficulty.

#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/times.hpp"
#include "server/admin/task_command.hpp"

namespace farvox::server {
namespace {

Answer get_block(WorldControl& world, const BlockRegistry& blocks, const Call& /*call*/, BlockPos pos) {
    const StateId state = FARVOX_TRY(world.get_block(pos));
    return blocks[state].text;
}

Answer set_block(Editor& editor, const BlockRegistry& blocks, const Call& call, BlockPos pos, StateId state) {
    const std::string removed = FARVOX_TRY(editor.set_block(request_of(call), pos, state));
    return fmt::format("{} is now {}{}", format_position(pos), blocks[state].text, removed);
}

Answer read_sign(WorldControl& world, const Call& /*call*/, BlockPos pos) {
    return world.get_sign(pos);
}

// A command is one line, so the two characters \n stand for a line break.
Answer write_sign(WorldControl& world, const Call& call, BlockPos pos, std::string text) {
    constexpr std::string_view escape = R"(\n)";
    for (size_t at = text.find(escape); at != std::string::npos; at = text.find(escape, at)) {
        text.replace(at, escape.size(), 1, '\n');
    }
    FARVOX_TRY(world.set_sign(pos, text, request_of(call)));
    return world.get_sign(pos);
}

Answer get_time(const WorldControl& world, const Call& /*call*/) {
    return format_time_of_day(world.time_of_day());
}

Answer set_time(WorldControl& world, const Call& call, double time_of_day) {
    world.set_time_of_day(time_of_day);
    return get_time(world, call);
}

Argument<double> time_argument() {
    const auto read = [](ParseContext& context) { return parse_time_of_day(context.words.take_rest()); };
    return Argument<double>("HH:MM", ArgumentKind::word, read).after("set").offering(time_names());
}

Answer get_weather(const WorldControl& world, const Call& /*call*/) {
    return std::string(weather_setting_names[static_cast<size_t>(world.day_clock().weather)]);
}

Answer set_weather(WorldControl& world, const Call& call, size_t weather) {
    FARVOX_TRY(world.set_weather(static_cast<WeatherSetting>(weather)));
    return get_weather(world, call);
}

Answer get_mode(const WorldControl& world, const Call& /*call*/) {
    return std::string(name_of(world.rules().mode));
}

Answer set_mode(WorldControl& world, const Call& call, size_t mode) {
    FARVOX_TRY(world.set_mode(static_cast<GameMode>(mode)));
    return get_mode(world, call);
}

Answer get_difficulty(const WorldControl& world, const Call& /*call*/) {
    return std::string(name_of(world.rules().difficulty));
}

Answer set_difficulty(WorldControl& world, const Call& call, size_t difficulty) {
    FARVOX_TRY(world.set_difficulty(static_cast<Difficulty>(difficulty)));
    return get_difficulty(world, call);
}

} // namespace

std::vector<Command> world_commands(const CommandParts& parts) {
    using enum Effect;
    return {
        {"getblock",
         Role::moderator,
         {form("Print a block's state", reads, given(get_block, parts.world, parts.blocks), arg::position())}},
        {"setblock",
         Role::admin,
         {form("Change one block", stores, given(set_block, parts.editor, parts.blocks), arg::position(),
               arg::block(parts.blocks))}},
        {"sign",
         Role::admin,
         {form("Read a sign", reads, given(read_sign, parts.world), arg::position()),
          form(R"(Write on a sign; \n starts a new line, and "" blanks it)", stores, given(write_sign, parts.world),
               arg::position(), arg::text("TEXT"))}},
        {"time",
         Role::admin,
         {form("Print the time of day", reads, given(get_time, parts.world)),
          form("Set it; also 6pm, morning, noon, evening, night or midnight", stores, given(set_time, parts.world),
               time_argument())}},
        {"weather",
         Role::admin,
         {form("Print the weather's setting", reads, given(get_weather, parts.world)),
          form("Fix it everywhere, or let it be natural again; it is kept", stores, given(set_weather, parts.world),
               arg::choice("WEATHER", {weather_setting_names.begin(), weather_setting_names.end()}))}},
        {"mode",
         Role::admin,
         {form("Print the world's mode", reads, given(get_mode, parts.world)),
          form("Change it for everyone, and keep it", stores, given(set_mode, parts.world),
               arg::choice("MODE", {mode_names.begin(), mode_names.end()}))}},
        {"difficulty",
         Role::admin,
         {form("Print the difficulty", reads, given(get_difficulty, parts.world)),
          form("Change it for everyone, and keep it", stores, given(set_difficulty, parts.world),
               arg::choice("LEVEL", {difficulty_names.begin(), difficulty_names.end()}))}},
    };
}

} // namespace farvox::server
