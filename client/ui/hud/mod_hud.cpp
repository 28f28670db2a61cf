#include "client/ui/hud/mod_hud.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace farvox::client::ui {
namespace {

constexpr float marker_em = 0.42F;
constexpr double marker_fade_blocks = 3;
constexpr float labelled_share = 0.22F; // of the screen's width, on either side of its middle

void paint_pair(const HudStyle& style, Rect room, const HudRow& row, ImU32 text_ink, ImU32 value_ink) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Lettering& letters = style.letters;
    if (!row.value.empty()) {
        const float most = std::max(room.size.x * 0.6F,
                                    room.size.x - letters.width(row.text) - (row.text.empty() ? 0 : style.padding.x));
        letters.paint(canvas, row.value, room.cut_right(std::min(letters.width(row.value), most), style.padding.x),
                      value_ink, 1);
    }
    letters.paint(canvas, row.text, room, text_ink);
}

void paint_element(const HudBox& box, ItemCells& cells) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const HudElement& element = *box.element;
    const HudStyle& style = box.style;
    fill(canvas, box.rect, colour::veil);

    Rect line{box.rect.corner + style.padding, {box.rect.size.x - 2 * style.padding.x, style.line}};
    if (!element.text.empty() || !element.value.empty() || element.icon != no_item) {
        Rect head = line;
        if (element.icon != no_item) {
            cells.paint_stack(canvas, head.cut_left(style.line, style.padding.x / 2).corner, style.line,
                              {element.icon, 1});
        }
        const bool colours_text = !element.rows.empty() || (element.value.empty() && !element.bar);
        const ImU32 text_ink = colours_text
                                   ? colour_or(element.colour, element.rows.empty() ? colour::text : colour::accent)
                                   : colour::text;
        paint_pair(style, head, {element.text, element.value}, text_ink,
                   element.bar ? colour::text : colour_or(element.colour, colour::accent));
        line.corner.y += style.line;
    }
    if (element.bar) {
        paint_bar(canvas, Rect{line.corner, {line.size.x, style.bar}}.inset({0, std::round(style.bar * 0.2F)}),
                  *element.bar, colour_or(element.colour, colour::accent));
        line.corner.y += style.bar;
    }
    for (const HudRow& row : std::span(element.rows).first(box.rows)) {
        paint_pair(style, line, row, colour_or(row.colour, colour::text), colour::text);
        line.corner.y += style.line;
    }
    if (box.rows < element.rows.size()) {
        style.letters.paint(canvas, fmt::format("and {} more", element.rows.size() - box.rows), line, colour::muted);
    }
}

void paint_title(const HudBox& box) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const HudElement& title = *box.element;
    const float below = title.value.empty() ? 0 : box.style.line + 2 * box.style.padding.y;
    const Rect room{box.rect.corner, box.rect.size - glm::vec2(0, below)};
    const Lettering large = title_lettering(box, room.size.x);
    const float edge = std::max(std::round(large.size / 30), 1.0F);
    for (const glm::vec2 offset : {glm::vec2(-1, 0), glm::vec2(1, 0), glm::vec2(0, -1), glm::vec2(0, 1),
                                   glm::vec2(1, 1.5F), glm::vec2(-1, 1.5F)}) {
        large.paint(canvas, title.text, room.moved(offset * edge), colour::veil, 0.5F);
    }
    large.paint(canvas, title.text, room, colour_or(title.colour, colour::text), 0.5F);

    if (below > 0) {
        const float width = std::min(box.style.letters.width(title.value) + 2 * box.style.padding.x, room.size.x);
        const Rect plate{{room.centre().x - width / 2, room.end().y}, {width, below}};
        fill(canvas, plate, colour::veil);
        box.style.letters.paint(canvas, title.value, plate.inset({box.style.padding.x, 0}), colour::text, 0.5F);
    }
}

void paint_diamond(glm::vec2 at, const Marker& marker, float opacity) {
    for (const auto& [radius, ink] : {std::pair(em(marker_em + 0.14F), colour::panel),
                                      std::pair(em(marker_em), colour_or(marker.colour, colour::accent))}) {
        const std::array corners{to_imgui(at + glm::vec2(0, -radius)), to_imgui(at + glm::vec2(radius, 0)),
                                 to_imgui(at + glm::vec2(0, radius)), to_imgui(at + glm::vec2(-radius, 0))};
        ImGui::GetBackgroundDrawList()->AddConvexPolyFilled(corners.data(), corners.size(), faded(ink, opacity));
    }
}

std::vector<HudElement> name_keys(std::vector<HudElement> elements, const Bindings& keys) {
    for (HudElement& element : elements) {
        for (HudRow& row : element.rows) {
            for (size_t index = 0; row.value.starts_with('{') && index < bindable_actions; ++index) {
                const auto action = static_cast<Action>(index);
                row.value =
                    row.value == fmt::format("{{{}}}", words_of(action).setting) ? keys.label_of(action) : row.value;
            }
        }
    }
    return elements;
}

// A label is left out where it would cover an earlier one.
class MarkerLabels {
public:
    void paint(std::string_view text, glm::vec2 marker, float opacity) {
        const Lettering letters{font(Font::debug), font(Font::debug)->FontSize};
        if (text.empty() || taken_.size() == limits::marker_labels) {
            return;
        }
        const glm::vec2 size{std::min(letters.width(text), em(12)) + letters.size * 0.8F, letters.size * 1.35F};
        const glm::vec2 wanted = marker - glm::vec2(size.x / 2, size.y + em(marker_em + 0.25F));
        const Rect plate{glm::floor(glm::max(glm::min(wanted, screen_size() - size), 0.0F)), size};
        if (std::ranges::none_of(taken_, [&](const Rect& other) { return other.overlaps(plate); })) {
            taken_.push_back(plate);
            fill(*ImGui::GetBackgroundDrawList(), plate, faded(colour::veil, opacity));
            letters.paint(*ImGui::GetBackgroundDrawList(), text, plate.inset({letters.size * 0.3F, 0}),
                          faded(colour::text, opacity), 0.5F);
        }
    }

private:
    std::vector<Rect> taken_;
};

} // namespace

void ModHud::draw(const BoardPtr<HudElement>& elements, ItemCells& cells, const Bindings& keys) {
    const glm::vec3 screen{screen_size(), em()};
    if (elements != elements_ || screen != laid_out_for_ || keys != keys_) {
        elements_ = elements;
        laid_out_for_ = screen;
        keys_ = keys;
        with_keys_ = name_keys(*elements, keys);
        boxes_ = lay_out_hud(with_keys_, screen_size());
    }
    for (const HudBox& box : boxes_) {
        if (box.element->area == HudArea::title) {
            paint_title(box);
        } else {
            paint_element(box, cells);
        }
    }
}

// Those nearest to the crosshair are shown, and only those near it have their label.
void draw_horizon_markers(std::span<const Marker> markers, const Camera& camera) {
    struct Seen {
        const Marker* marker = nullptr;
        glm::vec2 at{0};
        float off_centre = 0;
    };
    std::vector<Seen> seen;
    for (const Marker& marker : markers) {
        const std::optional<glm::vec2> at =
            marker.on_horizon ? camera.project(marker.position, screen_size()) : std::nullopt;
        if (at && Rect{{0, 0}, screen_size()}.overlaps({*at, glm::vec2(1)})) {
            seen.push_back({&marker, *at, glm::distance(*at, screen_size() / 2.0F)});
        }
    }
    std::ranges::sort(seen, {}, &Seen::off_centre);
    MarkerLabels labels;
    for (const auto& [marker, at, off_centre] : std::span(seen).first(std::min(seen.size(), limits::horizon_markers))) {
        const double blocks = glm::distance(marker->position, camera.position);
        const auto opacity = static_cast<float>(std::min(blocks / marker_fade_blocks - 1, 1.0));
        paint_diamond(at, *marker, opacity);
        if (off_centre < screen_size().x * labelled_share) {
            labels.paint(fmt::format("{}{}{:.0f}", marker->label, marker->label.empty() ? "" : " · ", blocks), at,
                         opacity);
        }
    }
}

void draw_map_markers(std::span<const Marker> markers, const MapView& view) {
    const glm::vec2 middle = screen_size() / 2.0F;
    const glm::vec2 reach = glm::max(middle - em(4), 1.0F); // clear of the legend
    std::vector<std::tuple<const Marker*, glm::vec2, float>> shown;
    for (const Marker& marker : markers) {
        const glm::vec2 pixel = view.pixel_of({marker.position.x, marker.position.z});
        const bool is_on_map = Rect{{0, 0}, screen_size()}.overlaps({pixel, glm::vec2(1)});
        if (is_on_map || marker.on_horizon) {
            const glm::vec2 beyond = glm::abs(pixel - middle) / reach;
            const glm::vec2 at = is_on_map ? pixel : middle + (pixel - middle) / std::max(beyond.x, beyond.y);
            shown.emplace_back(&marker, at, is_on_map ? 1 : 0.6F);
            paint_diamond(at, marker, std::get<float>(shown.back()));
        }
    }
    // Where they crowd, the one under the pointer gets its label.
    const glm::vec2 pointer = ImGui::IsMousePosValid() ? from_imgui(ImGui::GetMousePos()) : screen_size() / 2.0F;
    std::ranges::stable_sort(shown, {},
                             [&](const auto& entry) { return glm::distance(std::get<glm::vec2>(entry), pointer); });
    MarkerLabels labels;
    for (const auto& [marker, at, opacity] : shown) {
        labels.paint(marker->label, at, opacity);
    }
}

} // namespace farvox::client::ui
