#include "client/ui/wayfinding/map_panels.hpp"

#include "client/ui/kit/skin.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr int mark_choices_per_row = 8;

constexpr std::array<Rgb, mark_choices_per_row> mark_colours{{{255, 190, 72},
                                                              {240, 96, 80},
                                                              {246, 150, 200},
                                                              {178, 132, 240},
                                                              {96, 156, 250},
                                                              {96, 220, 220},
                                                              {140, 214, 96},
                                                              {246, 242, 232}}};

// All but the person, who would pass for a friend.
constexpr int mark_icon_count = static_cast<int>(MarkerIcon::person);

// A board at the right of the screen.
class SideBoard {
public:
    explicit SideBoard(const char* id) {
        const float width = std::min(em(17), screen_size().x - em(2));
        ImGui::SetNextWindowPos({screen_size().x - em(1), em(2.8F)}, ImGuiCond_Always, {1, 0});
        ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen_size().y - em(4), 1.0F)});
        ImGui::Begin(id, nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
        dress_window();
    }

    ~SideBoard() { ImGui::End(); }

    SideBoard(const SideBoard&) = delete;
    SideBoard& operator=(const SideBoard&) = delete;
};

// Rows of slots, in each of which `paint(index, slot)` shows a choice. Gives the one that is chosen afterwards.
template <typename Paint>
int slot_choices(const char* id, int count, int chosen, const Paint& paint) {
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {art_pixel(), art_pixel()});
    const float side = std::floor(share_of_line(mark_choices_per_row));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int index = 0; index < count; ++index) {
        if (index % mark_choices_per_row != 0) {
            ImGui::SameLine();
        }
        const Rect slot{from_imgui(ImGui::GetCursorScreenPos()), glm::vec2(side)};
        ImGui::PushID(index);
        chosen = ImGui::InvisibleButton("choice", {side, side}) ? index : chosen;
        ImGui::PopID();
        paint_sunken(canvas, slot.corner, slot.size, ImGui::IsItemHovered() ? colour::control_bright : colour::slot);
        paint(index, slot);
        if (index == chosen) {
            paint_outline(canvas, slot.corner, slot.size, colour::accent_bright);
        }
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    ImGui::Spacing();
    return chosen;
}

void edit_mark_look(OwnMark& mark, const MarkerIcons& icons) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto paint_colour = [&](int index, const Rect& slot) {
        fill(canvas, slot.inset(glm::vec2(3 * art_pixel())), colour_or(mark_colours.at(index), 0));
    };
    const auto present = static_cast<int>(std::ranges::find(mark_colours, mark.colour) - mark_colours.begin());
    if (const int chosen = slot_choices("colour", mark_choices_per_row, present, paint_colour); chosen != present) {
        mark.colour = mark_colours.at(chosen);
    }

    const auto paint_icon = [&](int index, const Rect& slot) {
        icons.paint(canvas, static_cast<MarkerIcon>(index), slot.centre(), colour_or(mark.colour, 0));
    };
    mark.icon = static_cast<MarkerIcon>(slot_choices("icon", mark_icon_count, static_cast<int>(mark.icon), paint_icon));
}

bool place_row(const Waypoint& waypoint, const MarkerIcons& icons) {
    Rect row{from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), std::max(MarkerIcons::side(), em(1.6F))}};
    const bool is_pressed = ImGui::InvisibleButton("place", to_imgui(row.size));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemHovered()) {
        fill(canvas, row, colour::control);
    }
    icons.paint(canvas, waypoint.icon, row.cut_left(row.size.y, em(0.3F)).centre(),
                colour_or(waypoint.colour, colour::accent));
    const std::string distance = fmt::format("{:.0f} ", waypoint.distance);
    marker_lettering().paint(canvas, distance, row.cut_right(marker_lettering().width(distance), em(0.3F)),
                             colour::muted);
    Lettering().paint(canvas, waypoint.label, row, colour::text);
    return is_pressed;
}

} // namespace

Rgb usual_mark_colour() {
    return mark_colours.front();
}

MarkChoice mark_editor(MarkDraft& draft, const MarkerIcons& icons) {
    const SideBoard board("mark");
    heading(draft.is_new ? "New mark" : "Your mark");
    paragraph(fmt::format("X {}   Z {}", draft.mark.x, draft.mark.z), colour::muted);
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered = text_field("##name", "Name", draft.mark.name, limits::mark_name_characters);
    edit_mark_look(draft.mark, icons);
    toggle("Compass and horizon", draft.mark.on_horizon);
    if (!draft.problem.empty()) {
        paragraph(draft.problem, colour::trouble);
    }

    Offer<MarkChoice> offer;
    const float width = share_of_line(draft.is_new ? 2 : 3);
    offer(MarkChoice::save, main_button("Save", width) || entered || enter_pressed());
    if (!draft.is_new) {
        ImGui::SameLine();
        offer(MarkChoice::remove, button("Remove", width));
    }
    ImGui::SameLine();
    offer(MarkChoice::cancel, button("Cancel"));
    return offer.taken;
}

const Waypoint* place_list(std::span<const Waypoint> waypoints, const MarkerIcons& icons) {
    const SideBoard board("places");
    heading("Places");
    if (waypoints.empty()) {
        paragraph("Nothing is marked yet.", colour::muted);
        return nullptr;
    }
    std::vector<const Waypoint*> by_distance;
    for (const Waypoint& waypoint : waypoints) {
        by_distance.push_back(&waypoint);
    }
    std::ranges::sort(by_distance, {}, &Waypoint::distance);

    const Waypoint* clicked = nullptr;
    const float height = std::max(MarkerIcons::side(), em(1.6F)) * static_cast<float>(waypoints.size());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::BeginChild("list", {0, std::min(height + 1, std::max(screen_size().y - em(12), em(3)))});
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(by_distance.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            clicked = place_row(*by_distance[index], icons) ? by_distance[index] : clicked;
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    return clicked;
}

} // namespace farvox::client::ui
