// Text that a server sent, measured, wrapped and painted within a given room. It goes straight to a draw list, so no
// character in it means anything to ImGui.
#pragma once

#include "client/ui/kit/widgets.hpp"
#include "common/voxel/block_state.hpp"

#include <vector>

namespace farvox::client::ui {

struct Rect {
    glm::vec2 corner{0};
    glm::vec2 size{0};

    glm::vec2 end() const { return corner + size; }
    glm::vec2 centre() const { return corner + size / 2.0F; }
    Rect moved(glm::vec2 by) const { return {corner + by, size}; }
    Rect inset(glm::vec2 by) const { return {corner + by, size - 2.0F * by}; }

    bool overlaps(const Rect& other) const {
        return corner.x < other.end().x && other.corner.x < end().x && corner.y < other.end().y &&
               other.corner.y < end().y;
    }

    // Both give the part that they cut off.
    Rect cut_left(float width, float gap = 0);
    Rect cut_right(float width, float gap = 0);
};

struct Lettering {
    // A text that the carved or the title's font cannot show gets the heading's, at their size.
    static Lettering for_text(std::string_view text, Font wanted, float scale = 1);

    ImFont* face = font(Font::body);
    float size = em();

    float width(std::string_view text) const;

    // Breaks at line feeds, and between words. There is always a line.
    std::vector<std::string_view> wrap(std::string_view text, float room) const;

    // One line in the vertical middle of `room`, cut short with an ellipsis. `pivot_x` is 0 at the left and 1 at the
    // right.
    void paint(ImDrawList& canvas, std::string_view text, const Rect& room, ImU32 colour, float pivot_x = 0) const;
};

ImU32 colour_or(const std::optional<Rgb>& chosen, ImU32 fallback);

void fill(ImDrawList& canvas, const Rect& rect, ImU32 colour);
void paint_bar(ImDrawList& canvas, const Rect& rect, float share, ImU32 colour);

} // namespace farvox::client::ui
