// Places the HUD elements of all mods. Each area is a lane of the screen that the game's own HUD keeps clear of, and
// its elements stand one below the other, so none can cover another. A lane that is too full first takes smaller
// letters, then shortens its longest tables, and last leaves out elements of whichever mod has the most.
#pragma once

#include "client/ui/kit/text_lines.hpp"
#include "protocol/wire/form_messages.hpp"

namespace farvox::client::ui {

// Of the screen's height. Below them are the chat, and the list of gains.
constexpr float left_lane_end = 0.4F;
constexpr float right_lane_end = 0.6F;

struct HudStyle {
    Lettering letters;
    glm::vec2 padding{0};
    float line = 0;
    float bar = 0; // with the room around it
};

struct HudBox {
    const HudElement* element = nullptr;
    Rect rect;
    HudStyle style;
    size_t rows = 0; // that are shown; if there are more, a last line says so
};

std::vector<HudBox> lay_out_hud(std::span<const HudElement> elements, glm::vec2 screen);

// The large line of a title, made smaller if it is wider than `room`.
Lettering title_lettering(const HudBox& box, float room);

} // namespace farvox::client::ui
