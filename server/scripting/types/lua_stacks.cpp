#include "server/scripting/types/lua_stacks.hpp"

#include "common/base/text.hpp"
#include "common/sim/items/wear.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/scripting/script.hpp"
#include "server/scripting/types/seal.hpp"

#include <charconv>

namespace farvox::server {
namespace {

constexpr std::string_view stack_name_key = "name";
constexpr int64_t steps_per_stack = 60;
constexpr int64_t steps_per_stack_key = 600;

// The seal names the item, so it fits no other.
std::string seal_context(const Script& script, std::string_view item) {
    return fmt::format("{} {}", script.game().play().world.stamps().salt(), item);
}

// What was not written as JSON, as by an admin's `give`, is text.
Value read_stack_value(const std::string& text) {
    const Value value = Value::parse(text, nullptr, false);
    return value.is_discarded() ? Value(text) : value;
}

ItemData with_stack_value(const ItemData& data, const std::string& key, const Value& value) {
    const std::string text = value.dump(-1, ' ', false, Value::error_handler_t::replace);
    if (read_stack_value(text) != value) {
        throw_error("the data '{}' holds a text that is not UTF-8, or a number that is not finite", key);
    }
    return or_throw(data.with(key, text));
}

ItemStack from_lua(Script& script, const LuaStack& table) {
    ItemStack stack = or_throw(resolve_item(script.game().items(), script.name(), table.item, table.count));
    if (table.sealed) {
        script.charge(steps_per_stack_key);
        const std::optional<std::string> text =
            unseal(*table.sealed, seal_context(script, script.game().items()[stack.item].name));
        if (!text) {
            throw_error("`sealed` is not from a stack of {} in this world", table.item);
        }
        stack.data = or_throw(ItemData::parse(*text));
    }
    if (table.name) {
        stack.data = or_throw(stack.data.with(stack_name_key, *table.name));
    }
    if (table.wear) {
        stack = with_wear(stack, *table.wear, script.game().items());
    }
    for (const auto& [key, value] : table.data.value_or(std::map<std::string, Value>())) {
        script.charge(steps_per_stack_key);
        if (!is_bare_name(key) || own_name(script.name(), key) == stack_name_key) {
            throw_error("a key of a stack's data is lower-case letters, digits and `_`, and not '{}'",
                        escape_controls(key.substr(0, limits::data_name_bytes)));
        }
        stack.data = with_stack_value(stack.data, own_name(script.name(), key), value);
    }
    return stack;
}

bool is_empty_table(lua_State* lua, int index) {
    const TableLevel level(lua);
    lua_pushnil(lua);
    const bool has_entry = lua_next(lua, index) != 0;
    lua_pop(lua, has_entry ? 2 : 0);
    return !has_entry;
}

// "3 stick" or "stick".
LuaStack read_stack_text(std::string_view text) {
    text = trim(text);
    const std::string_view first = text.substr(0, text.find(' '));
    if (first.size() == text.size() || first.find_first_not_of("0123456789.-") != std::string_view::npos) {
        return {std::string(text)};
    }
    const std::string_view digits =
        first.ends_with(".0") ? first.substr(0, first.size() - 2) : first; // as Lua prints 6 / 2
    uint16_t count = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (error != std::errc() || end != digits.data() + digits.size()) {
        throw_error("a count is a whole number from 0 to {}, not {}", UINT16_MAX,
                    first.substr(0, limits::data_name_bytes));
    }
    return {std::string(trim(text.substr(first.size()))), count};
}

} // namespace

LuaStack to_lua(Script& script, const ItemStack& stack) {
    script.charge(steps_per_stack);
    LuaStack table{script.game().items()[stack.item].name, stack.count};
    std::string others;
    for (const std::string_view pair :
         stack.data.empty() ? std::vector<std::string_view>() : split(stack.data.text(), ',')) {
        script.charge(steps_per_stack_key);
        const std::string_view key = pair.substr(0, pair.find('='));
        if (key == stack_name_key) {
            table.name = stack.data.value(key);
        } else if (key == wear_key && wear_of(stack, script.game().items()) > 0) {
            table.wear = static_cast<uint16_t>(wear_of(stack, script.game().items()));
        } else if (mod_of_name(key) == script.name()) {
            (table.data ? *table.data : table.data.emplace())[std::string(without_mod(key))] =
                read_stack_value(stack.data.value(key));
        } else {
            others.append(others.empty() ? "" : ",").append(pair);
        }
    }
    if (!others.empty()) {
        table.sealed = seal(others, seal_context(script, table.item));
    }
    return table;
}

std::optional<LuaStack> to_lua_unless_empty(Script& script, const ItemStack& stack) {
    return stack.empty() ? std::nullopt : std::optional(to_lua(script, stack));
}

StackArgument LuaType<StackArgument>::read(lua_State* lua, int index) {
    if (!fits(lua, index)) {
        throw_mismatch(lua, index, "an item's name, or a Stack");
    }
    if (index < lua_gettop(lua) && lua_type(lua, index + 1) == LUA_TNUMBER) { // it would be passed over
        throw_error(R"(the count goes with the item, as in "3 stick" or {{ item = "stick", count = 3 }})");
    }
    const LuaStack table = lua_istable(lua, index) ? read_value<LuaStack>(lua, index)
                                                   : read_stack_text(read_value<std::string_view>(lua, index));
    if (table.item.find('[') != std::string::npos) {
        throw_error("an item's name has no brackets here; give a Stack with `name` or `data`");
    }
    Script& script = Script::of(lua);
    script.charge(steps_per_stack);
    return {from_lua(script, table)};
}

StacksArgument LuaType<StacksArgument>::read(lua_State* lua, int index) {
    const bool is_list = lua_istable(lua, index) && (lua_rawlen(lua, index) > 0 || is_empty_table(lua, index));
    StacksArgument all;
    for (const StackArgument& one : is_list ? read_value<std::vector<StackArgument>>(lua, index)
                                            : std::vector{read_value<StackArgument>(lua, index)}) {
        if (!one.stack.empty()) {
            all.stacks.push_back(one.stack);
        }
    }
    return all;
}

} // namespace farvox::server
