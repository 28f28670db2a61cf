// The list of all that mods can call and hear of. The Lua tables, the reference and the type definitions are made from
// it.
#pragma once

#include "server/scripting/binding/callback.hpp"
#include "server/scripting/script_host.hpp"

#include <algorithm>
#include <deque>
#include <functional>

namespace farvox::server {

struct Binding {
    enum class Kind : uint8_t { function, method, property };

    struct Parameter {
        std::string name;
        std::string type;
    };

    Kind kind = Kind::function;
    std::string topic;
    std::string owner; // "farvox", a table in it such as "farvox.storage", or the name of a handle
    std::string name;
    std::string doc;
    std::vector<Parameter> parameters; // without a method's own handle
    std::vector<std::string> results;
    std::function<int(lua_State*, const Binding&)> call;
    bool sees_deferred_work = false; // so ScriptHost::defer's work need not be done before it
    bool is_for_tests = false;

    std::string full_name() const { return owner + (kind == Kind::method ? ":" : ".") + name; }
};

// Whether guards are asked before an event, followers are told after it, or both.
enum class Heard : uint8_t { before = 1, after = 2, both = 3 };

struct EventBinding {
    std::string name;
    std::string doc;
    Heard heard = Heard::both;
    std::string type; // of the table that a listener gets

    bool is_heard(Heard when) const { return (static_cast<int>(heard) & static_cast<int>(when)) != 0; }
};

class Api {
public:
    // Heads what follows in the reference.
    void topic(std::string title, std::string introduction = {});

    // `signature` is as "set_block(pos, block)" or "storage.get(key)". `body` is a function or a lambda that takes a
    // Script& and then a value for each parameter, and returns what LuaResults describes. It may throw ScriptError.
    template <typename Body>
    Binding& function(std::string_view signature, std::string_view doc, Body body) {
        return bind(Binding::Kind::function, signature, doc, body, decltype(std::function(body)){});
    }

    // For these two, `body` takes a handle after the Script&, and the signature leaves it out: "give(items)", "name".
    template <typename Body>
    Binding& method(std::string_view signature, std::string_view doc, Body body) {
        return bind(Binding::Kind::method, signature, doc, body, decltype(std::function(body)){});
    }

    template <typename Body>
    Binding& property(std::string_view name, std::string_view doc, Body body) {
        return bind(Binding::Kind::property, name, doc, body, decltype(std::function(body)){});
    }

    // For a function that works on the stack itself, and so has to state its types. A method's first is its handle's.
    Binding& raw(Binding::Kind kind, std::string_view signature, std::string doc, std::vector<std::string> parameters,
                 std::vector<std::string> results, std::function<int(lua_State*, const Binding&)> call);

    // Gives the event's number. listeners.hpp has the ways to raise it.
    size_t event(EventBinding event);

    // `start` is called for each host before any mod runs, as for listening to the game's events.
    void on_start(std::function<void(ScriptHost&)> start) { starts_.push_back(std::move(start)); }

    void start(ScriptHost& host) const;

    // Makes the global `farvox`.
    void install(lua_State* lua, bool for_tests) const;

    // "; did you mean ...?" for a name that `owner` lacks, or nothing.
    std::string suggest(std::string_view owner, std::string_view name) const;

    const std::deque<Binding>& bindings() const { return bindings_; }
    const std::vector<EventBinding>& events() const { return events_; }
    const std::vector<std::pair<std::string, std::string>>& topics() const { return topics_; }

    // For a raw function: as read_value, with the parameter's name in an error.
    template <typename T>
    static T read_argument(lua_State* lua, int index, const Binding& binding) {
        try {
            return LuaType<T>::read(lua, index);
        } catch (ScriptError& error) {
            name_argument(error, index, binding);
            throw;
        }
    }

    TypeBook types;

private:
    static void name_argument(ScriptError& error, int index, const Binding& binding);

    template <typename Body, typename Returned, typename... Parameters>
    Binding& bind(Binding::Kind kind, std::string_view signature, std::string_view doc, Body body,
                  const std::function<Returned(Script&, Parameters...)>& /*types*/) {
        const auto call = [body](lua_State* lua, [[maybe_unused]] const Binding& binding) {
            lua_settop(lua, std::max<int>(lua_gettop(lua), sizeof...(Parameters)));
            return [&]<size_t... index>(std::index_sequence<index...>) {
                // Braces, so that they are read from left to right.
                [[maybe_unused]] std::tuple<std::decay_t<Parameters>...> arguments{
                    read_argument<std::decay_t<Parameters>>(lua, index + 1, binding)...};
                if constexpr (std::is_void_v<Returned>) {
                    body(Script::of(lua), std::move(std::get<index>(arguments))...);
                } else {
                    LuaResults<std::decay_t<Returned>>::push(
                        lua, body(Script::of(lua), std::move(std::get<index>(arguments))...));
                }
                return LuaResults<std::decay_t<Returned>>::count;
            }(std::index_sequence_for<Parameters...>());
        };
        return raw(kind, signature, std::string(doc), {LuaType<std::decay_t<Parameters>>::name(types)...},
                   LuaResults<std::decay_t<Returned>>::names(types), call);
    }

    std::deque<Binding> bindings_;
    std::vector<EventBinding> events_;
    std::vector<std::pair<std::string, std::string>> topics_;
    std::vector<std::function<void(ScriptHost&)>> starts_;
};

// Each file NAME.cpp below server/scripting/api defines one of these as NAME, and the build lists them.
using ApiTopic = void(Api& api);
std::vector<ApiTopic*> api_topics();

const Api& the_api();

// Runs a binding with the arguments on the stack, and turns what it throws into a Lua error.
int call_binding(lua_State* lua, const Binding& binding);
void push_binding(lua_State* lua, const Binding& binding);

} // namespace farvox::server
