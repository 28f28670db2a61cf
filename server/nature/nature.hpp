// The living world: flows, falls and growth. Only a change disturbs a cell, so untouched terrain costs nothing.
#pragma once

#include "server/nature/nature_step.hpp"

namespace farvox::server {

// It raises the events of nature_events.hpp.
class Nature final : public WorldListener {
public:
    Nature(World& world, GeneratorPtr generator, NatureRulesPtr rules, std::span<const StoredUpdates> stored,
           const EventBus& events);

    // Makes the changes that are due, as far as the budget for one tick goes. All of them are decided before any is
    // made. Ticks count from 0 in each run.
    void tick(uint64_t tick, TimePoint now);

    // Nothing outside a protected area or a claim changes a cell inside it. Call it again when a claim changes.
    void protect(std::vector<ProtectedArea> areas, LandQueries land = {}) {
        areas_ = ProtectedAreas(world_, std::move(areas), std::move(land));
    }

    bool may_reach(BlockPos from, BlockPos to) { return areas_.around(to).contains(from); }

    void change_rules(NatureRulesPtr rules) {
        schedule_.change_rules(*rules);
        rules_ = std::move(rules);
    }

    // The flows and falls that these players have set off wait, until it is called without them.
    void hold(std::set<std::string> players) { schedule_.hold(std::move(players)); }

    const NatureRules& rules() const { return *rules_; }
    const NatureRulesPtr& shared_rules() const { return rules_; }

    bool has_work_by(uint64_t tick) const { return schedule_.next_due().value_or(tick + 1) <= tick; }
    size_t pending() const { return schedule_.size(); }

    void blocks_edited(const BlocksEdited& edit) override;
    void add_to(Commit& commit) override { schedule_.save(commit, tick_); }

private:
    void schedule(BlockPos pos, const Change& change, const std::shared_ptr<const Cause>& cause);
    void carry_out(Surroundings& world, const Update& update, NatureStep& step);

    World& world_;
    GeneratorPtr generator_;
    NatureRulesPtr rules_;
    const EventBus& events_;
    Schedule schedule_;
    ProtectedAreas areas_{world_};
    WildTerrain wild_{*generator_};
    uint64_t tick_ = 0;
    TimePoint now_;
    bool was_full_ = false;
};

} // namespace farvox::server
