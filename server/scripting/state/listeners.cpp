#include "server/scripting/state/listeners.hpp"

#include "server/scripting/plain_text.hpp"

namespace farvox::server {
namespace {

std::vector<LuaReference>& listeners_of(Script& script, size_t event, Heard when) {
    Listeners::OfEvent& listeners = script.state<Listeners>().events[event];
    return when == Heard::before ? listeners.guards : listeners.followers;
}

bool refuses_while_off(const ScriptHost::Slot& slot, size_t event) {
    return !slot.runs() && slot.guards.events.contains(the_api().events()[event].name);
}

Verdict refusal_by_broken(const std::string& mod) {
    return {Outcome::not_allowed, fmt::format("the mod {} guards this, and is not working; tell an admin", mod)};
}

struct EditCounter final : WorldListener {
    explicit EditCounter(ScriptHost& host) { host.game().play().world.add_listener(*this); }

    void blocks_edited(const BlocksEdited& /*edit*/) override { ++edits; }
    void data_edited(const DataEdited& /*edit*/) override { ++edits; }

    uint64_t edits = 0;
};

// All that a rule may have looked at before it asks.
struct Circumstances {
    uint64_t edits = 0;
    std::vector<ItemStack> inventory;
    glm::dvec3 position{0};
    GameMode mode = GameMode::creative;
    std::optional<BlockPos> container;

    static Circumstances of(ScriptHost& host, std::string_view name) {
        const uint64_t edits = host.shared<EditCounter>().edits;
        const Player* player = host.game().play().players.find(name);
        return player == nullptr ? Circumstances{edits}
                                 : Circumstances{edits, player->belongings().stacks, player->mover.body().position,
                                                 player->mode, player->container};
    }

    bool operator==(const Circumstances&) const = default;
};

// A guard that returns nothing lets it happen. A nil with a reason refuses, as in `return members[name], "Why not."`.
Result<Verdict> ask_guard(Script& script, const LuaReference& guard, const RaisedEvent& event) {
    const auto look = [&] {
        return event.only_decides ? Circumstances::of(script.host(), event.causer) : Circumstances();
    };
    Verdict verdict;
    FARVOX_TRY(script.call(event.causer, [&](lua_State* lua) {
        const Circumstances before = look();
        guard.push(lua);
        event.push(lua);
        lua_call(lua, 1, 2);
        script.host().finish_deferred();
        if (look() != before) {
            guard.push(lua);
            throw_error("{}: a guard of '{}' may not change blocks or its player; do that in farvox.after(0, ...)",
                        pop_place_of_function(lua), the_api().events()[event.number].name);
        }
        if (lua_toboolean(lua, 1) == 0 && (lua_isboolean(lua, 1) || !lua_isnil(lua, 2))) {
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
Verdict ask_scripts(ScriptHost& host, const RaisedEvent& event) {
    for (const ScriptHost::Slot& slot : host.slots()) {
        if (!event.only_mod.empty() && slot.name != event.only_mod) {
            continue;
        }
        if (refuses_while_off(slot, event.number) && !event.failures_pass) {
            return refusal_by_broken(slot.name);
        }
        if (!slot.runs()) {
            continue;
        }
        for (const LuaReference& guard : std::vector(listeners_of(*slot.script, event.number, Heard::before))) {
            const Result<Verdict> verdict = ask_guard(*slot.script, guard, event);
            if (!verdict && !event.failures_pass) {
                return refusal_by_broken(slot.name);
            }
            if (verdict && !*verdict) {
                return *verdict;
            }
        }
    }
    return {};
}

void tell_scripts(ScriptHost& host, const RaisedEvent& event) {
    for (const std::shared_ptr<Script>& script : host.scripts()) {
        if (!event.only_mod.empty() && script->name() != event.only_mod) {
            continue;
        }
        for (const LuaReference& follower : std::vector(listeners_of(*script, event.number, Heard::after))) {
            static_cast<void>(script->call(event.causer, [&](lua_State* lua) {
                follower.push(lua);
                event.push(lua);
                lua_call(lua, 1, 0);
            }));
        }
    }
}

} // namespace farvox::server
