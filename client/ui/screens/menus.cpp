#include "client/ui/screens/menus.hpp"

#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"

namespace farvox::client::ui {
namespace {

constexpr ImU32 death_veil = IM_COL32(90, 8, 8, 150);

void controls_table(const PauseFacts& facts) {
    const auto row = [](const std::string& keys, const char* does) {
        ImGui::TableNextColumn();
        ImGui::TextColored(ImColor(colour::accent), "%s", keys.c_str());
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(does);
    };
    const auto keys = [&](std::initializer_list<Action> actions) {
        std::string labels;
        for (const Action action : actions) {
            labels += (labels.empty() ? "" : ", ") + facts.keys.label_of(action);
        }
        return labels;
    };

    using enum Action;
    row(keys({forward, left, back, right}), "Walk");
    row(keys({jump}), facts.survival ? "Jump, swim or climb" : "Jump, or fly up");
    row(keys({sneak}), facts.survival ? "Sneak" : "Sneak, or fly down");
    row(keys({sprint}), "Run");
    row(keys({dig}), facts.survival ? "Hold to dig" : "Dig");
    row(keys({place}), facts.survival ? "Place, open or eat" : "Place, open or write");
    row(keys({pick}), "Pick the block you aim at");
    row(keys({slot_1}) + " to " + keys({slot_9}) + ", wheel", "Choose what to hold");
    row(keys({inventory}), facts.survival ? "Inventory and recipes" : "All blocks");
    if (facts.survival) {
        row(keys({drop}), "Drop an item");
    } else {
        row(keys({fly, faster, slower}), "Fly, faster, slower");
    }
    row(keys({turn}), "Turn the block you place");
    if (facts.has_tools) {
        row(keys({undo, redo}), "Undo, redo");
        row(keys({box_corner, box_tools, blueprints}), "Mark a box, tools, blueprints");
    }
    row(keys({chat, command}), "Chat, command");
    row(keys({map, players}), "Map, players");
    for (size_t place = 0; place < std::min(facts.shortcuts.size(), shortcut_actions.size()); ++place) {
        row(keys({shortcut_actions.at(place)}), facts.shortcuts[place]->text.c_str());
    }
    row(keys({hide_ui, screenshot}), "Hide the UI, screenshot");
    row(keys({overview, debug_tools}), "Statistics, debug tools");
    row(keys({third_person, full_screen}), "See yourself, full screen");
}

// Its label is painted over it, since ImGui would read a meaning into a mod's text.
bool shortcut_button(const HudElement& shortcut, float width) {
    ImGui::PushID(static_cast<int>(shortcut.key));
    const bool pressed = button("##shortcut", width);
    ImGui::PopID();
    const Rect room{from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectSize())};
    Lettering().paint(*ImGui::GetWindowDrawList(), shortcut.text, room.inset({em(0.4F), 0}), colour::text, 0.5F);
    return pressed;
}

} // namespace

PauseChoice pause_menu(const PauseFacts& facts, size_t& shortcut) {
    dim_background();
    const Panel panel("pause", em(34));
    Offer<PauseChoice> offer;

    const float width = em(11);
    ImGui::BeginGroup();
    heading(facts.is_paused ? "Paused" : "Menu");
    offer(PauseChoice::resume, main_button("Back to the game", width));
    for (size_t place = 0; place < facts.shortcuts.size(); ++place) {
        if (shortcut_button(*facts.shortcuts[place], width)) {
            offer(PauseChoice::shortcut, true);
            shortcut = place;
        }
    }
    offer(PauseChoice::rules, facts.is_admin && button("Mode and difficulty", width));
    offer(PauseChoice::settings, button("Settings", width));
    offer(PauseChoice::share, facts.can_share && button("Open to friends", width));
    offer(PauseChoice::leave, button("Leave this world", width));
    offer(PauseChoice::quit, button("Quit", width));
    if (!facts.reach.empty()) {
        ImGui::TextDisabled("%s", std::string(facts.reach).c_str());
    }
    ImGui::EndGroup();

    ImGui::SameLine(0, em(1.5F));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.4F), em(0.05F)});
    if (ImGui::BeginTable("controls", 2, ImGuiTableFlags_SizingFixedFit)) {
        controls_table(facts);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    return offer.taken;
}

bool death_screen(std::string_view cause, std::span<const std::string> news) {
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, to_imgui(screen_size()), death_veil);
    const Panel panel("death", em(22));
    heading(cause);
    for (const std::string& line : news) {
        paragraph(line, colour::accent);
    }
    paragraph("You wake at your bed, or where you first arrived.");
    ImGui::Spacing();
    return main_button("Get up") || enter_pressed();
}

} // namespace farvox::client::ui
