#include "client/ui/kit/text_lines.hpp"

#include "client/ui/kit/skin.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cfloat>

namespace farvox::client::ui {
namespace {

constexpr std::string_view ellipsis = "…";

bool has_glyphs_for(const ImFont& face, std::string_view text) {
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or('?');
        if (character > IM_UNICODE_CODEPOINT_MAX ||
            face.FindGlyphNoFallback(static_cast<ImWchar>(character)) == nullptr) {
            return false;
        }
    }
    return true;
}

} // namespace

Rect Rect::cut_left(float width, float gap) {
    const Rect part{corner, {std::min(width, size.x), size.y}};
    const float taken = std::min(width + gap, size.x);
    corner.x += taken;
    size.x -= taken;
    return part;
}

Rect Rect::cut_right(float width, float gap) {
    const float part_width = std::min(width, size.x);
    const Rect part{{end().x - part_width, corner.y}, {part_width, size.y}};
    size.x -= std::min(width + gap, size.x);
    return part;
}

Lettering Lettering::for_text(std::string_view text, Font wanted, float scale) {
    const float size = std::round(font(wanted)->FontSize * scale);
    if (wanted == Font::heading && scale == 1 && has_glyphs_for(*font(Font::carved), text)) {
        return {font(Font::carved), size};
    }
    const bool has_few = wanted == Font::title || wanted == Font::carved;
    return {font(has_few && !has_glyphs_for(*font(wanted), text) ? Font::heading : wanted), size};
}

float Lettering::width(std::string_view text) const {
    measure_glyphs(*face, text);
    return text.empty() ? 0
                        : std::ceil(face->CalcTextSizeA(size, FLT_MAX, 0, text.data(), text.data() + text.size()).x);
}

std::vector<std::string_view> Lettering::wrap(std::string_view text, float room) const {
    measure_glyphs(*face, text);
    std::vector<std::string_view> lines;
    for (std::string_view rest : split(text, '\n')) {
        if (rest.empty()) {
            lines.push_back(rest);
        }
        while (!rest.empty()) {
            const char* end =
                face->CalcWordWrapPositionA(size / face->FontSize, rest.data(), rest.data() + rest.size(), room + 1);
            std::string_view after = rest.substr(static_cast<size_t>(end - rest.data()));
            if (after.size() == rest.size()) {
                take_character(after); // not even one fits
            }
            lines.push_back(rest.substr(0, rest.size() - after.size()));
            rest = after.substr(std::min(after.find_first_not_of(' '), after.size()));
        }
    }
    return lines;
}

void Lettering::paint(ImDrawList& canvas, std::string_view text, const Rect& room, ImU32 colour, float pivot_x) const {
    if (text.empty()) {
        return;
    }
    std::string shortened;
    if (width(text) > room.size.x + 2) {
        const char* end = text.data();
        face->CalcTextSizeA(size, std::max(room.size.x - width(ellipsis), 0.0F), 0, text.data(),
                            text.data() + text.size(), &end);
        text = shortened.assign(text.data(), end).append(ellipsis);
    }
    const glm::vec2 at = room.corner + glm::vec2(pivot_x * (room.size.x - width(text)), (room.size.y - size) / 2);
    load_glyphs(*face, text);
    canvas.AddText(face, size, to_imgui(glm::floor(at)), colour, text.data(), text.data() + text.size());
}

ImU32 colour_or(const std::optional<Rgb>& chosen, ImU32 fallback) {
    return chosen ? IM_COL32(chosen->r, chosen->g, chosen->b, 255) : fallback;
}

void fill(ImDrawList& canvas, const Rect& rect, ImU32 colour) {
    paint_plate(canvas, rect.corner, rect.size, colour);
}

void paint_bar(ImDrawList& canvas, const Rect& rect, float share, ImU32 colour) {
    const float pixel = art_pixel();
    const Rect full{rect.corner, {rect.size.x * std::min(share, 1.0F), rect.size.y}};
    fill(canvas, rect, colour::slot);
    if (share > 0) {
        fill(canvas, full, shaded(colour, -0.3F));
        fill(canvas, {full.corner, full.size - glm::vec2(0, pixel)}, colour);
    }
}

} // namespace farvox::client::ui
