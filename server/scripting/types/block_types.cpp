#include "server/scripting/types/block_types.hpp"

#include "common/base/text.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/modding/box_edits.hpp"
#include "server/scripting/script.hpp"

#include <charconv>

namespace farvox::server {
namespace {

constexpr size_t remembered_texts = 4096;
constexpr size_t longest_block_text = 512;
constexpr int64_t steps_per_parse = 600;

// The keys between the brackets of a text that has parsed.
std::vector<std::string_view> named_properties(std::string_view text) {
    std::vector<std::string_view> keys;
    if (const size_t open = text.find('['); open != std::string_view::npos) {
        for (const std::string_view pair : split(text.substr(open + 1), ',')) {
            keys.push_back(trim(pair.substr(0, pair.find('='))));
        }
    }
    return keys;
}

void add_states(Script& script, std::string_view text, std::vector<bool>& by_state) {
    const BlockRegistry& blocks = script.game().registry();
    const StateId named = script.state<BlockNames>().state_of(text);
    const std::vector<std::string_view> keys = named_properties(text);
    script.charge(std::ssize(by_state) / 2);
    for (size_t index = 0; index < by_state.size(); ++index) {
        const auto state = static_cast<StateId>(index);
        const auto agrees = [&](std::string_view key) {
            return blocks.value_of(state, key) == blocks.value_of(named, key);
        };
        if (blocks.default_of(state) == blocks.default_of(named) && std::ranges::all_of(keys, agrees)) {
            by_state[index] = true;
        }
    }
}

} // namespace

StateId BlockNames::state_of(std::string_view text) {
    if (const auto known = states_.find(text); known != states_.end()) {
        return known->second;
    }
    if (text.size() > longest_block_text) {
        throw_error("a block's text has at most {} bytes", longest_block_text);
    }
    script_.charge(steps_per_parse);
    const StateId state = or_throw(resolve_block(script_.game().registry(), script_.name(), text));
    if (states_.size() == remembered_texts) {
        states_.clear();
    }
    states_.emplace(text, state);
    return state;
}

void BlockNames::push_text(lua_State* lua, StateId state) {
    const BlockRegistry& blocks = script_.game().registry();
    const BlockState& block = blocks[state];
    shadowed_.resize(blocks.size());
    if (shadowed_[state] == Shadowed::unknown) {
        const std::string own = own_name(script_.name(), block.name);
        shadowed_[state] = own != block.name && blocks.defines(own) ? Shadowed::yes : Shadowed::no;
    }
    if (shadowed_[state] == Shadowed::yes) {
        push_string(lua, fmt::format("{}:{}", base_mod_name, block.text));
    } else {
        push_string(lua, block.text);
    }
}

LuaBlock LuaType<LuaBlock>::read(lua_State* lua, int index) {
    if (!fits(lua, index)) {
        throw_mismatch(lua, index, R"(a block, such as "stone")");
    }
    return {Script::of(lua).state<BlockNames>().state_of(string_at(lua, index))};
}

void LuaType<LuaBlock>::push(lua_State* lua, LuaBlock block) {
    Script::of(lua).state<BlockNames>().push_text(lua, block.state);
}

BlockSet LuaType<BlockSet>::read(lua_State* lua, int index) {
    using Texts = std::vector<std::string>;
    Script& script = Script::of(lua);
    const auto given = read_value<std::variant<std::string, Texts>>(lua, index);
    const auto* one = std::get_if<std::string>(&given);
    BlockSet set{std::vector<bool>(script.game().registry().size())};
    for (const std::string& text : one != nullptr ? Texts{*one} : std::get<Texts>(given)) {
        add_states(script, text, set.by_state);
    }
    return set;
}

// Each state's text is made once, and kept in a table by state. A run of one state repeats the top of the stack.
void LuaType<BlockList>::push(lua_State* lua, const BlockList& list) {
    auto& names = Script::of(lua).state<BlockNames>();
    lua_createtable(lua, static_cast<int>(list.states.size()), 0);
    const int cells = lua_gettop(lua);
    lua_newtable(lua);
    const int texts = lua_gettop(lua);
    lua_pushnil(lua);
    StateId last = unchanged;
    for (lua_Integer place = 0; const StateId state : list.states) {
        if (state != last) {
            last = state;
            lua_pop(lua, 1);
            if (lua_rawgeti(lua, texts, state) == LUA_TNIL) {
                lua_pop(lua, 1);
                names.push_text(lua, state);
                lua_pushvalue(lua, -1);
                lua_rawseti(lua, texts, state);
            }
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, cells, ++place);
    }
    lua_settop(lua, cells);
}

// The table keeps its strings alive, so for this one call a string's address stands for its state. Values are popped a
// batch at a time, since each call into Lua costs as much as all the rest.
BlockList read_block_list(lua_State* lua, int index, size_t count) {
    constexpr size_t batch = 256;
    constexpr size_t slots = 256;
    constexpr size_t alignment = 16;
    if (!lua_istable(lua, index)) {
        throw_mismatch(lua, index, "a list of blocks");
    }
    if (const size_t length = lua_rawlen(lua, index); length > count) {
        throw_error("the list has {} blocks, and the box only {} cells", length, count);
    }
    luaL_checkstack(lua, batch + LUA_MINSTACK, nullptr);
    const int top = lua_gettop(lua);
    std::array<std::pair<const void*, StateId>, slots> known{};
    BlockList list{std::vector<StateId>(count, unchanged)};
    for (size_t place = 0; place < count; ++place) {
        if (place % batch == 0) {
            lua_settop(lua, top);
        }
        const int type = lua_rawgeti(lua, index, static_cast<lua_Integer>(place) + 1);
        if (type == LUA_TNIL || (type == LUA_TBOOLEAN && lua_toboolean(lua, -1) == 0)) {
            continue;
        }
        const void* address = lua_topointer(lua, -1);
        auto& [known_address, state] = known[reinterpret_cast<uintptr_t>(address) / alignment % slots];
        if (type != LUA_TSTRING || known_address != address) {
            state = pop_value<LuaBlock>(lua, [&] { return fmt::format("[{}]", place + 1); }).state;
            known_address = address;
        }
        list.states[place] = state;
    }
    lua_settop(lua, top);
    return list;
}

PropertyValue property_value(std::string_view text) {
    if (text == "true" || text == "false") {
        return text == "true";
    }
    int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::to_string(number) == text ? PropertyValue(number) : PropertyValue(std::string(text));
}

std::string property_text(const PropertyValue& value) {
    return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

} // namespace farvox::server
