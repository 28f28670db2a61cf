#include "server/scripting/binding/records.hpp"

#include "common/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {

// Of several wrong keys it names the least, so that the error repeats.
void check_record_keys(lua_State* lua, int index, const std::vector<std::string_view>& keys) {
    charge(lua, std::ssize(keys) * steps_per_value);
    std::optional<std::string_view> unknown;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        charge(lua, steps_per_value);
        const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? string_at(lua, -2) : "";
        if (std::ranges::find(keys, key) == keys.end()) {
            unknown = std::min(key, unknown.value_or(key));
        }
    }
    if (!unknown) {
        return;
    }
    if (unknown->empty()) {
        throw_error("a value has no key; the keys are {}", fmt::join(keys, ", "));
    }
    const std::string_view shown = unknown->substr(0, limits::mod_pattern_bytes);
    if (const std::optional<std::string_view> meant = nearest_word(shown, keys)) {
        throw_error("unknown key '{}'; did you mean '{}'?", shown, *meant);
    }
    throw_error("unknown key '{}'; the keys are {}", shown, fmt::join(keys, ", "));
}

} // namespace farvox::server
