// Joins the history to the creatures: it records the deaths of those that were kept, and lets a rollback undo them.
#pragma once

#include "server/editing/recorder.hpp"
#include "server/editing/revival.hpp"
#include "server/entities/entity_columns.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class KillLedger final : public CreatureReviver {
public:
    // It lives as long as `events`. It must listen before the mods do, who may take a dying creature apart.
    static KillLedger& start(EventBus& events, Entities& entities, EntityColumns& columns, Recorder& recorder);

    KillLedger(Entities& entities, EntityColumns& columns, Recorder& recorder)
        : entities_(entities), columns_(columns), recorder_(recorder) {}

    Result<bool> revive(uint64_t entity, TimePoint now) override;
    Result<bool> take_away(uint64_t entity, TimePoint now) override;

private:
    void record(const Entity& entity);

    Entities& entities_;
    EntityColumns& columns_;
    Recorder& recorder_;
};

} // namespace farvox::server
