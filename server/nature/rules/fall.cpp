// Sand and gravel fall a cell at a time, through air, plants and liquids.

#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

namespace farvox::server::rules {
namespace {

class FallRule final : public NatureRule {
public:
    explicit FallRule(NatureFile& file) : falls_(file.blocks.size()) {
        for (const DataValue& name : file.list("falls")) {
            for (const StateId state : file.states(name)) {
                falls_[state] = true;
                file.natures[state].is_lively = true;
            }
            if (file.blocks[file.block(name)].other_part) {
                name.reject("a block of two cells cannot fall");
            }
        }
        ticks_ = file["fall_ticks"].integer(1, NatureFile::longest_wait_ticks);
    }

    int precedence() const override { return 30; }
    bool may_change(const BlockNature& block) const override { return falls_[block.state]; }

    std::optional<Change> next_change(Surroundings& world, BlockPos pos, const BlockNature& /*block*/) const override {
        const BlockNature& below = world[pos.beside(Face::down)];
        const bool has_room = (below.yields || below.is_liquid) && world.may_reach(pos, pos.beside(Face::down));
        return has_room ? std::optional(Change{this, air, {ticks_, ticks_}}) : std::nullopt;
    }

    bool carry_out(Surroundings& world, const Update& update, const Change& /*change*/,
                   NatureStep& step) const override {
        const BlockPos below = update.pos.beside(Face::down);
        if (!step.may_bury(below)) {
            return false;
        }
        step.put(update.pos, air, update);
        step.put(below, world[update.pos].state, update, NatureStep::Arrival::lands);
        return true;
    }

private:
    std::vector<bool> falls_; // by state
    int ticks_ = 1;
};

} // namespace

std::unique_ptr<NatureRule> fall(NatureFile& file) {
    return std::make_unique<FallRule>(file);
}

} // namespace farvox::server::rules
