// Grass creeps over the bare dirt beside it, where the sun reaches.

#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

#include <algorithm>

namespace farvox::server::rules {
namespace {

// It reaches the eight columns around it, and one block up or down.
constexpr auto creeping_steps = [] {
    std::array<BlockPos, 24> steps;
    size_t count = 0;
    for (int index = 0; index < 27; ++index) {
        if (const BlockPos step{index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1}; step.x != 0 || step.z != 0) {
            steps[count++] = step;
        }
    }
    return steps;
}();

BlockPos moved(BlockPos pos, BlockPos step) {
    return {pos.x + step.x, pos.y + step.y, pos.z + step.z};
}

class SpreadRule final : public NatureRule {
public:
    explicit SpreadRule(NatureFile& file) : spreads_(file.blocks.size()), overgrown_by_(file.blocks.size(), air) {
        for (const DataValue& table : file.list("spread")) {
            const StateId cover = file.block(table["block"]);
            const StateId bare = file.block(table["over"]);
            spreads_[cover] = true;
            overgrown_by_[bare] = cover;
            file.natures[cover].is_lively = true;
            file.natures[bare].is_lively = true;
        }
        ticks_ = NatureFile::tick_range(file["spread_ticks"]);
    }

    int precedence() const override { return 40; }
    bool may_change(const BlockNature& block) const override { return overgrown_by_[block.state] != air; }

    std::optional<Change> next_change(Surroundings& world, BlockPos pos, const BlockNature& block) const override {
        const StateId cover = overgrown_by_[block.state];
        const auto creeps_from = [&](BlockPos step) { return world[moved(pos, step)].state == cover; };
        const bool is_overgrown = world[pos.beside(Face::up)].yields && world.is_sunlit(pos) &&
                                  std::ranges::any_of(creeping_steps, creeps_from);
        return is_overgrown ? std::optional(Change{this, cover, ticks_}) : std::nullopt;
    }

    void find_disturbed(Surroundings& world, const EditedCell& edited, DisturbedCells& disturbed) const override {
        if (spreads_[edited.block.state] && world[edited.pos.beside(Face::up)].yields) {
            for (const BlockPos step : creeping_steps) {
                if (overgrown_by_[world[moved(edited.pos, step)].state] == edited.block.state) {
                    disturbed.add(moved(edited.pos, step));
                }
            }
        }
    }

private:
    std::vector<bool> spreads_; // both by state
    std::vector<StateId> overgrown_by_;
    TickRange ticks_;
};

} // namespace

std::unique_ptr<NatureRule> spread(NatureFile& file) {
    return std::make_unique<SpreadRule>(file);
}

} // namespace farvox::server::rules
