#include "server/scripting/binding/callback.hpp"

#include "common/base/text.hpp"

#include <fmt/format.h>

namespace farvox::server {

struct LuaReference::Slot {
    Slot(std::weak_ptr<Script> script, int reference) : owner(std::move(script)), number(reference) {}
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

    ~Slot() {
        if (const std::shared_ptr<Script> script = owner.lock()) {
            script->release(number);
        }
    }

    std::weak_ptr<Script> owner;
    int number;
};

LuaReference::LuaReference(lua_State* lua, int index) {
    lua_pushvalue(lua, index);
    slot_ = std::make_shared<Slot>(Script::of(lua).weak_from_this(), luaL_ref(lua, LUA_REGISTRYINDEX));
}

std::shared_ptr<Script> LuaReference::script() const {
    std::shared_ptr<Script> owner = slot_ ? slot_->owner.lock() : nullptr;
    return owner && !owner->has_stopped() ? owner : nullptr;
}

void LuaReference::push(lua_State* lua) const {
    FARVOX_ASSERT(slot_->owner.lock().get() == &Script::of(lua));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, slot_->number);
}

std::string name_of_function(std::string_view parameters, const std::vector<std::string>& types,
                             const std::vector<std::string>& results) {
    const std::vector<std::string_view> names = split(parameters, ',');
    FARVOX_ASSERT(types.empty() || (!parameters.empty() && names.size() == types.size()));
    std::vector<std::string> typed;
    for (const std::string& type : types) {
        typed.push_back(fmt::format("{}: {}", trim(names[typed.size()]), type));
    }
    // To lua-language-server, a bracket after the colon would enclose all the results.
    std::vector<std::string> returned;
    for (const std::string& type : results) {
        const bool is_optional_union = type.starts_with('(') && type.ends_with(")?");
        returned.push_back(is_optional_union ? type.substr(1, type.size() - 3) + "|nil" : type);
    }
    return fmt::format("fun({}){}{}", fmt::join(typed, ", "), results.empty() ? "" : ": ", fmt::join(returned, ", "));
}

std::string pop_place_of_function(lua_State* lua) {
    lua_Debug function{};
    lua_getinfo(lua, ">S", &function);
    return fmt::format("{}:{}", function.short_src, function.linedefined);
}

} // namespace farvox::server
