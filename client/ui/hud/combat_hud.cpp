#include "client/ui/hud/combat_hud.hpp"

#include "client/ui/kit/widgets.hpp"

#include <glm/trigonometric.hpp>

#include <numbers>

namespace farvox::client::ui {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

constexpr ImU32 wound_colour = IM_COL32(232, 62, 44, 255);
constexpr ImU32 full_draw_colour = IM_COL32(255, 206, 92, 255);
constexpr ImU32 shield_colour = IM_COL32(168, 204, 232, 255);

// Angles run clockwise from straight up.
glm::vec2 around_crosshair(float angle, float radius) {
    return glm::floor(screen_size() / 2.0F) + glm::vec2(std::sin(angle), -std::cos(angle)) * radius;
}

// Over a dark rim, so that it shows on snow as in a cave.
void paint_arc(float from, float to, float radius, float thickness, ImU32 ink, float opacity = 1) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const bool is_rim : {true, false}) {
        list.PathArcTo(to_imgui(around_crosshair(0, 0)), radius, from - half_turn / 2, to - half_turn / 2);
        list.PathStroke(is_rim ? faded(colour::veil, 0.6F * opacity) : faded(ink, opacity), 0,
                        thickness + (is_rim ? 2.0F : 0));
    }
}

void paint_hit_mark(const CombatView::Mark& mark) {
    using Result = message::HitLanded::Result;
    const float share = mark.age_s / CombatView::mark_shown_s;
    const bool has_killed = mark.result == Result::killed;
    const ImU32 ink_unless_killed = mark.result == Result::blocked ? shield_colour : colour::text;
    const float inner = em(0.5F + 0.25F * share);
    const float outer = inner + em(has_killed ? 0.7F : 0.45F);
    const float opacity = std::min(2 * (1 - share), 1.0F);
    for (int corner = 0; corner < 4; ++corner) {
        const float angle = half_turn * (0.25F + 0.5F * static_cast<float>(corner));
        const ImVec2 near = to_imgui(around_crosshair(angle, inner));
        const ImVec2 far = to_imgui(around_crosshair(angle, outer));
        ImGui::GetBackgroundDrawList()->AddLine(near, far, faded(colour::veil, 0.6F * opacity), em(0.13F) + 2);
        ImGui::GetBackgroundDrawList()->AddLine(
            near, far, faded(has_killed ? wound_colour : ink_unless_killed, opacity), em(0.13F));
    }
}

// It follows the place as the player turns: up is ahead.
void paint_wound(const CombatView::Wound& wound, const Camera& camera) {
    constexpr float half_width = 0.36F;
    const glm::dvec3 way = wound.from - camera.position;
    const float angle = static_cast<float>(std::atan2(way.x, -way.z)) - glm::radians(camera.yaw_degrees);
    const float opacity = std::min(2 * (1 - wound.age_s / CombatView::wound_shown_s), 0.9F);
    const float radius = em(5.5F);
    paint_arc(angle - half_width, angle + half_width, radius, em(0.35F), wound_colour, opacity);
    ImGui::GetBackgroundDrawList()->AddTriangleFilled(
        to_imgui(around_crosshair(angle - 0.1F, radius)), to_imgui(around_crosshair(angle, radius + em(0.9F))),
        to_imgui(around_crosshair(angle + 0.1F, radius)), faded(wound_colour, opacity));
}

} // namespace

void draw_combat(const CombatView& combat, const Camera& camera) {
    constexpr float half_gauge = 0.8F;
    const float radius = em(1.25F);
    const float thickness = em(0.16F);
    if (combat.charge) {
        paint_arc(0, 2 * half_turn, radius, thickness, colour::muted, 0.35F);
        paint_arc(0, 2 * half_turn * *combat.charge, radius, thickness,
                  *combat.charge < 1 ? colour::text : full_draw_colour);
    } else if (combat.readiness < 1) {
        const float left = half_turn + half_gauge;
        paint_arc(half_turn - half_gauge, left, radius, thickness, colour::muted, 0.35F);
        paint_arc(left - 2 * half_gauge * combat.readiness, left, radius, thickness, colour::text);
    } else if (combat.has_target) {
        paint_arc(half_turn - half_gauge / 2, half_turn + half_gauge / 2, radius, thickness, full_draw_colour);
    }
    if (combat.blocks) {
        constexpr float half_cover = 1.3F; // as wide as a shield covers
        paint_arc(-half_cover, half_cover, radius, thickness * 1.5F, shield_colour);
    }
    if (combat.mark) {
        paint_hit_mark(*combat.mark);
    }
    for (const CombatView::Wound& wound : combat.wounds) {
        paint_wound(wound, camera);
    }
}

} // namespace farvox::client::ui
