#include "server/scripting/binding/api.hpp"

#include "common/base/text.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_binding = 10;
constexpr int64_t steps_per_error = 2000;

int call_upvalue_binding(lua_State* lua) {
    return call_binding(lua, *static_cast<const Binding*>(lua_touserdata(lua, lua_upvalueindex(1))));
}

// Its upvalue is the table's name.
int refuse_unknown_name(lua_State* lua) {
    const char* owner = lua_tostring(lua, lua_upvalueindex(1));
    const std::string key(push_as_text(lua, 2).substr(0, limits::mod_pattern_bytes));
    return luaL_error(lua, "there is no %s.%s%s", owner, key.c_str(), the_api().suggest(owner, key).c_str());
}

// `path` is as "farvox.storage". The tables that are missing are made.
void push_api_table(lua_State* lua, std::string_view path) {
    lua_pushglobaltable(lua);
    for (const std::string_view name : split(path, '.')) {
        push_string(lua, name);
        if (lua_rawget(lua, -2) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_newtable(lua);
            lua_newtable(lua);
            push_string(lua, {path.begin(), name.end()});
            lua_pushcclosure(lua, refuse_unknown_name, 1);
            lua_setfield(lua, -2, "__index");
            lua_setmetatable(lua, -2);
            push_string(lua, name);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, -4);
        }
        lua_remove(lua, -2);
    }
}

} // namespace

void Api::topic(std::string title, std::string introduction) {
    topics_.emplace_back(std::move(title), std::move(introduction));
}

Binding& Api::raw(Binding::Kind kind, std::string_view signature, std::string doc, std::vector<std::string> parameters,
                  std::vector<std::string> results, std::function<int(lua_State*, const Binding&)> call) {
    FARVOX_ASSERT(!topics_.empty());
    const std::string_view path = signature.substr(0, signature.find('('));
    const size_t dot = path.rfind('.');
    Binding binding{.kind = kind,
                    .topic = topics_.back().first,
                    .owner = dot == std::string_view::npos ? "farvox" : "farvox." + std::string(path.substr(0, dot)),
                    .name = std::string(path.substr(dot + 1)),
                    .doc = std::move(doc),
                    .results = std::move(results),
                    .call = std::move(call)};
    if (kind != Binding::Kind::function) {
        binding.owner = parameters.at(0);
        parameters.erase(parameters.begin());
    }
    if (!parameters.empty()) {
        const std::string_view listed = signature.substr(path.size() + 1, signature.size() - path.size() - 2);
        const std::vector<std::string_view> names = split(listed, ',');
        FARVOX_ASSERT(names.size() == parameters.size());
        for (std::string& type : parameters) {
            binding.parameters.push_back({std::string(trim(names[binding.parameters.size()])), std::move(type)});
        }
    }
    FARVOX_ASSERT(std::ranges::none_of(
        bindings_, [&](const Binding& other) { return other.name == binding.name && other.owner == binding.owner; }));
    return bindings_.emplace_back(std::move(binding));
}

size_t Api::event(EventBinding event) {
    FARVOX_ASSERT(std::ranges::count(events_, event.name, &EventBinding::name) == 0);
    events_.push_back(std::move(event));
    return events_.size() - 1;
}

void Api::start(ScriptHost& host) const {
    for (const auto& start_topic : starts_) {
        start_topic(host);
    }
}

void Api::install(lua_State* lua, bool for_tests) const {
    for (const Binding& binding : bindings_) {
        if (binding.kind == Binding::Kind::function && (for_tests || !binding.is_for_tests)) {
            push_api_table(lua, binding.owner);
            push_binding(lua, binding);
            lua_setfield(lua, -2, binding.name.c_str());
            lua_pop(lua, 1);
        }
    }
}

std::string Api::suggest(std::string_view owner, std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Binding& binding : bindings_) {
        if (binding.owner == owner) {
            names.push_back(binding.name);
        }
    }
    const std::optional<std::string_view> meant = nearest_word(name, names);
    return meant && *meant != name ? fmt::format("; did you mean '{}'?", *meant) : "";
}

void Api::name_argument(ScriptError& error, int index, const Binding& binding) {
    const int parameter = index - (binding.kind == Binding::Kind::function ? 1 : 2);
    if (parameter < 0) {
        error.message +=
            fmt::format("; call it with a colon, as in {}:{}(...)", fold_case(binding.owner), binding.name);
    } else {
        error.path.insert(0, binding.parameters[static_cast<size_t>(parameter)].name);
    }
}

const Api& the_api() {
    static const Api api = [] {
        Api made;
        for (ApiTopic* add_topic : api_topics()) {
            add_topic(made);
        }
        return made;
    }();
    return api;
}

int call_binding(lua_State* lua, const Binding& binding) {
    charge(lua, steps_per_binding);
    Script& script = Script::of(lua);
    try {
        if (script.has_stopped()) {
            throw_error("the mod has been switched off");
        }
        if (!binding.sees_deferred_work) {
            script.host().finish_deferred();
        }
        const int results = binding.call(lua, binding);
        if (script.table_depth > 0) { // a metamethod of another binding's argument, and that one is about to run
            script.host().finish_deferred();
        }
        return results;
    } catch (const ScriptError& error) {
        charge(lua, steps_per_error);
        luaL_where(lua, 1);
        push_string(lua, fmt::format("{}: {}{}{}", binding.full_name(), error.path, error.path.empty() ? "" : ": ",
                                     error.message));
    } catch (const std::exception& error) {
        luaL_where(lua, 1);
        push_string(lua, fmt::format("{}: {}", binding.full_name(), error.what()));
    }
    lua_concat(lua, 2);
    return lua_error(lua);
}

void push_binding(lua_State* lua, const Binding& binding) {
    lua_pushlightuserdata(lua, const_cast<Binding*>(&binding));
    lua_pushcclosure(lua, call_upvalue_binding, 1);
}

} // namespace farvox::server
