// Blocks that do something: behaviours, and the timers of single blocks.

#include "server/game/game.hpp"
#include "server/rules/blocks/using.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/behaviours.hpp"
#include "server/scripting/world_access.hpp"

#include <cmath>

namespace farvox::server {
namespace {

constexpr double longest_timer_s = 365.0 * 24 * 3600;
constexpr int64_t steps_per_block_timer = 400;

Result<> start_timer(Script& script, BlockPos pos, double seconds) {
    if (seconds < 0 || seconds > longest_timer_s) {
        return fail("a timer runs for 0 seconds to a year, not {}", seconds);
    }
    if (const BlockState& block = script.game().registry()[block_for(script, pos)];
        !script.state<Behaviours>().has_timer_for(block)) {
        return fail("the block there is {}, for which this mod has no behaviour with an on_timer", block.name);
    }
    script.charge(steps_per_block_timer);
    const int64_t ticks = std::max<int64_t>(std::llround(seconds * ticks_per_second), 1);
    return script.game().mod_world().calls.start_timer(script.name(), pos, ticks, script.causer());
}

std::optional<double> seconds_left(Script& script, BlockPos pos) {
    const std::optional<int64_t> ticks = script.game().mod_world().calls.ticks_left(script.name(), pos);
    return ticks ? std::optional(static_cast<double>(*ticks) / ticks_per_second) : std::nullopt;
}

// A rollback plans from the history, so nothing may answer its changes until it is done.
void run_block_calls(ScriptHost& host) {
    if (host.game().editor().pauses_nature() || !host.game().save_error().empty()) {
        return;
    }
    for (const ScriptHost::Slot& slot : host.slots()) {
        if (slot.runs()) {
            slot.script->state<Behaviours>().run_due();
        }
    }
}

} // namespace

void behaviour_api(Api& api) {
    api.topic("Behaviours",
              "All but `on_use` are called in the tick, in the order of what happened, and within the same "
              "tick for what they change themselves. Calls that still wait are saved with the world.");
    api.function("behaviour(name, functions)",
                 "Says what the blocks with `behaviour = \"NAME\"` do, or else the block of that name, which may be "
                 "another mod's.",
                 [](Script& script, std::string_view name, const Behaviour& behaviour) {
                     script.state<Behaviours>().add(name, behaviour);
                 });
    api.function(
        "start_block_timer(pos, seconds)",
        "Has the block's `on_timer` called once, after so much of the world's time, also if nobody is near and "
        "across restarts. It replaces the mod's earlier timer there, and ends if the block goes.",
        start_timer);
    api.function("stop_block_timer(pos)", "Ends the mod's timer on that block, if it has one.",
                 [](Script& script, BlockPos pos) { script.game().mod_world().calls.stop_timer(script.name(), pos); });
    api.function("block_timer(pos)", "The seconds that the mod's timer there has left; nil if there is none.",
                 seconds_left);

    api.on_start([](ScriptHost& host) {
        EventBus& events = host.game().events();
        events.follow<TickEvent>([&host](const TickEvent& /*tick*/) { run_block_calls(host); });
        events.follow<ContentEvent>([&host](const ContentEvent& /*event*/) {
            for (const std::shared_ptr<Script>& script : host.scripts()) {
                script->state<Behaviours>().follow_content();
            }
        });
        events.follow<PublicUseEvent>([&host](const PublicUseEvent& event) {
            for (const std::shared_ptr<Script>& script : host.scripts()) {
                event.is_public |= script->state<Behaviours>().is_public(host.game().registry()[event.state]);
            }
        });
        events.follow<BehaviourEvent>([&host](const BehaviourEvent& event) {
            for (const std::shared_ptr<Script>& script : host.scripts()) {
                script->state<Behaviours>().use(event);
            }
        });
    });
}

} // namespace farvox::server
