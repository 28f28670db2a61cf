// What mods' items do: the functions that a script has registered for them, and the calling of those.
#pragma once

#include "server/rules/combat/combat_events.hpp"
#include "server/scripting/binding/callback.hpp"
#include "server/scripting/types/block_types.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {

struct UseItemRecord {
    PlayerHandle player;
    std::string item;
    int slot = 0;
    std::optional<BlockPos> pos;
    std::optional<std::string_view> block;
    std::optional<LuaBlock> state;
    std::optional<std::string_view> face;
    std::optional<BlockPos> before;

    static constexpr RecordName lua_record{"UseItemEvent", "All from `pos` on are nil unless a block is aimed at."};
    static void fields(auto& field) {
        field("player", &UseItemRecord::player, "");
        field("item", &UseItemRecord::item, "its name");
        field("slot", &UseItemRecord::slot, "counted from 1; in creative the item need not be there");
        field("pos", &UseItemRecord::pos, "within reach and in sight, but perhaps protected: ask `may_build`");
        field("block", &UseItemRecord::block, "the name of the block there");
        field("state", &UseItemRecord::state, "that block with its properties");
        field("face", &UseItemRecord::face, "the side that is aimed at, such as `up` or `north`");
        field("before", &UseItemRecord::before, "the cell on that side");
    }
};

struct ItemCallRecord : UseItemRecord {
    LuaStack stack;
    std::optional<double> seconds;

    static constexpr RecordName lua_record{"ItemUse", "What an item's behaviour is told."};
    static void fields(auto& field) {
        UseItemRecord::fields(field);
        field("stack", &ItemCallRecord::stack, "a copy of what is used");
        field("seconds", &ItemCallRecord::seconds, "on release, how long it was held");
    }
};

struct ItemBehaviour {
    using OnUse = Callback<Reply(ItemCallRecord), "event">;

    OnUse on_use;
    OnUse on_release;

    static constexpr RecordName lua_record{
        "ItemBehaviour",
        "What an item does. Each function returns nothing, a text for the player, or `false` and why."};
    static void fields(auto& field) {
        field.optional("on_use", &ItemBehaviour::on_use,
                       "the place button has gone down. Refused, a hold does not begin, and food is eaten instead.");
        field.optional("on_release", &ItemBehaviour::on_release,
                       "it has come up, for `use = \"hold\"`; not if the item was put away meanwhile");
    }
};

UseItemRecord describe_item_use(ScriptHost& host, const UseItemEvent& event);

// Throws ScriptError.
void add_item_behaviour(Script& script, std::string_view name, const ItemBehaviour& behaviour);

// Once the script has loaded: fails if one of its mod's items names a behaviour that nobody has.
Result<> check_item_behaviours(Script& script);

void call_item_behaviour(ScriptHost& host, const ItemBehaviourEvent& event);

} // namespace farvox::server
