// The living world: flows, falls and growth. Only a change stirs a cell, so untouched terrain costs nothing.
#pragma once

#include "server/nature/schedule.hpp"

#include <glm/vec3.hpp>

namespace farvox::server {

// What nature needs from the game.
struct NatureHooks {
    std::function<void(BlockPos, const BlockState&)> drop; // a plant or a torch has come loose
    std::function<std::vector<glm::dvec3>()> feet;         // of everyone, so that nobody is buried
};

class Nature final : public WorldListener {
public:
    Nature(World& world, GeneratorPtr generator, LawsPtr laws, std::span<const StoredUpdates> stored,
           NatureHooks hooks);

    // Makes the changes that are due, as far as the budget for one tick goes. All of them are decided before any is
    // made. Ticks count from 0 in each run.
    void tick(uint64_t tick, TimePoint now);

    // Nothing outside a fence changes a cell inside it.
    void set_fences(std::vector<Fence> fences) { fences_ = Fences(std::move(fences)); }

    bool has_work_by(uint64_t tick) const { return schedule_.next_due().value_or(tick + 1) <= tick; }
    size_t pending() const { return schedule_.size(); }

    void blocks_edited(const BlocksEdited& edit) override;
    void add_to(Commit& commit) override { schedule_.save(commit, tick_); }

private:
    class Step;

    void schedule(BlockPos pos, const Change& change, const std::shared_ptr<const Cause>& cause);
    void carry_out(Surroundings& world, const Update& update, Step& step);
    void grow(Surroundings& world, const Update& update, const Change& change, Step& step);

    World& world_;
    GeneratorPtr generator_;
    LawsPtr laws_;
    NatureHooks hooks_;
    Schedule schedule_;
    Fences fences_;
    uint64_t tick_ = 0;
    TimePoint now_;
    bool was_full_ = false;
};

} // namespace farvox::server
