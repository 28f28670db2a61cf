// What mods' blocks do: the functions that a script has registered for them, and the calling of those.
#pragma once

#include "server/scripting/binding/callback.hpp"
#include "server/scripting/types/block_types.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {

struct BehaviourEvent;
struct BlockCall;

struct BlockCallRecord {
    BlockPos pos;
    std::string_view block;
    LuaBlock state;

    static constexpr RecordName lua_record{"BlockCall", "What a behaviour's function is told."};
    static void fields(auto& field) {
        field("pos", &BlockCallRecord::pos, "");
        field("block", &BlockCallRecord::block, "the name of the block that is there now");
        field("state", &BlockCallRecord::state, "that block with its properties");
    }
};

struct BlockUseRecord : BlockCallRecord {
    PlayerHandle player;

    static constexpr RecordName lua_record{"BlockUse", "Of a block of two cells, `pos` is the part that was placed."};
    static void fields(auto& field) {
        BlockCallRecord::fields(field);
        field("player", &BlockUseRecord::player, "");
    }
};

struct BlockChangeRecord : BlockCallRecord {
    std::string_view old_block;
    LuaBlock old_state;

    static constexpr RecordName lua_record{"BlockChange", "Changes that the mod has yet to hear of come as one."};
    static void fields(auto& field) {
        BlockCallRecord::fields(field);
        field("old_block", &BlockChangeRecord::old_block, "the name of the block that was there");
        field("old_state", &BlockChangeRecord::old_state, "that block with its properties");
    }
};

struct Behaviour {
    Callback<Reply(BlockUseRecord), "event"> on_use;
    Callback<void(BlockChangeRecord), "event"> on_change;
    Callback<void(BlockCallRecord), "event"> on_neighbour_change;
    Callback<void(BlockCallRecord), "event"> on_timer;
    bool is_public = false;

    static constexpr RecordName lua_record{"Behaviour", "What a block does."};
    static void fields(auto& field) {
        field.optional("on_use", &Behaviour::on_use,
                       "a player has used it, after it has toggled or opened; it may return a text for them, or "
                       "`false` and why not");
        field.optional("on_change", &Behaviour::on_change, "it has come, gone or changed its properties, by anything");
        field.optional("on_neighbour_change", &Behaviour::on_neighbour_change,
                       "one of the six cells beside it has changed, by anything");
        field.optional("on_timer", &Behaviour::on_timer, "its timer has run out");
        field.optional(
            "public", &Behaviour::is_public,
            "`on_use` also runs for those who may not build there; for them the block neither toggles nor opens");
    }
};

// Those of one script.
class Behaviours {
public:
    explicit Behaviours(Script& script) : script_(script) {}

    // `name` is the `behaviour` of some blocks, or else a block's own name. Throws ScriptError.
    void add(std::string_view name, const Behaviour& behaviour);

    // Once the script has loaded: fails if one of its mod's blocks names a behaviour that nobody has.
    Result<> check() const;

    bool has_timer_for(const BlockState& block) const { return find(block, &Behaviour::on_timer) != nullptr; }

    bool is_public(const BlockState& block) const;
    void use(const BehaviourEvent& event) const;

    // Makes the calls that are due, and those that they cause, while the script has credit.
    void run_due();

    // A reload of another mod may change which blocks have a behaviour.
    void follow_content() { watched_states_ = 0; }

    // Tells the world which blocks the script is to hear of.
    void watch();

private:
    template <typename Function>
    const Function* find(const BlockState& block, Function Behaviour::*function) const;
    const Behaviour* named_by(const BlockState& block) const;
    void make_call(const BlockCall& call);

    Script& script_;
    std::map<std::string, Behaviour, std::less<>> by_behaviour_;
    std::map<std::string, Behaviour, std::less<>> by_block_;
    size_t watched_states_ = 0; // a reload of another mod may add some
};

} // namespace farvox::server
