#include "server/scripting/state/timers.hpp"

#include "server/game/game.hpp"

#include <cmath>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_timer = 200;
constexpr int64_t steps_per_resume = 600;

} // namespace

// At least the next tick, so that a timer which sets another cannot hold up this one.
uint64_t Timers::tick_after(double seconds) const {
    constexpr double longest_s = 1e9;
    if (seconds < 0) {
        throw_error("a time cannot be negative");
    }
    const double ticks = std::ceil(std::min(seconds, longest_s) * ticks_per_second - 1e-6);
    return script_.game().tick_number() + static_cast<uint64_t>(std::max(ticks, 1.0));
}

// A timer that a player's action sets is still theirs, as a fuse is. One that a timer sets is the mod's.
Timers::Id Timers::add(LuaReference function, double delay_s, bool repeats) {
    const uint64_t due = tick_after(delay_s);
    return insert({.target = std::move(function),
                   .due = due,
                   .period = repeats ? due - script_.game().tick_number() : 0,
                   .causer = repeats || runs_caused_timer_ ? "" : script_.causer()});
}

Timers::Id Timers::add_task(lua_State* lua) {
    lua_State* coroutine = lua_newthread(lua);
    lua_insert(lua, -2);
    lua_xmove(lua, coroutine, 1);
    LuaReference target(lua, -1);
    lua_pop(lua, 1);
    return insert({.target = std::move(target), .is_task = true, .due = tick_after(0)});
}

Timers::Id Timers::insert(Timer timer) {
    script_.charge(steps_per_timer);
    if (timers_.size() >= limits::mod_timers) {
        throw_error("a mod has at most {} timers and tasks", limits::mod_timers);
    }
    queue_.emplace(timer.due, ++last_id_);
    timers_.emplace(last_id_, std::move(timer));
    script_.game().stay_awake();
    return last_id_;
}

int Timers::wait(lua_State* lua, double seconds) {
    if (lua != running_task_ || lua_isyieldable(lua) == 0) {
        throw_error("only a task can wait; start one with farvox.task(function() ... end)");
    }
    next_wait_ = {.due = tick_after(seconds)};
    return lua_yield(lua, 0);
}

int Timers::wait_until(lua_State* lua, std::function<bool()> is_ready, std::function<int(lua_State*)> push) {
    if (lua != running_task_ || lua_isyieldable(lua) == 0) {
        return wait(lua, 0);
    }
    next_wait_ = {.due = tick_after(0), .is_ready = std::move(is_ready), .push_results = std::move(push)};
    return lua_yield(lua, 0);
}

void Timers::cancel(Id id) {
    if (const auto timer = timers_.extract(id)) {
        queue_.erase({timer.mapped().due, id});
    }
}

void Timers::run_due() {
    const uint64_t now = script_.game().tick_number();
    while (!queue_.empty() && queue_.begin()->first <= now && script_.has_credit()) {
        run(queue_.extract(queue_.begin()).value().second);
    }
    if (!queue_.empty() && queue_.begin()->first <= now + ticks_per_second) {
        script_.game().stay_awake();
    }
}

// It works on a copy, since what runs may cancel it. A timer that repeats goes on after an error, and a task does not.
void Timers::run(Id id) {
    Timer timer = timers_.at(id);
    const uint64_t now = script_.game().tick_number();
    bool goes_on = true;
    if (timer.is_ready && !timer.is_ready()) {
        timer.due = now + 1;
    } else if (timer.is_task) {
        next_wait_ = {.due = now + 1}; // for a plain coroutine.yield
        goes_on = resume(timer);
        next_wait_.target = timer.target;
        next_wait_.is_task = true;
        timer = std::exchange(next_wait_, {});
    } else {
        runs_caused_timer_ = !timer.causer.empty();
        static_cast<void>(Callback<void()>(timer.target).caused_by(timer.causer));
        runs_caused_timer_ = false;
        goes_on = timer.period > 0;
        timer.due = std::max(timer.due + timer.period, now + 1);
    }

    if (goes_on && has(id)) {
        queue_.emplace(timer.due, id);
        timers_[id] = std::move(timer);
    } else {
        timers_.erase(id);
    }
}

bool Timers::resume(const Timer& task) {
    int status = LUA_OK;
    const Result<> ran = script_.call({}, [&](lua_State* lua) {
        task.target.push(lua);
        lua_State* coroutine = lua_tothread(lua, -1);
        if (lua_status(coroutine) != LUA_YIELD && lua_gettop(coroutine) == 0) {
            return; // the mod itself has resumed it to its end
        }
        const int passed = task.push_results ? task.push_results(lua) : 0;
        luaL_checkstack(coroutine, passed, nullptr);
        lua_xmove(lua, coroutine, passed);

        charge(lua, steps_per_resume);
        int yielded = 0;
        running_task_ = coroutine;
        status = lua_resume(coroutine, lua, passed, &yielded);
        running_task_ = nullptr;
        if (status != LUA_OK && status != LUA_YIELD) {
            script_.raise_from(lua, coroutine, status);
        }
        lua_pop(coroutine, yielded);
    });
    return ran && status == LUA_YIELD;
}

} // namespace farvox::server
