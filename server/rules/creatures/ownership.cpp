#include "server/rules/creatures/ownership.hpp"

#include "server/rules/creatures/creature_rules.hpp"

namespace farvox::server {
namespace {

constexpr uint32_t ticks_of_blame = 10 * ticks_per_second;

} // namespace

const std::string& name_of_owner(const PlayParts& play, const Entity& entity) {
    const Owner& owner = entity.creature->owner;
    const Player* playing = owner.name.empty() ? nullptr : play.players.find_playing(owner.character);
    return playing != nullptr ? playing->info.name : owner.name;
}

Verdict may_handle(const PlayParts& play, const Player& player, const Entity& entity) {
    const Owner& owner = entity.creature->owner;
    const bool is_free = owner.name.empty() ? !play.entities.kinds()[entity.kind].traits.is_protected
                                            : owner.character == *player.character;
    return is_free ? Verdict() : play.events.ask(AccessEvent{player, block_at(entity.body.position)});
}

bool may_be_harmed(const PlayParts& play, const Entity& entity, const Harm& harm) {
    const Entity* attacker = harm.attacker;
    const bool is_owned = !entity.creature->owner.name.empty();
    if (attacker == nullptr || !is_owned || (attacker->creature && attacker->creature->owner.name.empty())) {
        return true;
    }
    const Player* player = attacker->creature ? play.players.find_playing(attacker->creature->owner.character)
                                              : player_of(play, *attacker);
    return player != nullptr && may_handle(play, *player, entity);
}

void lay_blame(const PlayParts& play, Entity& entity, const Harm& harm) {
    Creature& creature = *entity.creature;
    if (const Entity* attacker = harm.attacker) {
        const Player* player = player_of(play, *attacker);
        const std::string owner = attacker->creature ? name_of_owner(play, *attacker) : "";
        creature.harmed_by = player != nullptr ? player->info.name : owner;
        creature.harmed_at = play.entities.tick();
    } else if (play.entities.tick() - creature.harmed_at > ticks_of_blame) {
        creature.harmed_by.clear();
    }
}

} // namespace farvox::server
