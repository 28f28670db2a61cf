#include "client/ui/wayfinding/map_borders.hpp"

#include "client/play/effects/border_visuals.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"
#include "common/sim/body.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace farvox::client::ui {
namespace {

// A border may run for millions of pixels, so it is cut off just past the screen's edge.
glm::vec2 pixel_near_screen(const MapView& view, const glm::dvec3& place) {
    constexpr double margin = 16;
    return glm::round(
        glm::clamp(view.pixel_of({place.x, place.z}), glm::dvec2(-margin), glm::dvec2(view.size) + margin));
}

std::string caption_of(const Border& border) {
    switch (border.kind) {
    case BorderKind::own:
        return "Your land";
    case BorderKind::shared:
        return border.name + "'s land, shared with you";
    case BorderKind::foreign:
        return border.name + "'s land";
    case BorderKind::closed:
        return border.name + ": no entry";
    case BorderKind::world:
        break;
    }
    return "Beyond the world's border";
}

} // namespace

void paint_map_borders(std::span<const Border> borders, const MapView& view) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const glm::vec2 pointer = from_imgui(ImGui::GetMousePos());
    const Border* pointed_at = nullptr;
    for (const Border& border : borders) {
        const glm::vec2 low = pixel_near_screen(view, corner_of(border.box.low));
        const glm::vec2 high = pixel_near_screen(view, corner_of(border.box.high) + 1.0);
        const ImU32 ink = colour_or(client::colour_of(border.kind), 0);
        canvas.AddRectFilled(to_imgui(low), to_imgui(high), faded(ink, 0.25F));
        if (glm::all(glm::lessThanEqual(low, pointer)) && glm::all(glm::lessThan(pointer, high))) {
            pointed_at = &border;
        }
        for (size_t side = 0; side < border_sides.size(); ++side) {
            if (const auto [from, to] = side_of(border, side); border.has_side(side)) {
                canvas.AddRectFilled(to_imgui(pixel_near_screen(view, from) - 1.0F),
                                     to_imgui(pixel_near_screen(view, to) + 1.0F), ink);
            }
        }
    }
    if (pointed_at != nullptr) {
        paint_label(caption_of(*pointed_at), {pointer + glm::vec2(em(0.8F)), {0, 0}});
    }
}

} // namespace farvox::client::ui
