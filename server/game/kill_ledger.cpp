#include "server/game/kill_ledger.hpp"

#include "server/rules/creature_events.hpp"

namespace farvox::server {

KillLedger& KillLedger::start(EventBus& events, Entities& entities, EntityColumns& columns, Recorder& recorder) {
    const auto ledger = std::make_shared<KillLedger>(entities, columns, recorder);
    events.follow<EntityDeathEvent>([ledger](const EntityDeathEvent& death) { ledger->record(death.entity); });
    return *ledger;
}

void KillLedger::record(const Entity& entity) {
    if (entity.is_wild || !recorder_.records_players()) {
        return;
    }
    const Creature& creature = *entity.creature;
    std::string victim = entities_.kinds()[entity.kind].name;
    victim = creature.owner.name.empty() ? victim : fmt::format("{}'s {}", creature.owner.name, victim);
    victim = creature.name_tag.empty() ? victim : fmt::format("{} \"{}\"", victim, creature.name_tag);
    recorder_.save(Kill{.actor = creature.harmed_by,
                        .pos = block_at(entity.body.position),
                        .entity = entity.id,
                        .victim = std::move(victim)});
    columns_.bury(entity);
}

Result<bool> KillLedger::revive(uint64_t entity, TimePoint now) {
    const Entity* living = FARVOX_TRY(columns_.fetch(entity, now));
    return living != nullptr ? true : columns_.exhume(entity);
}

Result<bool> KillLedger::take_away(uint64_t entity, TimePoint now) {
    Entity* living = FARVOX_TRY(columns_.fetch(entity, now));
    if (living != nullptr) {
        columns_.bury(*living);
        entities_.remove(*living);
    }
    return living != nullptr;
}

} // namespace farvox::server
