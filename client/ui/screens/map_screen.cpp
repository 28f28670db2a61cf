#include "client/ui/screens/map_screen.hpp"

#include "client/ui/hud/mod_hud.hpp"
#include "client/ui/kit/widgets.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr Range<double> zoom_range{1.0 / 16, 256}; // blocks per pixel
constexpr double zoom_per_notch = 1.4;
constexpr double repaint_s = 1; // shows terrain and builds that arrive while the map is open

} // namespace

MapScreen::MapScreen(MapPainter painter, glm::dvec2 centre, double radius_blocks) : map_(std::move(painter)) {
    view_.centre = centre;
    view_.blocks_per_pixel = std::clamp(2 * radius_blocks / screen_size().x, zoom_range.min, zoom_range.max);
}

void MapScreen::draw(const ColumnMap& columns, std::span<const Person> people, std::span<const Marker> markers) {
    view_.size = screen_size();
    follow_pointer();
    refresh_picture(columns);

    ImGui::GetBackgroundDrawList()->AddImage(picture_->id(), {0, 0}, to_imgui(screen_size()));
    draw_map_markers(markers, view_);
    for (const bool self : {false, true}) {
        for (const Person& person : people) {
            if (person.feet && person.is_self == self) {
                paint_person(person);
            }
        }
    }
    paint_legend();
}

void MapScreen::follow_pointer() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsMousePosValid()) {
        return;
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        view_.centre -= glm::dvec2(from_imgui(io.MouseDelta)) * view_.blocks_per_pixel;
    }
    if (io.MouseWheel != 0) {
        // The place under the pointer stays there.
        const glm::dvec2 pointer = from_imgui(io.MousePos);
        const glm::dvec2 place = view_.place_of(pointer);
        const double zoomed = view_.blocks_per_pixel * std::pow(zoom_per_notch, -io.MouseWheel);
        view_.blocks_per_pixel = std::clamp(zoomed, zoom_range.min, zoom_range.max);
        view_.centre += place - view_.place_of(pointer);
    }
}

void MapScreen::refresh_picture(const ColumnMap& columns) {
    if (picture_ && view_ == painted_view_ && ImGui::GetTime() < painted_at_s_ + repaint_s) {
        return;
    }
    painted_view_ = view_;
    painted_at_s_ = ImGui::GetTime();

    const int shrink = (view_.size.x + limits::map_picture_width - 1) / limits::map_picture_width;
    const Image picture =
        map_.draw(columns, {view_.centre, view_.blocks_per_pixel * shrink, glm::max(view_.size / shrink, 1)});
    if (picture_) {
        picture_->update(picture);
    } else {
        picture_.emplace(picture);
    }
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
    paint_label("Drag to move, scroll to zoom, Esc to close", {{screen.x / 2, screen.y - margin}, {0.5F, 1}});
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
