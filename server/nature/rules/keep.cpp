// A leaf that is placed where the terrain had the same one would pass for wild, so it is marked. See wither.cpp.

#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

namespace farvox::server::rules {
namespace {

class KeepRule final : public NatureRule {
public:
    int precedence() const override { return 60; }
    bool follows_edits() const override { return true; }

    void set_off(Surroundings& world, const BlocksEdited& edit, const ScheduleChange& schedule) const override {
        for (const CellEdit& changed : edit.cause.restores ? std::span<const CellEdit>() : edit.changed.edits) {
            if (world.nature_of(changed.state).leaves == Leaves::wild) {
                const BlockPos pos = edit.changed.chunk.block(LocalPos::from_index(changed.cell));
                if (world.generated(pos) == changed.state) {
                    schedule(pos, {this, air});
                }
            }
        }
    }

    bool carry_out(Surroundings& world, const Update& update, const Change& /*change*/,
                   NatureStep& step) const override {
        if (const BlockNature& leaf = world[update.pos]; leaf.leaves == Leaves::wild) {
            step.put(update.pos, leaf.placed, update, NatureStep::Arrival::grows);
        }
        return true;
    }
};

} // namespace

std::unique_ptr<NatureRule> keep(NatureFile& /*file*/) {
    return std::make_unique<KeepRule>();
}

} // namespace farvox::server::rules
