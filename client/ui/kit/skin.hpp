// The UI's pixel art: timber, brass and lantern light. It is all rectangles on a grid, so it is sharp at any size.
#pragma once

#include "client/ui/kit/theme.hpp"

#include <glm/vec2.hpp>

#include <span>
#include <string_view>

namespace farvox::client::ui {

// The side of one of its pixels, in whole pixels of the screen.
float art_pixel();

// Towards candlelight for a share above 0, and towards black for one below. The alpha stays.
ImU32 shaded(ImU32 colour, float share);

// Each of these fills the rectangle but for a notch in each corner.
void paint_plate(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour);
void paint_raised(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour); // what can be pressed
void paint_sunken(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour); // what holds something

// Just within the rectangle.
void paint_outline(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour);

// A peg in a slot, at the right while it is on.
void paint_switch(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, bool is_on, ImU32 colour);

// A slider's.
void paint_knob(ImDrawList& canvas, glm::vec2 centre, float radius, ImU32 colour);

// Fades from `colour` in the middle to nothing at `radii`.
void paint_glow(ImDrawList& canvas, glm::vec2 centre, glm::vec2 radii, ImU32 colour);

// Rows of letters, each of which stands for the colour that has its place in `letters`. Any other is clear.
struct Sprite {
    std::span<const std::string_view> rows;
    std::string_view letters;
    std::span<const ImU32> colours;
};

void paint_sprite(ImDrawList& canvas, const Sprite& sprite, glm::vec2 corner, float pixel);

// It hangs from `hook`, and is 9 of its pixels wide and 17 high.
void paint_lantern(ImDrawList& canvas, glm::vec2 hook, float pixel);

// Makes a board of the window that has just begun: planks, a frame just outside it, and a lantern if there is room.
void dress_window();

} // namespace farvox::client::ui
