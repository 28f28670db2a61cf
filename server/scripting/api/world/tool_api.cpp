// The event of the building tools.

#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/toolbox/limits.hpp"
#include "server/toolbox/tool_events.hpp"

namespace farvox::server {
namespace {

struct ToolRecord {
    PlayerHandle player;
    std::string_view tool;
    BlockPos from;
    BlockPos to;
    bool changes = true;
    std::vector<std::string> places;

    static constexpr RecordName lua_record{"ToolEvent", ""};
    static void fields(auto& field) {
        field("player", &ToolRecord::player, "");
        field("tool", &ToolRecord::tool, "as its command is named, such as `fill`, `paste`, `brush` or `undo`");
        field("from", &ToolRecord::from, "the lowest corner of the box");
        field("to", &ToolRecord::to, "the highest, which is included");
        field("changes", &ToolRecord::changes, "false for a box that is only copied");
        field("places", &ToolRecord::places, "the names of the blocks that it may put there");
    }
};

ToolRecord describe_tool(ScriptHost& /*host*/, const ToolEvent& event) {
    return {event.player, event.tool, event.box.low, event.box.high, event.changes, event.places};
}

bool guards_event(Script& script, std::string_view name) {
    const auto& events = the_api().events();
    const auto number = std::ranges::find(events, name, &EventBinding::name) - events.begin();
    return !script.state<Listeners>().events[number].guards.empty();
}

// A mod that protects cells, and knows nothing of the tools, must not be passed by them.
Verdict ask_for_each_cell(ScriptHost& host, const ToolEvent& event) {
    const auto guards_only_cells = [](Script& script) {
        return guards_event(script, "access") && !guards_event(script, "tool");
    };
    bool is_needed = false;
    for (const auto& script : host.scripts()) {
        is_needed = is_needed || guards_only_cells(*script);
    }
    if (!is_needed || !event.changes || event.player.role >= Role::moderator) {
        return {};
    }
    if (event.box.volume() > limits::cells_asked_singly) {
        return {Outcome::not_allowed,
                fmt::format("a mod of this server protects blocks one by one, so a tool's box may have at most {}",
                            limits::cells_asked_singly)};
    }
    Verdict verdict;
    for (const ChunkKey key : event.box.chunks()) {
        event.box.for_each_cell(key, [&](LocalPos cell) {
            if (verdict) {
                verdict = host.game().events().ask(AccessEvent{event.player, key.block(cell)});
            }
        });
    }
    return verdict;
}

} // namespace

void tool_api(Api& api) {
    api.topic("Events");
    add_event<ToolEvent>(
        api, "tool", Heard::before,
        "May a player use a building tool on a box? Its cells raise no `dig` or `place`. A move asks for "
        "both of its boxes, and an undo for its part of each chunk. While a mod guards `access` and not "
        "this, builders' tools ask `access` for every cell, and work only on small boxes.",
        describe_tool);
    api.on_start([](ScriptHost& host) {
        host.game().events().guard<ToolEvent>(
            [&host](const ToolEvent& event) { return ask_for_each_cell(host, event); });
    });
}

} // namespace farvox::server
