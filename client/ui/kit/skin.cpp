#include "client/ui/kit/skin.hpp"

#include "client/ui/kit/widgets.hpp"
#include "common/base/bytes.hpp"

#include <glm/common.hpp>

#include <array>
#include <numbers>

namespace farvox::client::ui {
namespace {

constexpr ImU32 outline_ink = IM_COL32(16, 10, 8, 255);
constexpr ImU32 timber = IM_COL32(122, 82, 46, 255);
constexpr ImU32 brass = IM_COL32(214, 160, 66, 255);
constexpr ImU32 lamplight = IM_COL32(255, 170, 70, 255);
constexpr int frame_pixels = 4;
constexpr int plank_pixels = 24;

void paint_box(ImDrawList& canvas, glm::vec2 low, glm::vec2 high, ImU32 colour) {
    canvas.AddRectFilled(to_imgui(glm::floor(low)), to_imgui(glm::floor(high)), colour);
}

// The strips along the top and the bottom of a rectangle.
void paint_edges(ImDrawList& canvas, glm::vec2 low, glm::vec2 high, ImU32 top, ImU32 bottom) {
    const float pixel = art_pixel();
    paint_box(canvas, {low.x + pixel, low.y}, {high.x - pixel, low.y + pixel}, top);
    paint_box(canvas, {low.x + pixel, high.y - pixel}, {high.x - pixel, high.y}, bottom);
}

// Each plank has a tone, a joint and streaks of its own, which stay where they are as the board grows.
void paint_planks(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size) {
    const float pixel = art_pixel();
    const glm::ivec2 pixels = glm::ceil(size / pixel);
    const auto strip = [&](int x, int y, int width, int height, ImU32 colour) {
        paint_box(canvas, corner + glm::vec2(x, y) * pixel, corner + glm::vec2(x + width, y + height) * pixel, colour);
    };
    for (int top = 0; top < pixels.y; top += plank_pixels) {
        uint64_t chance = mix_bits(top + 1);
        const auto below = [&](int limit) { return static_cast<int>((chance = mix_bits(chance)) % limit); };
        strip(0, top, pixels.x, plank_pixels, faded(timber, 0.025F * static_cast<float>(below(4))));
        strip(0, top + plank_pixels - 1, pixels.x, 1, faded(outline_ink, 0.4F));
        strip(0, top, pixels.x, 1, faded(timber, 0.08F));
        strip(30 + below(400), top, 1, plank_pixels - 1, faded(outline_ink, 0.35F));
        for (int x = -below(20); x < pixels.x; x += 4 + below(14)) {
            strip(x, top + 2 + below(plank_pixels - 4), 8 + below(26), 1,
                  below(3) == 0 ? faded(timber, 0.09F) : faded(outline_ink, 0.17F));
        }
    }
}

void paint_frame(ImDrawList& canvas, glm::vec2 low, glm::vec2 high) {
    const float pixel = art_pixel();
    const auto ring = [&](int out, ImU32 lit, ImU32 dark) {
        const glm::vec2 from = low - pixel * static_cast<float>(out);
        const glm::vec2 to = high + pixel * static_cast<float>(out);
        paint_box(canvas, from, {from.x + pixel, to.y}, lit);
        paint_box(canvas, {to.x - pixel, from.y}, to, dark);
        paint_edges(canvas, from, to, lit, dark);
    };
    ring(frame_pixels, outline_ink, outline_ink);
    ring(3, shaded(timber, 0.22F), shaded(timber, -0.35F));
    ring(2, timber, timber);
    ring(1, shaded(timber, -0.3F), shaded(timber, 0.1F));
    ring(0, faded(outline_ink, 0.7F), faded(outline_ink, 0.4F));

    // The top left one; the others mirror it.
    static constexpr std::array<std::string_view, 10> bracket{"kkkkkkkkk ", "kLLLLLLLbk", "kLbbbbbkbk", "kLbkbddddk",
                                                              "kLbbdkkkk ", "kLbdk",      "kLbdk",      "kLkdk",
                                                              "kbbdk",      " kkk"};
    const std::array colours{outline_ink, shaded(brass, 0.45F), brass, shaded(brass, -0.35F)};
    for (const glm::vec2 side : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
        const glm::vec2 inward = 1.0F - 2.0F * side;
        const glm::vec2 tip = glm::mix(low, high, side) - inward * pixel * float{frame_pixels};
        const int first = canvas.VtxBuffer.Size;
        paint_sprite(canvas, {bracket, "kLbd", colours}, {0, 0}, pixel);
        for (ImDrawVert& vertex : std::span(canvas.VtxBuffer.begin() + first, canvas.VtxBuffer.end())) {
            vertex.pos = to_imgui(tip + inward * from_imgui(vertex.pos));
        }
    }
}

// On an iron arm, which juts out to the left of `wall`.
void paint_wall_lantern(ImDrawList& canvas, glm::vec2 wall, float pixel) {
    static constexpr std::array<std::string_view, 6> arm{"kiiiiiiii", "kkkkkkkkk", "     kk k",
                                                         "      kkk", "       kk", "        k"};
    constexpr std::array colours{IM_COL32(34, 28, 30, 255), IM_COL32(104, 90, 82, 255)};
    paint_sprite(canvas, {arm, "ki", colours}, wall - glm::vec2(9 * pixel, 0), pixel);
    paint_lantern(canvas, wall + glm::vec2(-7, 2) * pixel, pixel);
}

} // namespace

float art_pixel() {
    return std::max(1.0F, std::round(em(0.095F)));
}

ImU32 shaded(ImU32 colour, float share) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    const auto towards = [&](float part, float light) {
        return glm::mix(part, share > 0 ? light : 0, std::abs(share));
    };
    return ImGui::ColorConvertFloat4ToU32(
        {towards(parts.x, 1), towards(parts.y, 0.9F), towards(parts.z, 0.68F), parts.w});
}

void paint_plate(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour) {
    const float pixel = std::min(size.x, size.y) < 3 * art_pixel() ? 0 : art_pixel();
    paint_box(canvas, corner + glm::vec2(0, pixel), corner + size - glm::vec2(0, pixel), colour);
    if (pixel > 0) {
        paint_edges(canvas, corner, corner + size, colour, colour);
    }
}

void paint_outline(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour) {
    const float pixel = art_pixel();
    const glm::vec2 end = corner + size;
    paint_edges(canvas, corner, end, colour, colour);
    paint_box(canvas, {corner.x, corner.y + pixel}, {corner.x + pixel, end.y - pixel}, colour);
    paint_box(canvas, {end.x - pixel, corner.y + pixel}, {end.x, end.y - pixel}, colour);
}

void paint_raised(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour) {
    const float pixel = art_pixel();
    const glm::vec2 low = corner + pixel;
    const glm::vec2 high = corner + size - pixel;
    paint_outline(canvas, corner, size, shaded(colour, -0.8F));
    paint_box(canvas, low, {high.x, low.y + pixel}, shaded(colour, 0.25F));
    paint_box(canvas, {low.x, low.y + pixel}, {high.x, high.y - 2 * pixel}, colour);
    paint_box(canvas, {low.x, high.y - 2 * pixel}, high, shaded(colour, -0.3F));
}

void paint_sunken(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, ImU32 colour) {
    const float pixel = art_pixel();
    const glm::vec2 end = corner + size;
    const ImU32 shadow = shaded(colour, -0.6F);
    paint_edges(canvas, corner, end, shadow, shaded(colour, 0.17F));
    paint_box(canvas, {corner.x, corner.y + pixel}, {corner.x + pixel, end.y - pixel}, shadow);
    paint_box(canvas, {end.x - pixel, corner.y + pixel}, {end.x, end.y - pixel}, shaded(colour, 0.1F));
    paint_box(canvas, corner + pixel, {end.x - pixel, corner.y + 2 * pixel}, shaded(colour, -0.25F));
    paint_box(canvas, {corner.x + pixel, corner.y + 2 * pixel}, end - pixel, colour);
}

void paint_switch(ImDrawList& canvas, glm::vec2 corner, glm::vec2 size, bool is_on, ImU32 colour) {
    paint_sunken(canvas, corner, size, is_on ? shaded(colour, -0.5F) : colour::well);
    paint_raised(canvas, {is_on ? corner.x + size.x - size.y : corner.x, corner.y}, glm::vec2(size.y), colour);
}

void paint_knob(ImDrawList& canvas, glm::vec2 centre, float radius, ImU32 colour) {
    const glm::vec2 half = glm::round(glm::vec2(0.9F, 1.25F) * radius);
    paint_raised(canvas, glm::floor(centre) - half, 2.0F * half, colour);
}

// Two rings of triangles, so that it falls off faster near the middle, as light does.
void paint_glow(ImDrawList& canvas, glm::vec2 centre, glm::vec2 radii, ImU32 colour) {
    constexpr int sides = 24;
    constexpr float inner = 0.45F;
    const ImVec2 solid = ImGui::GetFontTexUvWhitePixel();
    const auto vertex = [&](int side, float out) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        canvas.PrimVtx(to_imgui(centre + out * radii * glm::vec2(std::cos(angle), std::sin(angle))), solid,
                       faded(colour, (1 - out) * (1 - out)));
    };
    canvas.PrimReserve(9 * sides, 9 * sides);
    for (int side = 0; side < sides; ++side) {
        for (const auto& [step, out] :
             {std::pair{0, 0.0F}, {0, inner}, {1, inner}, {0, inner}, {0, 1}, {1, 1}, {0, inner}, {1, 1}, {1, inner}}) {
            vertex(side + step, out);
        }
    }
}

void paint_sprite(ImDrawList& canvas, const Sprite& sprite, glm::vec2 corner, float pixel) {
    corner = glm::floor(corner);
    for (size_t y = 0; y < sprite.rows.size(); ++y) {
        const std::string_view row = sprite.rows[y];
        for (size_t x = 0, end = 0; x < row.size(); x = end) {
            end = std::min(row.find_first_not_of(row[x], x), row.size());
            if (const size_t colour = sprite.letters.find(row[x]); colour != std::string_view::npos) {
                paint_box(canvas, corner + glm::vec2(x, y) * pixel, corner + glm::vec2(end, y + 1) * pixel,
                          sprite.colours[colour]);
            }
        }
    }
}

void paint_lantern(ImDrawList& canvas, glm::vec2 hook, float pixel) {
    static constexpr std::array<std::string_view, 17> lantern{
        "    k",    "    i",    "   k k",   "   kik",   "  kiiik",  " kiiiiik",  "kkkkkkkkk", " kooyook", " koyyyok",
        " koywyok", " kywwwyk", " kywwwyk", " koywyok", " kooyook", "kkkkkkkkk", " kiiiiik",  "  kkkkk"};
    constexpr std::array colours{IM_COL32(34, 28, 30, 255), IM_COL32(104, 90, 82, 255), IM_COL32(232, 130, 40, 255),
                                 IM_COL32(255, 200, 80, 255), IM_COL32(255, 248, 210, 255)};
    paint_glow(canvas, hook + glm::vec2(0.5F, 10.5F) * pixel, glm::vec2(30 * pixel), faded(lamplight, 0.5F));
    paint_sprite(canvas, {lantern, "kioyw", colours}, hook - glm::vec2(4 * pixel, 0), pixel);
}

void dress_window() {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const glm::vec2 corner = from_imgui(ImGui::GetWindowPos());
    const glm::vec2 size = from_imgui(ImGui::GetWindowSize());
    canvas.PushClipRect(to_imgui(corner), to_imgui(corner + size));
    paint_planks(canvas, corner, size);
    paint_glow(canvas, corner + glm::vec2(0, em(2)), {em(26), em(22)}, faded(lamplight, 0.2F));
    canvas.PopClipRect();

    canvas.PushClipRectFullScreen();
    const float lantern_pixel = std::round(em(0.15F));
    const glm::vec2 wall = corner + glm::vec2(-frame_pixels, 9) * art_pixel();
    if (wall.x > 12 * lantern_pixel) {
        paint_wall_lantern(canvas, wall, lantern_pixel);
    }
    paint_frame(canvas, corner, corner + size);
    canvas.PopClipRect();
}

} // namespace farvox::client::ui
