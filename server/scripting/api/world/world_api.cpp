// The world as a whole: its time of day, weather, seed, mode, difficulty, blocks and biomes.

#include "common/weather/weather.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_told_player = 200;

struct WorldRulesRecord {
    std::string_view mode;
    std::string_view difficulty;

    static constexpr RecordName lua_record{"DifficultyEvent", ""};
    static void fields(auto& field) {
        field("mode", &WorldRulesRecord::mode, "as `farvox.mode()` now gives");
        field("difficulty", &WorldRulesRecord::difficulty, "as `farvox.difficulty()` now gives");
    }
};

Result<> set_day_clock(Script& script, double time_of_day) {
    if (time_of_day < 0 || time_of_day > 1) {
        return fail("a time of day runs from 0 to 1, where 0.5 is noon; {} is outside that", time_of_day);
    }
    script.charge(std::ssize(script.game().players()) * steps_per_told_player);
    script.game().set_time_of_day(time_of_day < 1 ? time_of_day : 0);
    return {};
}

Biome biome_at(Script& script, BlockPos pos) {
    block_for(script, pos);
    const World& world = script.game().play().world;
    const uint8_t biome = world.find(column_of(pos))->saved.column.record->biome[local_of(pos).column_index()];
    return script.game().folder().generator->biomes()[biome];
}

std::string_view weather_over(Script& script, BlockPos pos) {
    return weather_at(script.game().day_clock(), glm::dvec2(pos.x, pos.z), biome_at(script, pos).precipitation);
}

std::vector<std::string_view> names_of_blocks(Script& script) {
    const std::span<const BlockState> states = script.game().registry().states();
    script.charge(std::ssize(states) * steps_per_value);
    std::vector<std::string_view> names;
    for (const BlockState& state : states) {
        if (state.is_default) {
            names.push_back(state.name);
        }
    }
    std::ranges::sort(names);
    return names;
}

bool has_player_in(Script& script, BlockPos pos) {
    static const BlockState cube{.boxes = {Box{}}};
    script.charge(steps_per_told_player);
    return script.game().play().players.would_trap_anyone(cube, pos);
}

} // namespace

void world_api(Api& api) {
    api.topic("The world");
    api.function("time_of_day()", "From 0 at midnight to 1: 0.25 is dawn, and 0.5 noon.",
                 [](Script& script) { return script.game().time_of_day(); });
    api.function("set_time_of_day(time)", "Sets it for everyone.", set_day_clock);
    api.function("day_length()", "The seconds that a day takes; 0 if the sun stands still.",
                 [](Script& script) { return static_cast<double>(script.game().settings().day_length_s); });
    api.function("seed()", "The world's seed, as a 64-bit integer that may be negative.",
                 [](Script& script) { return static_cast<int64_t>(script.game().folder().store->origin().seed); });
    api.function("spawn_point()", "The middle of the place where newcomers start.",
                 [](Script& script) { return script.game().play().spawn.centre(); });
    api.function("is_local()", "Whether it is a player's own world, which their game serves to them and their friends.",
                 [](Script& script) { return script.game().settings().owner.has_value(); });
    api.function("mode()", "The server's `mode` setting: `creative` or `survival`. A mod may give a player another.",
                 [](Script& script) { return name_of(script.game().rules().mode); });
    api.function("difficulty()", "`peaceful`, `normal` or `hard`. Peaceful has no hunger and nothing hostile.",
                 [](Script& script) { return name_of(script.game().rules().difficulty); });
    add_event<WorldRulesEvent>(api, "difficulty", Heard::after,
                               "An admin has changed the world's difficulty or its mode.",
                               [](ScriptHost& /*host*/, const WorldRulesEvent& event) {
                                   return WorldRulesRecord{name_of(event.rules.mode), name_of(event.rules.difficulty)};
                               });
    api.function("blocks()", "The names of all blocks, in the order of the alphabet.", names_of_blocks);
    api.function("has_player(pos)", "Whether any part of a player's body is in that cell.", has_player_in);
    api.function("biome(pos)", "The name of the biome at that X and Z.",
                 [](Script& script, BlockPos pos) { return biome_at(script, pos).name; });
    api.function("weather(pos)", "`clear`, `cloudy`, `rain`, `snow` or `storm`, in the open at that X and Z.",
                 weather_over);
}

} // namespace farvox::server
