#include "server/scripting/types/entity_or_player.hpp"

#include "common/sim/movement/push.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/script.hpp"

namespace farvox::server {

Entity* body_of(const Script& script, const EntityOrPlayer& handle) {
    if (const auto* name = std::get_if<PlayerHandle>(&handle)) {
        const Player* player = name->find(script);
        return player != nullptr ? &player->entity : nullptr;
    }
    return std::get<EntityHandle>(handle).find(script);
}

Entity& body_for(const Script& script, const EntityOrPlayer& handle) {
    const auto* player = std::get_if<PlayerHandle>(&handle);
    return player != nullptr ? player->get(script).entity : std::get<EntityHandle>(handle).get(script);
}

std::pair<std::optional<PlayerHandle>, std::optional<EntityHandle>> handles_of(const PlayParts& play,
                                                                               const Entity* body) {
    if (const Player* player = body != nullptr ? player_of(play, *body) : nullptr) {
        return {PlayerHandle(*player), std::nullopt};
    }
    if (body != nullptr && body->id != no_entity) {
        return {std::nullopt, EntityHandle{body->id}};
    }
    return {};
}

Attack attack_with(const AttackOptions& options, Attack usual) {
    if (options.cause && !is_bare_name(without_mod(*options.cause))) {
        throw_error("a cause is a name of lower-case letters, digits and `_`");
    }
    usual.knockback = options.knockback.value_or(usual.knockback);
    if (usual.knockback < 0 || usual.knockback > limits::push_speed) {
        throw_error("`knockback` runs from 0 to {}, and is not {}", limits::push_speed, usual.knockback);
    }
    usual.cause = as_plain_line(options.cause.value_or(usual.cause), 2 * limits::data_name_bytes);
    usual.death = as_plain_line(options.death.value_or(usual.death));
    return usual;
}

HarmResult hurt_for(Script& script, Entity& victim, int amount, const HarmOptions& options, std::string usual_cause) {
    const Entity* attacker = options.attacker ? body_of(script, *options.attacker) : nullptr;
    const bool is_creatures = attacker != nullptr && attacker->layer != Layer::players;
    const Attack attack = attack_with(options, {std::move(usual_cause), is_creatures ? "was slain" : "died"});
    return hurt(script.game().play(), victim, {{attack.cause, attack.death}, amount, attacker, attack.knockback},
                script.game().now());
}

} // namespace farvox::server
