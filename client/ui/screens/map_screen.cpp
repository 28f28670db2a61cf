#include "client/ui/screens/map_screen.hpp"

#include "client/ui/wayfinding/crowd.hpp"
#include "client/ui/wayfinding/map_borders.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr Range<double> zoom_range{1.0 / 16, 256}; // blocks per pixel
constexpr double zoom_per_notch = 1.4;
constexpr double repaint_s = 0.5; // shows terrain and builds that arrive while the map is open
constexpr float click_slack_em = 0.3F;
constexpr size_t labels_in_a_crowd = 5;

struct PlacedWaypoint {
    const Waypoint* waypoint = nullptr;
    glm::vec2 at{0};
    float opacity = 1;
};

// One that guides the player stays at the edge while it is off the map.
std::vector<PlacedWaypoint> place_waypoints(std::span<const Waypoint> waypoints, const MapView& view) {
    const glm::dvec2 middle = screen_size() / 2.0F;
    const glm::dvec2 reach = glm::max(middle - double{em(4)}, 1.0); // clear of the legend
    Crowd<limits::map_markers> on_map;
    Crowd<limits::compass_markers> at_edge;
    std::vector<PlacedWaypoint> placed;
    for (const Waypoint& waypoint : waypoints) {
        const glm::dvec2 apart = view.pixel_of({waypoint.position.x, waypoint.position.z}) - middle;
        const bool is_on_map = std::abs(apart.x) < middle.x && std::abs(apart.y) < middle.y;
        const glm::dvec2 beyond = glm::abs(apart) / reach;
        const glm::vec2 at = middle + (is_on_map ? apart : apart / std::max(beyond.x, beyond.y));
        if (!waypoint.is_person && (is_on_map ? on_map.admit(at, MarkerIcons::side() * 1.1F)
                                              : waypoint.guides && at_edge.admit(at, MarkerIcons::side()))) {
            placed.push_back({&waypoint, at, is_on_map ? 1 : 0.6F});
        }
    }
    return placed;
}

// A label is left out where it would cover an earlier one.
void paint_map_labels(std::span<const PlacedWaypoint> placed) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Lettering letters = marker_lettering();
    Crowd<limits::marker_labels> crowd;
    for (const auto& [waypoint, at, opacity] : placed) {
        const glm::vec2 size{std::min(letters.width(waypoint->label), em(12)) + letters.size * 0.8F,
                             letters.size * 1.35F};
        const glm::vec2 wanted = at - glm::vec2(size.x / 2, size.y + MarkerIcons::side() / 2);
        const Rect plate{glm::floor(glm::max(glm::min(wanted, screen_size() - size), 0.0F)), size};
        if (!waypoint->label.empty() && crowd.admit(plate)) {
            fill(canvas, plate, faded(colour::veil, opacity));
            letters.paint(canvas, waypoint->label, plate.inset({letters.size * 0.3F, 0}), faded(colour::text, opacity),
                          0.5F);
        }
    }
}

} // namespace

MapScreen::MapScreen(glm::dvec2 centre, double radius_blocks) {
    view_.centre = centre;
    view_.blocks_per_pixel = std::clamp(2 * radius_blocks / screen_size().x, zoom_range.min, zoom_range.max);
}

MarkRequest MapScreen::draw(const MapFacts& facts) {
    view_.size = screen_size();
    const std::optional<glm::vec2> click = follow_pointer();
    refresh_picture(facts.map);

    paint_picture();
    paint_map_borders(facts.borders, view_);
    const OwnMark* pointed_at = paint_waypoints(facts);
    for (const bool self : {false, true}) {
        for (const Person& person : facts.people) {
            if (person.feet && person.is_self == self) {
                paint_person(person);
            }
        }
    }
    paint_legend();

    if (click && pointed_at != nullptr) {
        draft_ = MarkDraft{.mark = *pointed_at, .is_new = false};
    } else if (click) {
        begin_mark(view_.place_of(*click), std::nullopt, facts.waypoints);
    }
    draw_buttons(facts);
    return draw_board(facts);
}

void MapScreen::answer(std::string problem) {
    if (problem.empty()) {
        draft_.reset();
    } else if (draft_) {
        draft_->problem = std::move(problem);
    }
}

bool MapScreen::go_back() {
    return std::exchange(draft_, std::nullopt).has_value() || std::exchange(lists_places_, false);
}

std::optional<glm::vec2> MapScreen::follow_pointer() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsMousePosValid()) {
        return std::nullopt;
    }
    const glm::dvec2 pointer = from_imgui(io.MousePos);
    const bool is_on_map =
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (io.MouseWheel != 0 && is_on_map) {
        // The place under the pointer stays there.
        const glm::dvec2 place = view_.place_of(pointer);
        const double zoomed = view_.blocks_per_pixel * std::pow(zoom_per_notch, -io.MouseWheel);
        view_.blocks_per_pixel = std::clamp(zoomed, zoom_range.min, zoom_range.max);
        view_.centre += place - view_.place_of(pointer);
    }

    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged_ = is_on_map ? std::optional(0.0F) : std::nullopt;
    } else if (dragged_) {
        *dragged_ += glm::length(from_imgui(io.MouseDelta));
        view_.centre -= glm::dvec2(from_imgui(io.MouseDelta)) * view_.blocks_per_pixel;
    }
    view_.centre = glm::clamp(view_.centre, -double{limits::world_radius_blocks}, double{limits::world_radius_blocks});
    const bool is_let_go = dragged_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return is_let_go && *std::exchange(dragged_, std::nullopt) < em(click_slack_em) ? std::optional<glm::vec2>(pointer)
                                                                                    : std::nullopt;
}

void MapScreen::refresh_picture(MapMemory& map) {
    if (const std::optional<MapPicture> drawn = map.take_picture()) {
        picture_view_ = drawn->view;
        if (picture_) {
            picture_->update(drawn->image);
        } else {
            picture_.emplace(drawn->image);
        }
    }
    if (view_ != asked_view_ || ImGui::GetTime() >= asked_at_s_ + repaint_s) {
        asked_view_ = view_;
        asked_at_s_ = ImGui::GetTime();
        const int shrink = std::max((view_.size.x + limits::map_picture_width - 1) / limits::map_picture_width, 1);
        map.ask_for_picture({view_.centre, view_.blocks_per_pixel * shrink, glm::max(view_.size / shrink, 1)});
    }
}

// Until the picture of the present view has come, the last one moves and stretches with it.
void MapScreen::paint_picture() const {
    constexpr double furthest_pixels = 1e5;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({0, 0}, to_imgui(screen_size()), colour_or(map_background, 0));
    const glm::dvec2 low = view_.pixel_of(picture_view_.place_of({0, 0}));
    const glm::dvec2 high = view_.pixel_of(picture_view_.place_of(picture_view_.size));
    if (picture_ && glm::length(low) < furthest_pixels && glm::length(high) < furthest_pixels) {
        canvas.AddImage(picture_->id(), to_imgui(low), to_imgui(high));
    }
}

const OwnMark* MapScreen::paint_waypoints(const MapFacts& facts) const {
    std::vector<PlacedWaypoint> placed = place_waypoints(facts.waypoints, view_);
    for (const auto& [waypoint, at, opacity] : placed) {
        facts.icons.paint(*waypoint, at, opacity);
    }

    // Where they crowd, only those nearest to the pointer get their labels.
    const glm::vec2 pointer = ImGui::IsMousePosValid() ? from_imgui(ImGui::GetMousePos()) : screen_size() / 2.0F;
    const auto from_pointer = [&](const PlacedWaypoint& one) { return glm::distance(one.at, pointer); };
    std::ranges::stable_sort(placed, {}, from_pointer);
    paint_map_labels(
        std::span(placed).first(placed.size() > limits::marker_labels ? labels_in_a_crowd : placed.size()));

    if (draft_) {
        const glm::dvec2 pixel = view_.pixel_of({draft_->mark.x + 0.5, draft_->mark.z + 0.5});
        const ImU32 ink = colour_or(draft_->mark.colour, 0);
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        canvas.AddCircleFilled(to_imgui(pixel), MarkerIcons::side() * 0.85F, colour::panel);
        canvas.AddCircle(to_imgui(pixel), MarkerIcons::side() * 0.85F, ink, 0, em(0.1F));
        facts.icons.paint(canvas, draft_->mark.icon, pixel, ink);
    }
    return !placed.empty() && from_pointer(placed.front()) < MarkerIcons::side() * 0.7F ? placed.front().waypoint->own
                                                                                        : nullptr;
}

// A new mark that is being edited moves there. One that is there already is edited.
void MapScreen::begin_mark(glm::dvec2 place, std::optional<int32_t> y, std::span<const Waypoint> waypoints) {
    const glm::ivec2 cell =
        glm::floor(glm::clamp(place, -double{limits::world_radius_blocks}, limits::world_radius_blocks - 1.0));
    const auto there = std::ranges::find_if(waypoints, [&](const Waypoint& waypoint) {
        return waypoint.own != nullptr && waypoint.own->x == cell.x && waypoint.own->z == cell.y;
    });
    if (there != waypoints.end()) {
        draft_ = MarkDraft{.mark = *there->own, .is_new = false};
        return;
    }
    if (!draft_ || !draft_->is_new) {
        draft_ = MarkDraft{.mark = {.colour = last_look_.colour, .icon = last_look_.icon}};
    }
    draft_->mark.x = cell.x;
    draft_->mark.z = cell.y;
    draft_->mark.y = y;
}

void MapScreen::draw_buttons(const MapFacts& facts) {
    const float width = std::min(em(8.5F), screen_size().x / 5);
    ImGui::SetNextWindowPos({screen_size().x / 2, screen_size().y - em(0.5F)}, ImGuiCond_Always, {0.5F, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("map buttons", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    const glm::dvec2 here(facts.feet.x, facts.feet.z);
    if (button("Mark my spot", width)) {
        view_.centre = here;
        begin_mark(here, std::clamp(block_at(facts.feet).y, limits::world_bottom, limits::world_top), facts.waypoints);
    }
    ImGui::SameLine();
    if (button("Back to me", width)) {
        view_.centre = here;
    }
    ImGui::SameLine();
    if (button("Places", width)) {
        lists_places_ = std::exchange(draft_, std::nullopt).has_value() || !lists_places_;
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

MarkRequest MapScreen::draw_board(const MapFacts& facts) {
    if (!draft_) {
        if (const Waypoint* chosen = lists_places_ ? place_list(facts.waypoints, facts.icons) : nullptr) {
            view_.centre = {chosen->position.x, chosen->position.z};
        }
        return {};
    }
    switch (mark_editor(*draft_, facts.icons)) {
    case MarkChoice::save:
        draft_->mark.name = std::string(trim(draft_->mark.name));
        last_look_ = draft_->mark;
        return {MarkRequest::Kind::put, draft_->mark};
    case MarkChoice::remove:
        return {MarkRequest::Kind::remove, draft_->mark};
    case MarkChoice::cancel:
        draft_.reset();
        break;
    case MarkChoice::none:
        break;
    }
    return {};
}

// An arrow along the view. Someone off the map stays at its edge.
void MapScreen::paint_person(const Person& person) const {
    const glm::vec2 margin = glm::min(glm::vec2(em(2.5F)), screen_size() / 2.0F);
    const glm::vec2 pixel = view_.pixel_of({person.feet->x, person.feet->z});
    const glm::vec2 at = glm::clamp(pixel, margin, screen_size() - margin);

    const float yaw = glm::radians(person.yaw_degrees);
    const glm::vec2 ahead = glm::vec2(std::sin(yaw), -std::cos(yaw)) * em(0.55F);
    const glm::vec2 right{-ahead.y, ahead.x};
    const std::array corners{to_imgui(at - ahead * 0.3F), to_imgui(at - ahead * 0.8F - right * 0.75F),
                             to_imgui(at + ahead), to_imgui(at - ahead * 0.8F + right * 0.75F)};

    const ImU32 fill = person.is_self ? colour::accent : colour::text;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddPolyline(corners.data(), corners.size(), colour::panel, ImDrawFlags_Closed, em(0.16F));
    canvas.AddConvexPolyFilled(corners.data(), corners.size(), fill);
    if (!person.is_self) {
        paint_label(person.name, {at - glm::vec2(0, em(0.7F)), {0.5F, 1}}, at == pixel ? 1 : 0.6F);
    }
}

void MapScreen::paint_legend() const {
    const glm::vec2 screen = screen_size();
    const float margin = em(0.6F);
    paint_label("North ↑", {{margin, margin}, {0, 0}});
    paint_label("Drag to move, scroll to zoom, click to mark", {{screen.x / 2, margin}, {0.5F, 0}});
    if (ImGui::IsMousePosValid()) {
        const glm::dvec2 place = glm::floor(view_.place_of(from_imgui(ImGui::GetMousePos())));
        paint_label(fmt::format("X {:.0f}   Z {:.0f}", place.x, place.y), {{screen.x - margin, margin}, {1, 0}});
    }

    // The longest bar of 1, 2 or 5 times a power of ten that fits.
    const double most_blocks = em(9) * view_.blocks_per_pixel;
    const double power = std::pow(10, std::floor(std::log10(most_blocks)));
    const double blocks = power * (most_blocks >= 5 * power ? 5 : (most_blocks >= 2 * power ? 2 : 1));
    const glm::vec2 start{margin, screen.y - margin - em(0.2F)};
    const glm::vec2 end = start + glm::vec2(blocks / view_.blocks_per_pixel, em(0.2F));
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(start - 1.0F), to_imgui(end + 1.0F), colour::panel);
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(start), to_imgui(end), colour::text);
    paint_label(fmt::format("{:.0f} blocks", blocks), {start - glm::vec2(0, em(0.2F)), {0, 1}});
}

} // namespace farvox::client::ui
