// The outlines and the highlight that show where a tool works.
#pragma once

#include "client/play/building/tool_state.hpp"
#include "client/render/building_aids.hpp"

namespace farvox::client {

void add_outline(std::vector<GuideLine>& lines, const Cuboid& box, Rgb colour);

struct ToolGuides {
    std::vector<GuideLine> lines;
    std::optional<Highlight> highlight;
    std::optional<Cuboid> measured; // the box whose size the player wants to know

    // `order` is the state's, if it has one. A box that is too large is red.
    void update(const ToolState& state, const ToolOrder* order);
};

} // namespace farvox::client
