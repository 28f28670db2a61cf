#include "client/play/building/tool_guides.hpp"

#include "client/play/building/order_preview.hpp"

namespace farvox::client {
namespace {

constexpr Rgb selection_colour{255, 190, 72};
constexpr Rgb target_colour{110, 214, 255};
constexpr Rgb cursor_colour{255, 255, 255};
constexpr Rgb refusal_colour{255, 84, 70};

Highlight reach_of(const Brush& brush) {
    const glm::dvec3 centre = corner_of(brush.centre) + 0.5;
    const double radius = brush.radius + 0.5;
    const Bounds bounds = bounds_of(brush.bounds());
    return {{centre.x - radius, bounds.min.y, centre.z - radius},
            {centre.x + radius, bounds.max.y, centre.z + radius},
            selection_colour,
            true};
}

} // namespace

void add_outline(std::vector<GuideLine>& lines, const Cuboid& box, Rgb colour) {
    const Bounds bounds = bounds_of(box);
    for (int axis = 0; axis < 3; ++axis) {
        for (int edge = 0; edge < 4; ++edge) {
            glm::dvec3 from = bounds.min;
            from[(axis + 1) % 3] = (edge % 2 == 0 ? bounds.min : bounds.max)[(axis + 1) % 3];
            from[(axis + 2) % 3] = (edge / 2 == 0 ? bounds.min : bounds.max)[(axis + 2) % 3];
            glm::dvec3 to = from;
            to[axis] = bounds.max[axis];
            lines.push_back({from, to, colour});
        }
    }
}

void ToolGuides::update(const ToolState& state, const ToolOrder* order) {
    lines.clear();
    highlight.reset();
    measured.reset();
    const ToolCursor& cursor = state.cursor;

    if (uses_box(state.tool)) {
        const std::optional<BlockPos> first = state.selection.first_corner();
        measured = first ? Cuboid::around(*first, cursor.block) : state.selection.box();
    }
    if (measured) {
        const Rgb colour = Cuboid::between(measured->low, measured->high) ? selection_colour : refusal_colour;
        const Bounds bounds = bounds_of(*measured);
        add_outline(lines, *measured, colour);
        highlight = {bounds.min, bounds.max, colour};
    }
    if (state.awaits_corner()) {
        add_outline(lines, {cursor.block, cursor.block}, cursor_colour);
    } else if (state.tool == BuildTool::line) {
        add_outline(lines, {cursor.in_front.cell, cursor.in_front.cell}, cursor_colour);
    }

    if (order == nullptr) {
        return;
    }
    const std::optional<Cuboid> target = target_of(*order, state.pasted());
    if (const auto* brush = std::get_if<Brush>(order)) {
        highlight = reach_of(*brush);
    } else if (target && (is_carried(state.tool) || state.tool == BuildTool::stack)) {
        add_outline(lines, *target, target_colour);
    }
    measured = measured ? measured : target;
}

} // namespace farvox::client
