// What the player may choose about the picture: a preset, a switch for each effect, and the render scale.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace farvox::client {

enum class Preset : uint8_t { low, medium, high, ultra };

inline constexpr std::array all_presets{Preset::low, Preset::medium, Preset::high, Preset::ultra};

constexpr float min_render_scale = 0.25F;
constexpr float max_render_scale = 2;
constexpr int min_shadow_map_size = 256;
constexpr int max_shadow_map_size = 4096;

// The defaults are the low preset.
struct GraphicsSettings {
    bool shadows = false;
    bool ambient_occlusion = false;
    bool bloom = false;
    bool fxaa = false;
    bool temporal_aa = false;
    bool clouds = true;
    bool thick_clouds = false;
    bool haze = true;
    bool waves = true;
    bool reflections = false;
    bool refraction = false;
    bool light_shafts = false;
    bool cutout_leaves = false;
    bool far_relief = false;
    bool sway = true;
    bool smooth_textures = false;
    bool lightning = true;

    int shadow_map_size = 1024; // texels along one cascade's side
    float render_scale = 1;     // the world's resolution over the window's; the UI is never scaled
    float brightness = 0.5F;    // from 0 to 1

    bool operator==(const GraphicsSettings&) const = default;
};

struct Effect {
    std::string_view name; // for settings files
    std::string_view label;
    bool GraphicsSettings::*enabled;
};

inline constexpr std::array all_effects{
    Effect{"shadows", "Shadows", &GraphicsSettings::shadows},
    Effect{"ambient_occlusion", "Ambient occlusion", &GraphicsSettings::ambient_occlusion},
    Effect{"bloom", "Bloom", &GraphicsSettings::bloom},
    Effect{"fxaa", "Smooth edges", &GraphicsSettings::fxaa},
    Effect{"temporal_aa", "Steady picture", &GraphicsSettings::temporal_aa},
    Effect{"clouds", "Clouds", &GraphicsSettings::clouds},
    Effect{"thick_clouds", "Clouds with depth", &GraphicsSettings::thick_clouds},
    Effect{"haze", "Haze", &GraphicsSettings::haze},
    Effect{"waves", "Waves", &GraphicsSettings::waves},
    Effect{"reflections", "Land reflected in water", &GraphicsSettings::reflections},
    Effect{"refraction", "Refraction in water", &GraphicsSettings::refraction},
    Effect{"light_shafts", "Shafts of light", &GraphicsSettings::light_shafts},
    Effect{"cutout_leaves", "See-through leaves", &GraphicsSettings::cutout_leaves},
    Effect{"far_relief", "Relief far away", &GraphicsSettings::far_relief},
    Effect{"sway", "Wind in plants", &GraphicsSettings::sway},
    Effect{"smooth_textures", "Smooth textures", &GraphicsSettings::smooth_textures},
    Effect{"lightning", "Flashes of lightning", &GraphicsSettings::lightning},
};

constexpr GraphicsSettings settings_of(Preset preset) {
    GraphicsSettings settings;
    if (preset != Preset::low) {
        for (const Effect& effect : all_effects) {
            settings.*effect.enabled = true;
        }
        constexpr std::array<int, all_presets.size()> shadow_map_sizes{1024, 1536, 2048, 3072};
        settings.reflections = preset >= Preset::high;
        settings.shadow_map_size = shadow_map_sizes[static_cast<size_t>(preset)];
    }
    return settings;
}

// How far level 0 reaches.
constexpr int detail_blocks_of(Preset preset) {
    return 128 * (static_cast<int>(preset) + 1);
}

// The most pixels that a cell of level 2 or above is tall.
constexpr float far_cell_px_of(Preset preset) {
    constexpr std::array<float, all_presets.size()> pixels{12.1F, 4, 2, 1.5F};
    return pixels[static_cast<size_t>(preset)];
}

constexpr std::string_view name_of(Preset preset) {
    constexpr std::array<std::string_view, all_presets.size()> names{"low", "medium", "high", "ultra"};
    return names[static_cast<size_t>(preset)];
}

constexpr std::optional<Preset> preset_named(std::string_view name) {
    for (const Preset preset : all_presets) {
        if (name_of(preset) == name) {
            return preset;
        }
    }
    return std::nullopt;
}

} // namespace farvox::client
