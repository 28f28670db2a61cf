// Mods' guards and followers, and the way from an event of the game to them.
#pragma once

#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"

namespace farvox::server {

// What a script has registered, by the event's number.
struct Listeners {
    struct OfEvent {
        std::vector<LuaReference> guards;
        std::vector<LuaReference> followers;
    };

    std::vector<OfEvent> events{the_api().events().size()};
    size_t count = 0;
};

// Whether ask_scripts or tell_scripts has anything to do, so that an event costs next to nothing while none listens.
bool is_heard_by_scripts(const ScriptHost& host, size_t event, Heard when);

struct RaisedEvent {
    size_t number = 0;
    std::string_view causer;
    ScriptBody push;           // the event's table, which is made anew for each listener
    std::string_view only_mod; // that hears of it; empty for all
    bool failures_pass = false;
    bool only_decides = false; // the rule relies on what it saw, so a guard that changes blocks or the causer fails
};

// A guard that fails refuses, and so does each guard of a mod that does not run, unless `failures_pass`.
Verdict ask_scripts(ScriptHost& host, const RaisedEvent& event);
void tell_scripts(ScriptHost& host, const RaisedEvent& event);

// Lets mods hear of an event of the EventBus. `describe(host, event)` gives the record that they get, or a
// std::optional of it where they are not to hear of all. Its `player` is who caused what they do.
template <typename Event, typename Describe>
void add_event(Api& api, std::string name, Heard heard, std::string doc, Describe describe) {
    using Described = decltype(std::optional(describe(std::declval<ScriptHost&>(), std::declval<const Event&>())));
    const size_t number =
        api.event({std::move(name), std::move(doc), heard, LuaType<typename Described::value_type>::name(api.types)});

    const auto raise = [=](ScriptHost& host, const Event& event, Heard when) -> Verdict {
        const Described record =
            is_heard_by_scripts(host, number, when) ? Described(describe(host, event)) : std::nullopt;
        if (!record) {
            return {};
        }
        const auto push = [&](lua_State* lua) { push_value(lua, *record); };
        RaisedEvent raised{number, causer_in(*record), push};
        if constexpr (requires { record->failures_pass; }) {
            raised.failures_pass = record->failures_pass;
        }
        if constexpr (requires { record->only_mod; }) {
            raised.only_mod = record->only_mod;
        }
        raised.only_decides = requires { record->only_decides; };
        if (when == Heard::before) {
            return ask_scripts(host, raised);
        }
        tell_scripts(host, raised);
        return {};
    };
    api.on_start([=](ScriptHost& host) {
        EventBus& bus = host.game().events();
        bus.guard<Event>([=, &host](const Event& event) { return raise(host, event, Heard::before); });
        bus.follow<Event>([=, &host](const Event& event) { static_cast<void>(raise(host, event, Heard::after)); });
    });
}

} // namespace farvox::server
