// Timers, tasks and the time.

#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/timers.hpp"

namespace farvox::server {
namespace {

struct TimerHandle {
    std::weak_ptr<Script> owner; // a handle may be passed to another mod
    Timers::Id id = 0;

    static constexpr RecordName lua_handle{"Timer", "A timer or a task that has been set."};
};

TimerHandle add_timer(Script& script, double seconds, const Callback<void()>& callback, bool repeats) {
    return {script.weak_from_this(), script.state<Timers>().add(callback.function(), seconds, repeats)};
}

int start_task(lua_State* lua, const Binding& /*binding*/) {
    if (!lua_isfunction(lua, 1)) {
        throw_mismatch(lua, 1, "a function");
    }
    lua_settop(lua, 1);
    Script& script = Script::of(lua);
    push_value(lua, TimerHandle{script.weak_from_this(), script.state<Timers>().add_task(lua)});
    return 1;
}

int wait_in_task(lua_State* lua, const Binding& /*binding*/) {
    return Script::of(lua).state<Timers>().wait(lua, read_value<std::optional<double>>(lua, 1).value_or(0));
}

} // namespace

void timer_api(Api& api) {
    api.topic("Time",
              "Timers and tasks count in ticks, 20 a second, and stand still while a local world is paused. They end "
              "with a reload or a restart; a block's timer does not.");
    api.function("after(seconds, callback)", "Calls `callback` once. 0 is the next tick.",
                 [](Script& script, double seconds, const Callback<void()>& callback) {
                     return add_timer(script, seconds, callback, false);
                 });
    api.function("every(seconds, callback)", "Calls `callback` again and again, at most once a tick.",
                 [](Script& script, double seconds, const Callback<void()>& callback) {
                     return add_timer(script, seconds, callback, true);
                 });
    api.raw(Binding::Kind::function, "task(run)",
            "Starts `run` in the next tick, as a task: a function that can `wait`. Each stretch between waits has a "
            "budget of its own.",
            {"fun()"}, {LuaType<TimerHandle>::name(api.types)}, start_task);
    api.raw(Binding::Kind::function, "wait(seconds)", "Suspends the task that calls it, for one tick unless told.",
            {"number?"}, {}, wait_in_task);
    api.method("cancel()", "Stops it for good. It may have ended already.",
               [](Script& /*script*/, const TimerHandle& timer) {
                   if (const std::shared_ptr<Script> owner = timer.owner.lock()) {
                       owner->state<Timers>().cancel(timer.id);
                   }
               });
    api.function("now()", "Seconds since the server started, in whole ticks.",
                 [](Script& script) { return static_cast<double>(script.game().tick_number()) / ticks_per_second; });
    api.function("world_time()",
                 "Seconds on the clock of the blocks' timers, which is saved with the world and stands still while it "
                 "is paused or closed. Store a time from it to know later how much has passed.",
                 [](Script& script) {
                     return static_cast<double>(script.game().mod_world().calls.read_age()) / ticks_per_second;
                 });
    api.function("unix_time()", "Seconds since 1970, for what has to outlast a restart.",
                 [](Script& script) { return script.game().settings().wall_clock(); });

    api.on_start([](ScriptHost& host) {
        host.game().events().follow<TickEvent>([&host](const TickEvent& /*tick*/) {
            for (const ScriptHost::Slot& slot : host.slots()) {
                if (slot.runs()) {
                    slot.script->state<Timers>().run_due();
                }
            }
        });
    });
}

} // namespace farvox::server
