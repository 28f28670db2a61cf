#include "client/ui/menus.hpp"

#include "client/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::ui {
namespace {

constexpr std::array<const char*, all_presets.size()> preset_labels{"Low", "Medium", "High"};

void controls_table(std::span<const KeyHint> controls) {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.3F), em(0.05F)});
    if (ImGui::BeginTable("controls", 2, ImGuiTableFlags_SizingFixedFit)) {
        for (const KeyHint& hint : controls) {
            ImGui::TableNextColumn();
            ImGui::PushStyleColor(ImGuiCol_Text, colour::accent);
            ImGui::TextUnformatted(hint.keys.begin(), hint.keys.end());
            ImGui::PopStyleColor();
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(hint.does.begin(), hint.does.end());
        }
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

void percent_slider(const char* label, float& value, Range<float> range, float step) {
    stepped_slider(label, value, range, step, fmt::format("{:.0f}%", value * 100));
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

void picture_column(Settings& settings) {
    const float width = share_of_line(all_presets.size());
    for (const Preset preset : all_presets) {
        const char* label = preset_labels[static_cast<size_t>(preset)];
        if (preset != all_presets.front()) {
            ImGui::SameLine();
        }
        if (preset == settings.preset ? main_button(label, width) : button(label, width)) {
            settings.choose(preset);
        }
    }
    for (const Effect& effect : all_effects) {
        toggle(effect.label, settings.graphics.*effect.enabled);
    }
}

void view_and_mouse_column(Settings& settings) {
    constexpr float percent_step = 0.05F;
    view_slider(settings.view_blocks);
    stepped_slider("Field of view", settings.fov_degrees, fov_range, 1, fmt::format("{:.0f}°", settings.fov_degrees));
    percent_slider("Render scale", settings.graphics.render_scale, render_scale_range, percent_step);
    frame_rate_slider(settings.max_fps);
    percent_slider("Mouse speed", settings.mouse_sensitivity, sensitivity_range, percent_step);
    toggle("Invert the mouse", settings.invert_mouse);
    toggle("Full screen", settings.full_screen);
    toggle("Vertical sync", settings.vsync);

    // Buttons, because a slider would move under the pointer as it resized itself.
    constexpr float ui_step = 0.125F;
    ImGui::AlignTextToFramePadding();
    ImGui::Text("Size of text: %.0f%%", static_cast<double>(settings.ui_scale) * 100);
    ImGui::SameLine(em(9.5F));
    settings.ui_scale -= button("−", share_of_line(2)) ? ui_step : 0;
    ImGui::SameLine();
    settings.ui_scale += button("+") ? ui_step : 0;
    settings.ui_scale = std::clamp(settings.ui_scale, ui_scale_range.min, ui_scale_range.max);
}

} // namespace

PauseChoice pause_menu(std::span<const KeyHint> controls) {
    dim_background();
    const Panel panel("pause", em(34));
    PauseChoice choice = PauseChoice::none;
    const auto offer = [&](PauseChoice offered, bool taken) { choice = taken ? offered : choice; };

    const float width = em(11);
    ImGui::BeginGroup();
    heading("Menu");
    offer(PauseChoice::resume, main_button("Back to the game", width));
    offer(PauseChoice::settings, button("Settings", width));
    offer(PauseChoice::leave, button("Leave this world", width));
    offer(PauseChoice::quit, button("Quit", width));
    ImGui::EndGroup();

    ImGui::SameLine(0, em(1.5F));
    controls_table(controls);
    return choice;
}

bool settings_screen(Settings& settings) {
    const Panel panel("settings", em(36));
    heading("Settings");

    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.8F), 0});
    if (ImGui::BeginTable("columns", 2, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        picture_column(settings);
        ImGui::TableNextColumn();
        view_and_mouse_column(settings);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();

    ImGui::Spacing();
    return main_button("Done");
}

} // namespace farvox::ui
