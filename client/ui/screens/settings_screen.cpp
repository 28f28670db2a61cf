#include "client/ui/screens/settings_screen.hpp"

#include "client/settings/outfits.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace farvox::client::ui {
namespace {

constexpr float page_height_em = 20.6F;
constexpr float percent_step = 0.05F;

template <typename Left, typename Right>
void two_columns(Left left, Right right) {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.8F), 0});
    if (ImGui::BeginTable("columns", 2, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        left();
        ImGui::TableNextColumn();
        right();
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

// A slider that rests on multiples of `step`.
void stepped_slider(const char* label, float& value, Range<float> range, float step, std::string_view shown) {
    if (slider(label, value, range, shown)) {
        value = std::clamp(std::round(value / step) * step, range.min, range.max);
    }
}

void percent_slider(const char* label, float& value, Range<float> range) {
    stepped_slider(label, value, range, percent_step, fmt::format("{:.0f}%", value * 100));
}

// Each stop doubles the view.
void view_slider(int& view_blocks) {
    const Range<float> range{std::log2(static_cast<float>(view_range.min)),
                             std::log2(static_cast<float>(view_range.max))};
    float doublings = std::log2(static_cast<float>(view_blocks));
    if (slider("View distance", doublings, range, fmt::format("{} blocks", view_blocks))) {
        view_blocks = 1 << std::lround(doublings);
    }
}

void frame_rate_slider(int& max_fps) {
    auto value = static_cast<float>(max_fps);
    stepped_slider("Frame limit", value, {fps_range.min, fps_range.max}, 2, fmt::format("{} a second", max_fps));
    max_fps = static_cast<int>(value);
}

void hold_slider(int& hold_fps) {
    constexpr float step = 5;
    auto value = static_cast<float>(hold_fps);
    stepped_slider("Hold at least", value, {hold_fps_range.min, hold_fps_range.max}, step,
                   hold_fps > 0 ? fmt::format("{} frames a second", hold_fps) : "off");
    hold_fps = static_cast<int>(value);
}

void preset_row(Settings& settings) {
    if (Preset preset = settings.preset; choice_row({"Low", "Medium", "High", "Ultra"}, preset)) {
        settings.choose(preset);
    }
}

bool has_own_effects(const Settings& settings) {
    return std::ranges::any_of(all_effects, [&](const Effect& effect) {
        return settings.graphics.*effect.enabled != settings_of(settings.preset).*effect.enabled;
    });
}

void effect_toggles(std::span<const Effect> effects, GraphicsSettings& graphics) {
    for (const Effect& effect : effects) {
        toggle(effect.label, graphics.*effect.enabled);
    }
}

void view_column(Settings& settings) {
    view_slider(settings.view_blocks);
    stepped_slider("Field of view", settings.fov_degrees, fov_range, 1, fmt::format("{:.0f}°", settings.fov_degrees));
    percent_slider("Brightness", settings.graphics.brightness, brightness_range);
    frame_rate_slider(settings.max_fps);
    toggle("Full screen", settings.full_screen);
    toggle("Vertical sync", settings.vsync);
    toggle("Show what a click will place", settings.ghost);
    toggle("Compass", settings.compass);
    toggle("Markers on the horizon", settings.horizon_markers);

    // Buttons, because a slider would move under the pointer as it resized itself.
    constexpr float ui_step = 0.125F;
    ImGui::AlignTextToFramePadding();
    ImGui::Text("Size of the UI: %.0f%%", static_cast<double>(settings.ui_scale) * 100);
    ImGui::SameLine(em(10));
    settings.ui_scale -= button("−", share_of_line(2)) ? ui_step : 0;
    ImGui::SameLine();
    settings.ui_scale += button("+") ? ui_step : 0;
    settings.ui_scale = std::clamp(settings.ui_scale, ui_scale_range.min, ui_scale_range.max);
}

ImU32 to_colour(Rgb colour) {
    return IM_COL32(colour.r, colour.g, colour.b, 255);
}

void swatches(const OutfitPart& part, Rgb& chosen) {
    paragraph(part.label);
    ImGui::PushID(part.label);
    const float side = share_of_line(colour_choices);
    for (const uint32_t choice : part.choices) {
        ImGui::PushID(static_cast<int>(choice));
        chosen = ImGui::InvisibleButton("colour", {side, side}) ? rgb_of(choice) : chosen;
        ImGui::PopID();

        const glm::vec2 corner = from_imgui(ImGui::GetItemRectMin());
        paint_raised(*ImGui::GetWindowDrawList(), corner, glm::vec2(side), to_colour(rgb_of(choice)));
        if (chosen == rgb_of(choice)) {
            paint_outline(*ImGui::GetWindowDrawList(), corner, glm::vec2(side), colour::text);
            paint_outline(*ImGui::GetWindowDrawList(), corner + art_pixel(), glm::vec2(side - 2 * art_pixel()),
                          colour::text);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::PopID();
}

// Seen from the front. A capital is the shade of its small letter's colour.
void draw_figure(const Outfit& outfit) {
    static constexpr std::array<std::string_view, 32> figure{
        "         h     ", "     hhhhhh    ", "    hhhhhhhh   ", "   hhhhhhhhhh  ", "   hhhshhsshh  ",
        "   hssssssssh  ", "   SswksskwsS  ", "   SswksskwsS  ", "    sssSSsss   ", "    ssssssss   ",
        "     ssSSss    ", "    rrrrrrrr   ", "  ccrrrrrrrrcc ", " cccCrrccccCccc", " cccCrrcwccCccc",
        " cccCrrccccCccc", " CCCCcccwccCCCC", " sssCccccccCsss", " ssslllbblllsss", " sssccccccccsss",
        " SSSccccccccSSS", "   CCCCCCCCCC  ", "    ttt  ttt   ", "    ttt  ttt   ", "    ttt  ttt   ",
        "    ttt  ttt   ", "    TTT  TTT   ", "    lll  lll   ", "    lll  lll   ", "    lll  lll   ",
        "   llll  llll  ", "   kkkk  kkkk  "};
    const ImU32 skin = to_colour(outfit.skin);
    const ImU32 shirt = to_colour(outfit.shirt);
    const ImU32 trousers = to_colour(outfit.trousers);
    const std::array colours{to_colour(outfit.hair),       skin,
                             shaded(skin, -0.12F),         shirt,
                             shaded(shirt, -0.2F),         trousers,
                             shaded(trousers, -0.2F),      IM_COL32(200, 85, 58, 255),
                             IM_COL32(90, 58, 38, 255),    IM_COL32(222, 184, 84, 255),
                             IM_COL32(250, 244, 230, 255), IM_COL32(38, 35, 56, 255)};

    const float unit = std::floor(em(0.36F));
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const glm::vec2 size{ImGui::GetContentRegionAvail().x, 36 * unit};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    paint_sunken(canvas, corner, size, colour::well);
    paint_glow(canvas, corner + size / 2.0F, size / 2.0F, colour::accent);
    paint_sprite(canvas, {figure, "hsScCtTrlbwk", colours}, corner + glm::vec2(size.x / 2 - 8 * unit, 2 * unit), unit);
    ImGui::Dummy(to_imgui(size));
}

void draw_volumes(Settings& settings) {
    percent_slider("All sound", settings.volume, volume_range);
    ImGui::Dummy({0, em(0.5F)});
    percent_slider("Music", settings.music_volume, volume_range);
    percent_slider("Creatures", settings.creature_volume, volume_range);
    percent_slider("Steps, blocks and tools", settings.world_volume, volume_range);
    percent_slider("Wind, water and birdsong", settings.ambience_volume, volume_range);
    percent_slider("Interface", settings.interface_volume, volume_range);
}

void draw_player(Settings& settings) {
    two_columns(
        [&] {
            for (const OutfitPart& part : outfit_parts) {
                swatches(part, settings.outfit.*part.colour);
            }
        },
        [&] {
            ImGui::Dummy({0, em(0.6F)});
            draw_figure(settings.outfit);
        });
}

} // namespace

bool SettingsScreen::draw(Settings& settings) {
    const Panel panel("settings", em(42));
    heading("Settings");
    ImGui::SameLine(em(10));
    if (choice_row({"Picture", "Controls", "Sound", "Figure"}, page_)) {
        shows_effects_ = false;
    }
    ImGui::Separator();

    ImGui::BeginChild(static_cast<ImGuiID>(page_) + 1, {0, std::min(em(page_height_em), screen_size().y - em(9))});
    if (shows_effects_) {
        draw_effects(settings);
    } else if (page_ == Page::picture) {
        two_columns([&] { draw_picture(settings); }, [&] { view_column(settings); });
    } else if (page_ == Page::controls) {
        draw_controls(settings);
    } else if (page_ == Page::sound) {
        draw_volumes(settings);
    } else {
        draw_player(settings);
    }
    ImGui::EndChild();
    return main_button("Done");
}

void SettingsScreen::draw_picture(Settings& settings) {
    preset_row(settings);
    paragraph(fmt::format("Full detail reaches {} blocks, and far cells are up to {:.2g} pixels tall.",
                          detail_blocks_of(settings.preset), far_cell_px_of(settings.preset)),
              colour::muted);
    shows_effects_ = button(has_own_effects(settings) ? "Effects: your own…" : "Effects…");
    ImGui::Dummy({0, em(0.3F)});
    percent_slider("Render scale", settings.graphics.render_scale, render_scale_range);
    hold_slider(settings.hold_fps);
    if (!given_way_.empty()) {
        paragraph(fmt::format("To hold that, {} for now.", given_way_), colour::accent);
    } else {
        paragraph(settings.hold_fps > 0 ? "Below that, detail gives way until there is room again. Nothing does now."
                                        : "Detail stays as you set it, however slow the frames.",
                  colour::muted);
    }
}

void SettingsScreen::draw_effects(Settings& settings) {
    const size_t half = (all_effects.size() + 1) / 2;
    two_columns(
        [&] {
            preset_row(settings);
            effect_toggles(std::span(all_effects).first(half), settings.graphics);
        },
        [&] {
            shows_effects_ = !button("Back to the picture");
            effect_toggles(std::span(all_effects).subspan(half), settings.graphics);
        });
}

void SettingsScreen::draw_controls(Settings& settings) {
    two_columns(
        [&] {
            percent_slider("Mouse speed", settings.controls.mouse_sensitivity, sensitivity_range);
            toggle("Invert up and down", settings.controls.invert_look);
            toggle("Bank the view when gliding", settings.flight_camera);
        },
        [&] {
            percent_slider("Gamepad turning speed", settings.controls.gamepad_sensitivity, sensitivity_range);
            if (button("Put the usual keys back")) {
                settings.controls.keys = {};
            }
        });

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.2F), em(0.12F)});
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.4F), em(0.1F)});
    if (ImGui::BeginTable("keys", 3, ImGuiTableFlags_SizingStretchSame)) {
        for (size_t index = 0; index < bindable_actions; ++index) {
            const auto action = static_cast<Action>(index);
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            paragraph(words_of(action).label);
            ImGui::SameLine(em(6.4F));
            ImGui::PushID(static_cast<int>(index));
            if (rebinding_ == action) {
                main_button("Press a key");
            } else if (button(settings.controls.keys.label_of(action).c_str())) {
                rebinding_ = action;
            }
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
}

void SettingsScreen::take_control(Control control, Settings& settings) {
    if (rebinding_ && control_named(name_of_control(control)) == control) {
        settings.controls.keys.bind(*rebinding_, control);
    }
    rebinding_.reset();
}

} // namespace farvox::client::ui
