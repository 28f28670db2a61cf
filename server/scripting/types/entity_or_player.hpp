// An argument that may be a player or a creature, and the options of harm that name one.
#pragma once

#include "server/rules/combat/attacks.hpp"
#include "server/scripting/binding/records.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/player_handle.hpp"

#include <variant>

namespace farvox::server {

using EntityOrPlayer = std::variant<PlayerHandle, EntityHandle>;

// Null if it is gone.
Entity* body_of(const Script& script, const EntityOrPlayer& handle);
// Throws ScriptError then.
Entity& body_for(const Script& script, const EntityOrPlayer& handle);

// The other way, for a record that has a field for each. Both are empty for null, and for an entity that was removed.
std::pair<std::optional<PlayerHandle>, std::optional<EntityHandle>> handles_of(const PlayParts& play,
                                                                               const Entity* body);

struct AttackOptions {
    std::optional<std::string> cause;
    std::optional<std::string> death;
    std::optional<double> knockback;

    static void fields(auto& field) {
        field("cause", &AttackOptions::cause, "a name for listeners and bots");
        field("death", &AttackOptions::death,
              "what follows a player's name if they die of it, such as `froze`; the attacker's name is added");
        field("knockback", &AttackOptions::knockback, "in blocks a second, away from the attacker");
    }
};

struct HarmOptions : AttackOptions {
    std::optional<EntityOrPlayer> attacker;

    static constexpr RecordName lua_record{
        "HarmOptions", "With an attacker, a player's shield, armour and grace count, and so does `pvp`."};
    static void fields(auto& field) {
        AttackOptions::fields(field);
        field("attacker", &HarmOptions::attacker, "");
    }
};

// `usual` with what the options say. Throws ScriptError for a bad name or speed.
Attack attack_with(const AttackOptions& options, Attack usual);

// Does the harm that `hurt` was called for, to a player's entity or a creature.
HarmResult hurt_for(Script& script, Entity& victim, int amount, const HarmOptions& options, std::string usual_cause);

} // namespace farvox::server
