// What needs support comes loose when the last of it goes.

#include "common/sim/blocks/edit_rules.hpp"
#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

namespace farvox::server::rules {
namespace {

class DropRule final : public NatureRule {
public:
    explicit DropRule(NatureFile& file) : blocks_(file.blocks) {
        constexpr FaceMask ground = face_bit(Face::down);
        for (const auto& [key, sides] :
             {std::pair{"needs_ground", ground}, std::pair{"needs_hold", FaceMask{ground | wall_sides}}}) {
            for (const DataValue& name : file.list(key)) {
                for (const StateId state : file.states(name)) {
                    file.require_support(state, file.blocks[state].is_second_part() ? 0 : sides);
                }
            }
        }
    }

    int precedence() const override { return 10; }
    bool waits_for_lost_support() const override { return true; }
    bool may_change(const BlockNature& block) const override { return block.supports != 0; }

    std::optional<Change> next_change(Surroundings& world, BlockPos pos, const BlockNature& block) const override {
        const bool is_held = std::ranges::any_of(all_faces, [&](Face side) {
            const BlockNature& holder = world[pos.beside(side)];
            return (block.supports & face_bit(side)) != 0 &&
                   (holder.solid || holds_up(blocks_[holder.state], blocks_[block.state], side));
        });
        return is_held ? std::nullopt : std::optional(Change{this, blocks_.liquid_in(block.state)});
    }

private:
    const BlockRegistry& blocks_;
};

} // namespace

std::unique_ptr<NatureRule> drop(NatureFile& file) {
    return std::make_unique<DropRule>(file);
}

} // namespace farvox::server::rules
