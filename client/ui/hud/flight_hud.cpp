#include "client/ui/hud/flight_hud.hpp"

#include "client/ui/kit/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace farvox::client::ui {
namespace {

constexpr ImU32 lift_colour = IM_COL32(255, 214, 110, 255);
constexpr int lift_chevrons = 4;
constexpr double lift_per_chevron = 1.5; // blocks a second
constexpr float readings_opacity = 0.8F;

// Over a dark rim, so that it shows against clouds.
void paint_chevron(glm::vec2 tip, float opacity) {
    const glm::vec2 arm(em(0.5F), em(0.36F));
    const std::array points{to_imgui(tip + glm::vec2(-arm.x, arm.y)), to_imgui(tip), to_imgui(tip + arm)};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const int count = static_cast<int>(points.size());
    list.AddPolyline(points.data(), count, faded(colour::veil, 0.6F * opacity), 0, em(0.16F) + 2);
    list.AddPolyline(points.data(), count, faded(lift_colour, opacity), 0, em(0.16F));
}

} // namespace

void draw_flight(const FlightReadings& flight) {
    const glm::vec2 centre = glm::floor(screen_size() / 2.0F);
    for (int chevron = 0; chevron < lift_chevrons; ++chevron) {
        const auto opacity = static_cast<float>(std::clamp(flight.lift / lift_per_chevron - chevron - 0.2, 0.0, 1.0));
        paint_chevron(centre - glm::vec2(0, em(1.3F + 0.5F * static_cast<float>(chevron))), opacity);
    }
    const glm::vec2 hotbar(centre.x, screen_size().y - em(2.2F));
    const glm::vec2 aside(em(14), 0);
    paint_label(fmt::format("Speed {:.0f}", flight.speed), {hotbar - aside, {1, 0.5F}}, readings_opacity);
    if (flight.height) {
        paint_label(fmt::format("Height {}", *flight.height), {hotbar + aside, {0, 0.5F}}, readings_opacity);
    }
}

} // namespace farvox::client::ui
