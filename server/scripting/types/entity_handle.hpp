// An entity, as mods hold one.
#pragma once

#include "server/entities/entity.hpp"
#include "server/scripting/binding/handles.hpp"

namespace farvox::server {

class Script;

// Never a player's: that is a PlayerHandle.
struct EntityHandle {
    EntityId id = no_entity;

    // Null once it is gone, and while it is not loaded.
    Entity* find(const Script& script) const;

    // Both throw ScriptError then, and the second also for a drop.
    Entity& get(const Script& script) const;
    Entity& get_creature(const Script& script) const;

    static constexpr RecordName lua_handle{
        "Entity", "A creature or a drop. One entity is always the same value, so it can be compared and be a table's "
                  "key. Once `exists` is false, all else but `id` is an error."};
    uint64_t lua_id() const { return id; }
};

// The kind that the script means by a name. Throws ScriptError if there is none, and for the player.
KindId kind_for(Script& script, std::string_view typed);

// Throws ScriptError unless it is in the world.
const glm::dvec3& checked_place(const glm::dvec3& pos);

} // namespace farvox::server
