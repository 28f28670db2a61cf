#include "client/play/box_tool.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"
#include "common/sim/body.hpp"

#include <glm/common.hpp>

namespace farvox::client {
namespace {

constexpr Rgb box_colour{255, 190, 72};
constexpr double clearance = 0.02; // keeps the lines out of the blocks' faces

std::string words_of(BlockPos pos) {
    return fmt::format("{} {} {}", pos.x, pos.y, pos.z);
}

} // namespace

void BoxTool::aim(StateId held, const std::optional<RayHit>& aimed) {
    held_ = held;
    aimed_ = aimed;
}

std::string BoxTool::mark(const Bindings& keys) {
    if (!aimed_) {
        return "Aim at a block to mark a corner";
    }
    if (!first_ || second_) {
        first_ = aimed_->block;
        second_.reset();
        return fmt::format("Now aim at the opposite corner, and press {} again", keys.label_of(Action::box_corner));
    }
    second_ = aimed_->block;
    return fmt::format("{}: press {} to fill or copy it", size(), keys.label_of(Action::box_tools));
}

std::string BoxTool::size() const {
    if (!second_) {
        return "";
    }
    const glm::dvec3 sides = glm::abs(corner_of(*second_) - corner_of(*first_)) + 1.0;
    return fmt::format("{:.0f} × {:.0f} × {:.0f} blocks", sides.x, sides.y, sides.z);
}

void BoxTool::outline(DebugLines& lines) const {
    if (first_) {
        const glm::dvec3 one = corner_of(*first_);
        const glm::dvec3 other = corner_of(second_.value_or(*first_));
        lines.add_box(glm::min(one, other) - clearance, glm::max(one, other) + 1.0 + clearance, box_colour);
    }
}

BoxFacts BoxTool::facts() const {
    const auto words_for = [&](StateId state) { return fold_case(display_name((*blocks_)[state].name)); };
    return {size(), held_ == air ? "" : words_for(held_), aimed_ ? words_for(aimed_->state) : ""};
}

std::string BoxTool::carry_out(BoxChoice choice) {
    const std::string& held = (*blocks_)[held_].name;
    const std::string box = first_ && second_ ? words_of(*first_) + " " + words_of(*second_) : "";
    switch (choice) {
    case BoxChoice::fill:
        return fmt::format("fill {} {}", box, held);
    case BoxChoice::replace:
        return aimed_ ? fmt::format("replace {} {} {}", box, (*blocks_)[aimed_->state].name, held) : "";
    case BoxChoice::clear:
        return fmt::format("fill {} air", box);
    case BoxChoice::copy:
        return "copy " + box;
    case BoxChoice::paste:
        return aimed_ ? "paste " + words_of(aimed_->block.beside(aimed_->face)) : "";
    case BoxChoice::undo:
        return "undo";
    case BoxChoice::deselect:
        first_ = second_ = std::nullopt;
        break;
    case BoxChoice::close:
    case BoxChoice::none:
        break;
    }
    return "";
}

} // namespace farvox::client
