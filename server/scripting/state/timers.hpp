// A script's timers and tasks, which run in the tick for as long as the script has credit.
#pragma once

#include "server/scripting/binding/callback.hpp"

#include <set>

namespace farvox::server {

// A task is a coroutine that the timers resume. None of this is saved.
class Timers {
public:
    using Id = uint64_t;

    explicit Timers(Script& script) : script_(script) {}

    // These throw ScriptError past the limit. A function with a period is called again and again.
    Id add(LuaReference function, double delay_s, bool repeats);

    // Pops a function and makes a task of it, which starts in the next tick.
    Id add_task(lua_State* lua);

    // For a binding to return: suspends the task that `lua` is, for so long.
    int wait(lua_State* lua, double seconds);

    // Likewise, until `is_ready` holds, which each tick asks. The binding's results are those that `push` then gives.
    int wait_until(lua_State* lua, std::function<bool()> is_ready, std::function<int(lua_State*)> push);

    void cancel(Id id);
    bool has(Id id) const { return timers_.contains(id); }
    void run_due();

private:
    struct Timer {
        LuaReference target; // a function, or a task's coroutine
        bool is_task = false;
        uint64_t due = 0;    // in ticks
        uint64_t period = 0; // 0 unless it repeats
        std::string causer;
        std::function<bool()> is_ready;
        std::function<int(lua_State*)> push_results;
    };

    Id insert(Timer timer);
    void run(Id id);
    bool resume(const Timer& task);
    uint64_t tick_after(double seconds) const;

    Script& script_;
    Id last_id_ = 0;
    std::map<Id, Timer> timers_;
    std::set<std::pair<uint64_t, Id>> queue_; // by the tick in which each is due

    // Of the task that is being resumed.
    lua_State* running_task_ = nullptr;
    Timer next_wait_;
    bool runs_caused_timer_ = false;
};

} // namespace farvox::server
