#include "server/scripting/listeners.hpp"

#include "server/scripting/plain_text.hpp"

namespace farvox::server {
namespace {

std::vector<LuaReference>& listeners_of(Script& script, size_t event, Heard when) {
    Listeners::OfEvent& listeners = script.state<Listeners>().events[event];
    return when == Heard::before ? listeners.guards : listeners.followers;
}

bool refuses_while_off(const ScriptHost::Slot& slot, size_t event) {
    return !slot.runs() && slot.guarded.contains(the_api().events()[event].name);
}

Verdict refusal_by_broken(const std::string& mod) {
    return {Outcome::not_allowed, fmt::format("the mod {} guards this, and is not working; tell an admin", mod)};
}

// Only `false` refuses, so a listener that returns nothing lets it happen.
Result<Verdict> ask_guard(Script& script, const LuaReference& guard, std::string_view causer, ScriptBody push) {
    Verdict verdict;
    FARVOX_TRY(script.call(causer, [&](lua_State* lua) {
        guard.push(lua);
        push(lua);
        lua_call(lua, 1, 2);
        if (lua_isboolean(lua, 1) && lua_toboolean(lua, 1) == 0) {
            verdict = {Outcome::not_allowed, lua_isstring(lua, 2) != 0 ? as_plain_line(string_at(lua, 2)) : ""};
        }
    }));
    return verdict;
}

} // namespace

bool is_heard_by_scripts(const ScriptHost& host, size_t event, Heard when) {
    return std::ranges::any_of(host.slots(), [&](const ScriptHost::Slot& slot) {
        return slot.runs() ? !listeners_of(*slot.script, event, when).empty()
                           : when == Heard::before && refuses_while_off(slot, event);
    });
}

// Both go through a copy of each list, since a listener may add more.
Verdict ask_scripts(ScriptHost& host, size_t event, std::string_view causer, ScriptBody push, bool failures_pass) {
    for (const ScriptHost::Slot& slot : host.slots()) {
        if (refuses_while_off(slot, event) && !failures_pass) {
            return refusal_by_broken(slot.name);
        }
        if (!slot.runs()) {
            continue;
        }
        for (const LuaReference& guard : std::vector(listeners_of(*slot.script, event, Heard::before))) {
            const Result<Verdict> verdict = ask_guard(*slot.script, guard, causer, push);
            if (!verdict && !failures_pass) {
                return refusal_by_broken(slot.name);
            }
            if (verdict && !*verdict) {
                return *verdict;
            }
        }
    }
    return {};
}

void tell_scripts(ScriptHost& host, size_t event, std::string_view causer, ScriptBody push) {
    for (const std::shared_ptr<Script>& script : host.scripts()) {
        for (const LuaReference& follower : std::vector(listeners_of(*script, event, Heard::after))) {
            static_cast<void>(script->call(causer, [&](lua_State* lua) {
                follower.push(lua);
                push(lua);
                lua_call(lua, 1, 0);
            }));
        }
    }
}

} // namespace farvox::server
