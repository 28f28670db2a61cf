#include "client/ui/wayfinding/bearings.hpp"

#include "client/ui/kit/skin.hpp"
#include "client/ui/wayfinding/crowd.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr ImU32 compass_brass = IM_COL32(214, 160, 66, 255);
constexpr float compass_em = 24;
constexpr float compass_half_degrees = 90;
constexpr int degrees_per_tick = 15;

constexpr double marker_fade_blocks = 3;
constexpr double name_tag_blocks = 112; // from further away a person's name tag fades
constexpr float quiet_opacity = 0.8F;
constexpr float looked_at_em = 5;

// Where a direction lies on the compass, and how much of it shows towards the ends.
struct OnCompass {
    glm::vec2 at{0};
    float opacity = 0;
};

OnCompass place_on_compass(const Rect& dial, float bearing_degrees, const Camera& camera) {
    const float share = std::remainder(bearing_degrees - camera.yaw_degrees, 360.0F) / compass_half_degrees;
    return {dial.centre() + glm::vec2(share * dial.size.x / 2, 0), std::min((1 - std::abs(share)) * 8, 1.0F)};
}

// A slot in a plank, with a brass cap at each end.
void paint_compass_case(ImDrawList& canvas, const Rect& plank) {
    const float pixel = art_pixel();
    const Rect slot = plank.inset({3 * pixel, pixel});
    paint_outline(canvas, plank.corner - pixel, plank.size + 2 * pixel, faded(colour::well, 0.7F));
    paint_outline(canvas, plank.corner, plank.size, colour::control_bright);
    paint_plate(canvas, slot.corner, slot.size, faded(colour::panel, 0.78F));
    for (const float x : {plank.corner.x - pixel, plank.end().x - 4 * pixel}) {
        paint_raised(canvas, {x, plank.corner.y - pixel}, {5 * pixel, plank.size.y + 2 * pixel}, compass_brass);
    }
}

void paint_compass_needle(ImDrawList& canvas, const Rect& plank) {
    static constexpr std::array<std::string_view, 4> needle{"  k  ", " kbk ", "kbbbk", "kkkkk"};
    constexpr std::array colours{colour::panel, colour::accent_bright};
    const float pixel = art_pixel();
    paint_sprite(canvas, {needle, "kb", colours},
                 glm::floor(glm::vec2(plank.centre().x - 2.5F * pixel, plank.end().y - 2 * pixel)), pixel);
}

void paint_compass_points(ImDrawList& canvas, const Rect& dial, const Camera& camera) {
    constexpr std::array<std::string_view, 8> names{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    for (int degrees = 0; degrees < 360; degrees += degrees_per_tick) {
        const auto [at, opacity] = place_on_compass(dial, static_cast<float>(degrees), camera);
        if (opacity <= 0) {
            continue;
        }
        if (degrees % 45 != 0) {
            const glm::vec2 top = glm::floor(at - glm::vec2(0, em(0.15F)));
            canvas.AddRectFilled(to_imgui(top), to_imgui(top + glm::vec2(1, em(0.3F))),
                                 faded(colour::muted, 0.6F * opacity));
        } else if (degrees % 90 != 0) {
            paint_text(names.at(degrees / 45), {at}, faded(colour::muted, opacity), Font::debug);
        } else {
            paint_text(names.at(degrees / 45), {at}, faded(degrees == 0 ? colour::accent : colour::text, opacity));
        }
    }
}

// The middle of its icon, which stands above the place so as not to hide it.
std::optional<glm::vec2> place_on_horizon(const Waypoint& waypoint, const Camera& camera) {
    if (!waypoint.guides || waypoint.distance <= marker_fade_blocks ||
        (waypoint.is_person && waypoint.distance < name_tag_blocks)) {
        return std::nullopt;
    }
    const std::optional<glm::vec2> at = camera.project(waypoint.position, screen_size());
    if (!at || !Rect{{0, 0}, screen_size()}.overlaps({*at, glm::vec2(1)})) {
        return std::nullopt;
    }
    const float below_compass = MarkerIcons::side() * 1.5F + em(1.8F); // with room for its label
    return glm::vec2(at->x, std::max(at->y - MarkerIcons::side() * 0.6F, below_compass));
}

const Waypoint* find_looked_at(std::span<const Waypoint> waypoints, const Camera& camera) {
    const Waypoint* nearest = nullptr;
    float least = em(looked_at_em);
    for (const Waypoint& waypoint : waypoints) {
        const std::optional<glm::vec2> at = place_on_horizon(waypoint, camera);
        if (const float off_centre = at ? glm::distance(*at, screen_size() / 2.0F) : least; off_centre < least) {
            least = off_centre;
            nearest = &waypoint;
        }
    }
    return nearest;
}

using HorizonCrowd = Crowd<limits::horizon_markers>;

void paint_on_horizon(const Waypoint& waypoint, glm::vec2 at, bool is_looked_at, const MarkerIcons& icons,
                      HorizonCrowd& crowd) {
    const Lettering letters = marker_lettering();
    fmt::memory_buffer words;
    const std::string_view name = is_looked_at ? waypoint.label : "";
    fmt::format_to(std::back_inserter(words), "{}{}{:.0f}", name, name.empty() ? "" : " · ", waypoint.distance);
    const std::string_view text(words.data(), words.size());

    const float side = MarkerIcons::side();
    const glm::vec2 size{std::clamp(letters.width(text) + letters.size * 0.7F, side, std::max(em(18), side)),
                         letters.size * 1.3F};
    const Rect plate{glm::floor(at - glm::vec2(size.x / 2, size.y + side / 2)), size};
    if (!crowd.admit({plate.corner, size + glm::vec2(0, side)})) {
        return;
    }
    const auto nearness = static_cast<float>(std::min(waypoint.distance / marker_fade_blocks - 1, 1.0));
    const float opacity = nearness * (is_looked_at ? 1 : quiet_opacity);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    icons.paint(waypoint, at, opacity);
    fill(canvas, plate, faded(colour::veil, opacity * (is_looked_at ? 1 : 0.55F)));
    letters.paint(canvas, text, plate.inset({letters.size * 0.2F, 0}), faded(colour::text, opacity), 0.5F);
}

// Between two circles about the middle of the screen, from one colour to the other.
void paint_ring(float inner, float outer, ImU32 inside, ImU32 outside) {
    constexpr int segments = 128;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
    const auto add_corner = [&](int segment, bool is_outer) {
        const float angle = glm::radians(360.0F) * static_cast<float>(segment % segments) / segments;
        const glm::vec2 at =
            screen_size() / 2.0F + glm::vec2(std::cos(angle), std::sin(angle)) * (is_outer ? outer : inner);
        canvas.PrimVtx(to_imgui(at), plain, is_outer ? outside : inside);
    };
    canvas.PrimReserve(6 * segments, 6 * segments);
    for (int segment = 0; segment < segments; ++segment) {
        for (const auto& [step, is_outer] :
             {std::pair(0, false), {0, true}, {1, true}, {0, false}, {1, true}, {1, false}}) {
            add_corner(segment + step, is_outer);
        }
    }
}

} // namespace

void draw_compass(std::span<const Waypoint> waypoints, const Camera& camera, const MarkerIcons& icons) {
    const float side = MarkerIcons::side();
    const glm::vec2 size =
        glm::floor(glm::vec2(std::min(em(compass_em), screen_size().x * 0.6F), side + 2 * art_pixel()));
    const Rect plank{glm::floor(glm::vec2((screen_size().x - size.x) / 2, em(0.35F))), size};
    const Rect dial = plank.inset({side / 2 + 3 * art_pixel(), 0});
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    paint_compass_case(canvas, plank);
    paint_compass_points(canvas, dial, camera);

    Crowd<limits::compass_markers> crowd;
    for (const Waypoint& waypoint : waypoints) {
        const glm::dvec3 apart = waypoint.position - camera.position;
        if (!waypoint.guides || crowd.is_full() || std::hypot(apart.x, apart.z) < marker_fade_blocks) {
            continue;
        }
        const auto bearing = static_cast<float>(glm::degrees(std::atan2(apart.x, -apart.z)));
        if (const auto [at, opacity] = place_on_compass(dial, bearing, camera);
            opacity > 0 && crowd.admit(at, side * 0.8F)) {
            icons.paint(waypoint, at, opacity);
        }
    }
    paint_compass_needle(canvas, plank);
}

void draw_horizon_markers(std::span<const Waypoint> waypoints, const Camera& camera, const MarkerIcons& icons) {
    HorizonCrowd crowd;
    const auto paint = [&](const Waypoint& waypoint, bool is_looked_at) {
        if (const std::optional<glm::vec2> at = crowd.is_full() ? std::nullopt : place_on_horizon(waypoint, camera)) {
            paint_on_horizon(waypoint, *at, is_looked_at, icons, crowd);
        }
    };
    if (const Waypoint* looked_at = find_looked_at(waypoints, camera)) {
        paint(*looked_at, true); // and takes its own place from the loop below
    }
    for (const Waypoint& waypoint : waypoints) {
        paint(waypoint, false);
    }
}

void draw_spyglass(float raised) {
    if (raised <= 0) {
        return;
    }
    constexpr ImU32 tube = IM_COL32(12, 8, 7, 255);
    const glm::vec2 screen = screen_size();
    const float corner = glm::length(screen) / 2;
    const float lens = glm::mix(corner * 1.15F, std::min(screen.x, screen.y) * 0.465F, raised);
    const float rim = lens * 0.045F;
    const ImU32 dull = shaded(compass_brass, -0.6F);
    const ImU32 bright = shaded(compass_brass, 0.25F);
    paint_ring(lens * 0.88F, lens - 1, faded(tube, 0), faded(tube, 0.45F));
    paint_ring(lens - 1, lens, faded(tube, 0.45F), tube);
    paint_ring(lens, lens + rim * 0.2F, tube, dull);
    paint_ring(lens + rim * 0.2F, lens + rim * 0.5F, dull, bright);
    paint_ring(lens + rim * 0.5F, lens + rim, bright, dull);
    paint_ring(lens + rim, lens + rim * 5, shaded(colour::control, -0.55F), tube);
    paint_ring(lens + rim * 5, lens + 2 * corner, tube, tube);
}

} // namespace farvox::client::ui
