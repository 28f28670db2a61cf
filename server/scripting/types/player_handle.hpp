// A player, as mods hold one.
#pragma once

#include "server/scripting/binding/handles.hpp"
#include "server/sessions/player.hpp"

namespace farvox {

constexpr std::array<std::string_view, 2> lua_names(GameMode /*mode*/) {
    return {"creative", "survival"};
}

} // namespace farvox

namespace farvox::server {

class Script;

constexpr std::array<std::string_view, 4> lua_names(Role /*role*/) {
    return {"visitor", "builder", "moderator", "admin"};
}

// It stands for the name, so it is the same in each visit, and also serves while they are away.
struct PlayerHandle {
    std::string name;

    PlayerHandle() = default;
    explicit PlayerHandle(std::string player_name) : name(std::move(player_name)) {}
    PlayerHandle(const Player& player) : name(player.info.name) {}

    // Null while they are not in the world.
    Player* find(const Script& script) const;

    // Throws ScriptError then.
    Player& get(const Script& script) const;
    // Also while they are away. Throws ScriptError if nobody has joined under the name.
    PublicKey key(Script& script) const;

    static constexpr RecordName lua_handle{
        "Player", "A person or a bot. One name is always the same value, so it can be compared and be a table's key."};
    uint64_t lua_id() const;
    std::string_view causer() const { return name; }
};

} // namespace farvox::server
