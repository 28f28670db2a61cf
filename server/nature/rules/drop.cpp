// What needs support comes loose when the last of it goes.

#include "common/sim/edit_rules.hpp"
#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

namespace farvox::server::rules {
namespace {

class DropRule final : public NatureRule {
public:
    explicit DropRule(NatureFile& file) {
        constexpr FaceMask ground = face_bit(Face::down);
        constexpr FaceMask walls =
            face_bit(Face::west) | face_bit(Face::east) | face_bit(Face::north) | face_bit(Face::south);
        for (const auto& [key, sides] :
             {std::pair{"needs_ground", ground}, std::pair{"needs_hold", FaceMask{ground | walls}}}) {
            for (const DataValue& name : file[key].items()) {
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
        const bool holds = is_supported(block.supports, pos, [&](BlockPos beside) { return world[beside].solid; });
        return holds ? std::nullopt : std::optional(Change{this, air});
    }
};

} // namespace

std::unique_ptr<NatureRule> drop(NatureFile& file) {
    return std::make_unique<DropRule>(file);
}

} // namespace farvox::server::rules
