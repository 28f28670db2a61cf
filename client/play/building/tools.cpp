#include "client/play/building/tools.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// By BuildTool.
constexpr std::array<ToolWords, build_tool_count> tool_words{{
    {"Hands", "", "Dig and place one block at a time."},
    {"Select", "Hold to carry the box",
     "Mark a box by two corners, and pull its handles. Copy it, or take another tool."},
    {"Fill", "Fill it", "Fills the box."},
    {"Walls", "Build the walls", "Builds the four upright sides of the box."},
    {"Room", "Build the room", "Builds all six sides of the box, and empties its inside."},
    {"Roof", "Build the roof",
     "Sets a roof on top of the box, best of roof blocks or stairs. The walls rise into its gables."},
    {"Replace", "Replace it", "Changes every block in the box that is of the kind you aim at."},
    {"Hollow", "Hollow it", "Carves out the inside of what stands in the box, and leaves its skin."},
    {"Erase", "Erase it", "Empties the box."},
    {"Move", "Move it there", "Moves what is in the box, turned or mirrored if you like."},
    {"Stack", "Stack it", "Repeats what is in the box, side by side."},
    {"Paste", "Paste it", "Puts down what you copied, or a blueprint, turned or mirrored if you like."},
    {"Line", "Build the line", "Builds a straight line between two points, and goes on from its end."},
    {"Sphere", "Build the sphere", "Builds a ball around the point you aim at. On the ground it is a dome."},
    {"Cylinder", "Build the cylinder", "Builds a round pillar, or a tower if it is hollow."},
    {"Raise", "Raise the ground", "Heaps the ground into a hill."},
    {"Lower", "Lower the ground", "Sinks the ground into a hollow."},
    {"Smooth", "Smooth the ground", "Evens out steps and bumps in the ground."},
    {"Paint", "Paint the ground", "Covers the ground with other blocks."},
    {"Trees", "Plant trees", "Plants grown trees on the ground."},
}};

} // namespace

ToolWords words_of(BuildTool tool) {
    return tool_words[static_cast<size_t>(tool)];
}

BrushStrength strength_of(BrushKind brush) {
    constexpr int densest_wood = 6;
    if (brush == BrushKind::trees) {
        return {"Density", {1, densest_wood}};
    }
    return {brush == BrushKind::paint ? "Depth" : "Strength", {1, limits::brush_strength}};
}

void change_share(ToolOptions& options, ItemId item, int by) {
    const auto share = std::ranges::find(options.mix, item, &MixShare::item);
    if (share != options.mix.end()) {
        share->weight = std::min(share->weight + by, mix_weight_range.max);
    } else if (options.mix.size() < limits::mix_blocks) {
        options.mix.push_back({item, by});
    }
    std::erase_if(options.mix, [](const MixShare& each) { return each.weight < mix_weight_range.min; });
    options.uses_mix = !options.mix.empty();
}

} // namespace farvox::client
