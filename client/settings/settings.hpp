// What the player can choose, and the range of each choice.
#pragma once

#include "client/input/bindings.hpp"
#include "client/render/graphics_settings.hpp"
#include "client/settings/limits.hpp"
#include "common/voxel/block_state.hpp"
#include "common/voxel/view.hpp"

#include <string>
#include <vector>

namespace farvox::client {

// By the items' names, so that it holds in any world. An empty name is an empty slot.
struct SavedHotbar {
    std::string name;
    std::vector<std::string> items;

    bool operator==(const SavedHotbar&) const = default;
};

struct Settings {
    std::string name;
    Outfit outfit;
    std::vector<std::string> servers;
    std::string search_address;            // if set, the one place where servers nearby are looked for
    std::string share_address = "0.0.0.0"; // where a local world listens once it is opened to friends
    std::vector<std::string> hotbar{"stone",      "brick",    "oak_planks", "oak_log", "glass",
                                    "oak_stairs", "oak_slab", "torch",      "sign"}; // in creative
    std::vector<SavedHotbar> saved_hotbars;
    bool ghost = true; // shows what a click will place
    bool compass = true;
    bool horizon_markers = true;
    bool creative_hints = true;
    bool survival_hints = true;

    Preset preset = Preset::medium; // sets the detail; the effects may since have been switched one by one
    GraphicsSettings graphics = settings_of(Preset::medium);
    bool has_preset = true; // false until the player has chosen one, or the first run has timed some frames
    int hold_fps = 30;      // detail gives way to keep this frame rate; 0 never
    int view_blocks = 8192;
    float fov_degrees = 70;
    bool flight_camera = true; // under a glider the view banks, and widens with speed

    bool full_screen = false;
    bool vsync = true;
    int max_fps = 144;
    float ui_scale = 1;

    ControlSettings controls;

    float volume = 0.7F; // of everything; the others are shares of it
    float music_volume = 0.7F;
    float world_volume = 1;
    float creature_volume = 1;
    float ambience_volume = 1;
    float interface_volume = 1;

    // The render scale and the brightness suit the screen, not the preset, so they stay.
    void choose(Preset chosen);

    // For a window of this height, in pixels.
    ViewSettings view(int window_height) const;

    bool operator==(const Settings&) const = default;
};

template <typename T>
struct Range {
    T min;
    T max;
};

constexpr Range<int> view_range{limits::min_view_blocks, limits::max_view_blocks};
constexpr Range<float> render_scale_range{min_render_scale, max_render_scale};
constexpr Range<float> brightness_range{0, 1};
constexpr Range<int> hold_fps_range{0, 120};
constexpr Range<float> fov_range{30, 110};
constexpr Range<int> fps_range{10, 360};
constexpr Range<float> ui_scale_range{0.75F, 1.5F};
constexpr Range<float> volume_range{0, 1};
constexpr Range<float> sensitivity_range{0.1F, 4};

} // namespace farvox::client
