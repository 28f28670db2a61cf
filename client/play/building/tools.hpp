// The tools of the palette, and what the player can set about them.
#pragma once

#include "client/play/building/limits.hpp"
#include "client/settings/settings.hpp"
#include "common/building/brush.hpp"
#include "common/sim/items/items.hpp"

#include <array>

namespace farvox::client {

enum class BuildTool : uint8_t {
    hands,

    // These work on the selection.
    select,
    fill,
    walls,
    room,
    roof,
    replace,
    hollow,
    erase,
    move,
    stack,

    paste,
    line,
    sphere,
    cylinder,

    // The brushes, in the order of BrushKind.
    raise,
    lower,
    smooth,
    paint,
    trees,
};

constexpr size_t build_tool_count = static_cast<size_t>(BuildTool::trees) + 1;

constexpr bool uses_box(BuildTool tool) {
    return tool >= BuildTool::select && tool <= BuildTool::stack;
}

constexpr bool is_brush(BuildTool tool) {
    return tool >= BuildTool::raise;
}

constexpr BrushKind brush_of(BuildTool tool) {
    return static_cast<BrushKind>(static_cast<int>(tool) - static_cast<int>(BuildTool::raise));
}

// Its preview follows the crosshair until it is pinned.
constexpr bool is_carried(BuildTool tool) {
    using enum BuildTool;
    return tool == move || tool == paste || tool == sphere || tool == cylinder;
}

// It builds with the block in hand, or with the mix.
constexpr bool uses_blocks(BuildTool tool) {
    using enum BuildTool;
    return (tool >= fill && tool <= replace) || (tool >= line && tool <= cylinder) || tool == paint;
}

struct ToolWords {
    std::string_view name;
    std::string_view deed; // of a click
    std::string_view description;
};

ToolWords words_of(BuildTool tool);

struct MixShare {
    ItemId item = no_item; // no item stands for air
    int weight = 1;
};

// How the ridge runs, if there is one.
enum class RoofChoice : uint8_t { lengthwise, crosswise, hipped };
constexpr std::array<const char*, 3> roof_choice_names{"Lengthwise", "Crosswise", "Hipped"};

struct ToolOptions {
    std::vector<MixShare> mix;
    bool uses_mix = false; // in place of the block in hand

    int radius = 4;
    int height = 8;
    int axis = 1; // of a cylinder
    bool hollow = false;
    RoofChoice roof = RoofChoice::lengthwise;
    int copies = 2;
    bool with_air = true;

    int brush_radius = 6;
    std::array<int, 5> strengths{1, 1, 2, 1, 3}; // by BrushKind
    std::string tree;                            // empty for those of the biome

    int air_distance = 8;
};

constexpr Range<int> figure_radius_range{1, 48};
constexpr Range<int> figure_height_range{1, 128};
constexpr Range<int> copies_range{1, 64};
constexpr Range<int> brush_radius_range{1, limits::brush_radius};
constexpr Range<int> air_distance_range{1, limits::tool_aim_blocks};
constexpr Range<int> mix_weight_range{1, 99};

// What a brush's strength is called, and how far it makes a difference.
struct BrushStrength {
    const char* label;
    Range<int> range;
};

BrushStrength strength_of(BrushKind brush);

// Adds to that item's share of the mix, or takes from it until it is gone.
void change_share(ToolOptions& options, ItemId item, int by);

} // namespace farvox::client
