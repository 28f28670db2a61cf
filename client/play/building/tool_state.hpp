// The tool in hand and all that the player has marked with it. It gives the order that a click would send.
#pragma once

#include "client/play/building/blueprint_library.hpp"
#include "client/play/building/selection.hpp"
#include "client/play/building/tools.hpp"
#include "common/building/roof.hpp"
#include "common/building/tool_order.hpp"

namespace farvox::client {

// An empty cell, and the side of the block behind it that it rests on.
struct Spot {
    BlockPos cell;
    Face face = Face::up;
};

// What a tool is aimed at: a block, or a cell in the air.
struct ToolCursor {
    Ray gaze;
    BlockPos block;
    Spot in_front;       // in the air, the same cell
    StateId state = air; // of the first block in view, which may be a plant that `block` lies behind
    bool is_on_block = false;
};

// A number that the wheel or a pair of keys changes.
enum class Dial : uint8_t { none, air_distance, side, lift, copies, radius, height, brush_radius, strength };

struct ToolState {
    BuildTool tool = BuildTool::hands;
    ToolOptions options;
    ToolCursor cursor;
    bool aims_in_air = false; // also where a block is in view

    Selection selection;
    Face stack_direction = Face::up;
    std::optional<BlockPos> line_start;
    std::optional<LoadedBlueprint> clipboard;
    uint32_t seed = 0;

    // Of Roof, as plan_roof() left them.
    RoofPlan roof_plan;
    Result<BlueprintPtr> roof = BlueprintPtr();

    // Of what is carried.
    std::optional<Spot> pinned;
    glm::ivec3 offset{0};
    BoxTurn turn;

    void take(BuildTool taken);

    // Whether the next click marks a corner of the box.
    bool awaits_corner() const { return uses_box(tool) && !selection.box(); }

    // Of the brush in hand.
    int strength() const { return options.strengths.at(static_cast<size_t>(brush_of(tool))); }

    // The wheel's and the keys'.
    std::array<Dial, 2> dials() const;
    void adjust(Dial dial, int steps);

    // The side that the player faces, of the four upright ones.
    Face heading() const;
    void nudge(Face towards);
    void mirror_left_and_right();

    // Makes the roof anew if the box, its form or its blocks have changed.
    void plan_roof(const Cuboid& house, const Mix& mix, StateId gable, const BlockRegistry& blocks);

    // What the order of the tool in hand pastes, if anything.
    BlueprintPtr pasted() const;

    // Nothing while something is still to be marked. The error says what is missing or too large.
    Result<std::optional<ToolOrder>> order(const Mix& mix, const BlockRegistry& blocks) const;
};

} // namespace farvox::client
