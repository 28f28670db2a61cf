#include "server/game/kill_ledger.hpp"

#include "common/base/log.hpp"
#include "common/sim/collision.hpp"
#include "server/editing/revert/revert_plan.hpp"
#include "server/rules/creatures/creature_events.hpp"

namespace farvox::server {

KillLedger& KillLedger::start(EventBus& events, const Parts& parts) {
    const auto ledger = std::make_shared<KillLedger>(parts);
    events.follow<EntityHarmEvent>([ledger](const EntityHarmEvent& event) {
        const bool has_burned = event.entity.health == 0 && event.harm.cause.name == harm_by_burning.name;
        if (Entity* entity = has_burned ? ledger->entities_.find(event.entity.id) : nullptr) {
            ledger->blame_arsonist(*entity);
        }
    });
    events.follow<EntityDeathEvent>([ledger](const EntityDeathEvent& death) { ledger->record(death.entity); });
    return *ledger;
}

// Before it dies, so that its loot is put down to them too.
void KillLedger::blame_arsonist(Entity& entity) const {
    std::string& killer = entity.creature->harmed_by;
    Bounds::of_body(entity.body).for_each_cell([&](BlockPos cell) {
        if (!entity.is_wild && killer.empty() && world_.state_at(cell).harm > 0) {
            killer = last_editor(cell);
        }
    });
}

// It runs on the tick, so it looks at the newest rows only. Lava that has flowed stands under whoever poured it.
std::string KillLedger::last_editor(BlockPos cell) const {
    int rows_left = 64;
    std::string actor;
    const Result<> read = history_.visit(cell, [&](const HistoryRow& row) -> Result<bool> {
        const ChunkChanges changes = FARVOX_TRY(changes_of(row, world_.registry().size()));
        const auto index = static_cast<uint16_t>(local_of(cell).index());
        const bool is_found = std::ranges::count(changes.states, index, &StateChange::cell) > 0;
        actor = is_found ? row.actor : "";
        return !is_found && --rows_left > 0;
    });
    if (!read) {
        log::error("{}", read.error().message);
    }
    return actor;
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
