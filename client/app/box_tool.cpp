#include "client/app/box_tool.hpp"

#include "client/ui/block_icon.hpp"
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

std::string BoxTool::mark(const std::optional<RayHit>& aimed, const Bindings& keys) {
    if (!aimed) {
        return "Aim at a block to mark a corner";
    }
    if (!first_ || second_) {
        first_ = aimed->block;
        second_.reset();
        return fmt::format("Now aim at the opposite corner, and press {} again", keys.label_of(Action::box_corner));
    }
    second_ = aimed->block;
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

std::optional<std::string> BoxTool::draw_menu(const Hand& hand, const BlockRegistry& blocks, const Bindings& keys) {
    const std::string held = hand.held == air ? "" : blocks[hand.held].name;
    const std::string aimed = hand.aimed ? blocks[hand.aimed->state].name : "";
    const std::string box = second_ ? words_of(*first_) + " " + words_of(*second_) : "";

    switch (ui::box_menu({size(), fold_case(ui::display_name(held)), fold_case(ui::display_name(aimed)),
                          keys.label_of(Action::box_corner)})) {
    case ui::BoxChoice::fill:
        return fmt::format("fill {} {}", box, held);
    case ui::BoxChoice::replace:
        return fmt::format("replace {} {} {}", box, aimed, held);
    case ui::BoxChoice::clear:
        return fmt::format("fill {} air", box);
    case ui::BoxChoice::copy:
        return "copy " + box;
    case ui::BoxChoice::paste:
        return "paste " + words_of(hand.aimed->block.beside(hand.aimed->face));
    case ui::BoxChoice::undo:
        return "undo";
    case ui::BoxChoice::deselect:
        *this = {};
        return "";
    case ui::BoxChoice::close:
        return "";
    case ui::BoxChoice::none:
        break;
    }
    return std::nullopt;
}

} // namespace farvox::client
