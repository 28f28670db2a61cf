// Joins the history to the creatures: it records the deaths of those that were kept, and lets a rollback undo them.
#pragma once

#include "server/editing/recorder.hpp"
#include "server/editing/revert/revival.hpp"
#include "server/entities/entity_columns.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class KillLedger final : public CreatureReviver {
public:
    // All of these outlive it.
    struct Parts {
        Entities& entities;
        EntityColumns& columns;
        Recorder& recorder;
        const World& world;
        const HistoryReader& history;
    };

    // It lives as long as `events`. It must listen before the mods do, who may take a dying creature apart.
    static KillLedger& start(EventBus& events, const Parts& parts);

    explicit KillLedger(const Parts& parts)
        : entities_(parts.entities), columns_(parts.columns), recorder_(parts.recorder), world_(parts.world),
          history_(parts.history) {}

    Result<bool> revive(uint64_t entity, TimePoint now) override;
    Result<bool> take_away(uint64_t entity, TimePoint now) override;

private:
    void blame_arsonist(Entity& entity) const;
    std::string last_editor(BlockPos cell) const;
    void record(const Entity& entity);

    Entities& entities_;
    EntityColumns& columns_;
    Recorder& recorder_;
    const World& world_;
    const HistoryReader& history_;
};

} // namespace farvox::server
