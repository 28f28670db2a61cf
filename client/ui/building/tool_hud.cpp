#include "client/ui/building/tool_hud.hpp"

#include "client/ui/building/tool_wording.hpp"
#include "client/ui/kit/item_cells.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cfloat>
#include <iterator>

namespace farvox::client::ui {
namespace {

constexpr double news_shown_s = 3.5;
constexpr double trouble_shown_s = 7;
constexpr double letters_read_per_s = 14;
constexpr double longest_news_s = 12;
constexpr double news_first_s = 2; // before a standing trouble takes the line back
constexpr double news_fade_s = 0.5;
constexpr double progress_delay_s = 0.3; // so that a quick order shows no bar
constexpr float plate_opacity = 0.86F;
constexpr float card_margin_em = 0.6F;
constexpr float widest_fact_em = 16;
constexpr size_t fewest_hints = 3;
constexpr size_t main_hints = 6;
constexpr float lines_for_main_hints = 23;
constexpr float lines_for_all_hints = 26; // in a lower window they would reach the crosshair
constexpr float status_height_em = 6.2F;  // above the hotbar and the name of what is held

ImDrawList& hud_canvas() {
    return *ImGui::GetBackgroundDrawList();
}

float small_line() {
    return std::round(font(Font::debug)->FontSize * 1.2F);
}

void paint_small(std::string_view text, glm::vec2 corner, ImU32 colour) {
    paint_text(text, {corner, {0, 0}}, colour, Font::debug);
}

// In the lower right corner, or above the hotbar if there is no room beside it.
glm::vec2 card_corner(glm::vec2 size) {
    const glm::vec2 corner = screen_size() - size - em(card_margin_em);
    const float hotbar_end = (screen_size().x + em(cell_em + cell_gap_em) * hotbar_slots) / 2 + 4 * art_pixel();
    return glm::floor(corner - glm::vec2(0, corner.x < hotbar_end ? em(cell_em + 0.6F) : 0));
}

void paint_hud_plate(glm::vec2 corner, glm::vec2 size, float opacity = 1) {
    paint_plate(hud_canvas(), corner, size, faded(colour::panel, plate_opacity * opacity));
}

// One line, which takes no memory: it shows in every frame of creative.
void draw_idle_keys(const Bindings& keys) {
    constexpr std::array<std::pair<Action, std::string_view>, 3> shown{
        {{Action::turn, "Turn"}, {Action::undo, "Undo"}, {Action::box_tools, "Tools"}}};
    const float gap = em(0.25F);
    glm::vec2 size{2 * gap, small_line() + 2 * gap};
    for (const auto& [action, word] : shown) {
        size.x += text_size(keys.label_of(action), Font::debug).x + text_size(word, Font::debug).x + 3 * gap;
    }
    glm::vec2 at = card_corner(size);
    paint_hud_plate(at, size, 0.7F);
    at += glm::vec2(2 * gap, 1.2F * gap);
    for (const auto& [action, word] : shown) {
        const std::string key = keys.label_of(action);
        paint_small(key, at, colour::accent);
        at.x += text_size(key, Font::debug).x + gap;
        paint_small(word, at, colour::text);
        at.x += text_size(word, Font::debug).x + 2 * gap;
    }
}

// Empty if none of its blocks has a front.
std::string_view facing_of(const Mix& mix, const BlockRegistry& blocks) {
    for (const MixPart& part : mix) {
        if (const std::string_view facing = blocks[part.state].property("facing"); !facing.empty()) {
            return facing;
        }
    }
    return {};
}

std::vector<std::string> card_facts(const Builder& builder, const BlockRegistry& blocks) {
    const ToolState& state = builder.state();
    std::vector<std::string> facts;
    if (const std::optional<Cuboid>& box = builder.measured()) {
        const std::optional<int64_t> count =
            state.tool == BuildTool::select || state.awaits_corner() ? box->volume() : builder.preview().blocks();
        facts.push_back(size_text(box->size()) +
                        (count ? fmt::format(": {} {}", with_commas(*count), *count == 1 ? "block" : "blocks") : ""));
    }
    if (state.tool == BuildTool::replace && state.cursor.state != air && !builder.mix().empty()) {
        facts.push_back(mix_words({{state.cursor.state}}, blocks) + " → " + mix_words(builder.mix(), blocks));
    } else if (uses_blocks(state.tool) && !builder.mix().empty()) {
        facts.push_back(mix_words(builder.mix(), blocks));
    } else if (state.tool == BuildTool::paste && state.clipboard && !state.clipboard->title().empty()) {
        facts.push_back(state.clipboard->title());
    }
    if (const std::string_view facing = facing_of(builder.mix(), blocks);
        uses_blocks(state.tool) && state.tool != BuildTool::roof && !facing.empty()) {
        facts.push_back(fmt::format("Facing {}", facing));
    }
    if (builder.preview().is_partial()) {
        facts.emplace_back("The preview shows only a part of it");
    }
    if (const std::optional<int64_t> quota = builder.orders().quota_left()) {
        facts.push_back(fmt::format("Quota left: {} blocks", with_commas(*quota)));
    }
    return facts;
}

// Gives its left edge.
float draw_tool_card(const Builder& builder, const BlockRegistry& blocks, const Bindings& keys) {
    const std::vector<std::string> facts = card_facts(builder, blocks);
    std::vector<KeyHint> hints = key_hints(builder.state(), keys);
    const float window_lines = screen_size().y / small_line();
    const size_t kept = window_lines < lines_for_main_hints ? fewest_hints : main_hints;
    if (hints.size() > kept && window_lines < lines_for_all_hints) {
        hints.erase(hints.begin() + static_cast<ptrdiff_t>(kept) - 1, hints.end() - 1);
    }
    const float padding = em(0.5F);
    float keys_width = 0;
    for (const KeyHint& hint : hints) {
        keys_width = std::max(keys_width, text_size(hint.keys, Font::debug).x + padding);
    }
    float width = em(12);
    for (const KeyHint& hint : hints) {
        width = std::max(width, keys_width + text_size(hint.does, Font::debug).x);
    }
    for (const std::string& fact : facts) {
        width = std::max(width, std::min(text_size(fact, Font::debug).x + 1, em(widest_fact_em)));
    }
    const Lettering letters{font(Font::debug), font(Font::debug)->FontSize};
    std::vector<std::string_view> lines;
    for (const std::string& fact : facts) {
        std::ranges::copy(letters.wrap(fact, width), std::back_inserter(lines));
    }
    const glm::vec2 size =
        glm::vec2(width, em(1.4F) + small_line() * static_cast<float>(lines.size() + hints.size())) + 2 * padding;

    const glm::vec2 corner = card_corner(size);
    paint_hud_plate(corner, size);
    glm::vec2 at = corner + padding;
    paint_text(words_of(builder.state().tool).name, {at, {0, 0}});
    at.y += em(1.15F);
    for (const std::string_view line : lines) {
        paint_small(line, at, colour::text);
        at.y += small_line();
    }
    at.y += em(0.35F);
    for (const KeyHint& hint : hints) {
        paint_small(hint.keys, at, colour::accent);
        paint_small(hint.does, at + glm::vec2(keys_width, 0), faded(colour::text, 0.85F));
        at.y += small_line();
    }
    return corner.x;
}

// Where something that wide begins: centred on the screen, as far as it stays clear of `right`.
float centred_before(float right, float width) {
    return std::min((screen_size().x - width) / 2, right - em(0.8F) - width);
}

// It stays above and to the left of `end`. A long sentence is wrapped.
void paint_sentence(std::string_view text, glm::vec2 end, ImU32 colour, float opacity) {
    ImFont& letters = *font(Font::body);
    load_glyphs(letters, text);
    const float wrap = std::clamp(end.x - em(2), em(6), em(25));
    const glm::vec2 padding{em(0.4F), em(0.15F)};
    const glm::vec2 size = from_imgui(letters.CalcTextSizeA(em(), FLT_MAX, wrap, text.begin(), text.end()));
    const glm::vec2 corner = glm::floor(glm::vec2(centred_before(end.x, size.x), end.y - size.y));
    paint_hud_plate(corner - padding, size + 2.0F * padding, opacity);
    hud_canvas().AddText(&letters, em(), to_imgui(corner), faded(colour, opacity), text.begin(), text.end(), wrap);
}

void draw_status(const Builder& builder, float right) {
    const float bottom = screen_size().y - em(status_height_em);
    const std::span<const SentOrder> waiting = builder.orders().waiting();
    const ToolNews& news = builder.orders().news();
    if (!waiting.empty() && to_seconds(clock_now() - waiting[0].sent_at) > progress_delay_s) {
        const std::string behind = waiting.size() > 1 ? fmt::format(", and {} more to do", waiting.size() - 1) : "";
        paint_sentence(fmt::format("{}: {:.0f}%{}", waiting[0].name, 100 * builder.progress(), behind),
                       {right, bottom - em(0.5F)}, colour::text, 1);
        const glm::vec2 size{em(12), em(0.3F)};
        const glm::vec2 corner{centred_before(right, size.x), bottom - em(0.2F)};
        paint_hud_plate(corner, size);
        hud_canvas().AddRectFilled(to_imgui(corner), to_imgui(corner + size * glm::vec2(builder.progress(), 1)),
                                   colour::accent, size.y / 2);
    } else if (!builder.trouble().empty() && to_seconds(clock_now() - news.at) > news_first_s) {
        paint_sentence(builder.trouble(), {right, bottom}, colour::trouble, 1);
    } else if (const float opacity = opacity_of(news); opacity > 0) {
        paint_sentence(news.text, {right, bottom}, news.is_trouble ? colour::trouble : colour::text, opacity);
    }
}

// A knob with an arrow that points the way in which its side grows.
void draw_handle(const Cuboid& box, Face side, const Selection& selection, const Camera& camera) {
    const glm::dvec3 handle = handle_of(box, side);
    const glm::dvec3 outward = vector_of(side);
    const std::optional<glm::vec2> at = camera.project(handle, screen_size());
    const std::optional<glm::vec2> ahead = camera.project(handle + outward * 0.01, screen_size());
    if (!at || !ahead) {
        return;
    }
    const bool is_aimed = selection.aimed_handle() == side;
    const bool is_in_front = glm::dot(camera.position - handle, outward) > 0;
    const float opacity = is_in_front || selection.aimed_side() == side ? 1 : 0.5F;
    const float radius = em(is_aimed ? 0.62F : 0.42F);
    hud_canvas().AddCircleFilled(to_imgui(*at), radius + em(0.08F), faded(colour::on_accent, opacity));
    hud_canvas().AddCircleFilled(to_imgui(*at), radius,
                                 faded(selection.aimed_side() == side ? colour::text : colour::accent, opacity));
    if (*ahead != *at) {
        const glm::vec2 along = glm::normalize(*ahead - *at) * radius;
        const glm::vec2 across{-along.y, along.x};
        hud_canvas().AddTriangleFilled(to_imgui(*at + along * 0.7F), to_imgui(*at - along * 0.4F + across * 0.55F),
                                       to_imgui(*at - along * 0.4F - across * 0.55F),
                                       faded(colour::on_accent, opacity));
    }
}

// Each length stands on the one of its four edges that is in view and nearest.
void draw_lengths(const Cuboid& box, const Camera& camera) {
    const Bounds bounds = bounds_of(box);
    const glm::vec2 above_hotbar = screen_size() - glm::vec2(0, em(cell_em + 1.4F));
    for (int axis = 0; axis < 3; ++axis) {
        std::optional<glm::vec2> best;
        double least = DBL_MAX;
        for (int edge = 0; edge < 4; ++edge) {
            glm::dvec3 middle = (bounds.min + bounds.max) / 2.0;
            middle[(axis + 1) % 3] = (edge % 2 == 0 ? bounds.min : bounds.max)[(axis + 1) % 3];
            middle[(axis + 2) % 3] = (edge / 2 == 0 ? bounds.min : bounds.max)[(axis + 2) % 3];
            const std::optional<glm::vec2> at = camera.project(middle, screen_size());
            const double distance = glm::distance(middle, camera.position);
            if (at && *at == glm::clamp(*at, glm::vec2(0), above_hotbar) && distance < least) {
                best = at;
                least = distance;
            }
        }
        if (const int length = vector_of(box.size())[axis]; best && length > 1) {
            paint_label(std::to_string(length), {*best});
        }
    }
}

} // namespace

float opacity_of(const ToolNews& news) {
    const double reading_s = std::min(static_cast<double>(news.text.size()) / letters_read_per_s, longest_news_s);
    const double left_s =
        std::max(news.is_trouble ? trouble_shown_s : news_shown_s, reading_s) - to_seconds(clock_now() - news.at);
    return news.text.empty() ? 0 : static_cast<float>(std::clamp(left_s / news_fade_s, 0.0, 1.0));
}

void draw_tool_hud(const Builder& builder, const BlockRegistry& blocks, const Bindings& keys, const Camera& camera) {
    const ToolState& state = builder.state();
    if (const std::optional<Cuboid>& box = builder.measured(); box && uses_box(state.tool)) {
        draw_lengths(*box, camera);
        if (!state.awaits_corner() && state.tool != BuildTool::move) {
            for (const Face side : all_faces) {
                draw_handle(*box, side, state.selection, camera);
            }
        }
    }
    float card_left = screen_size().x;
    if (builder.holds_tool()) {
        card_left = draw_tool_card(builder, blocks, keys);
    } else if (builder.has_tools()) {
        draw_idle_keys(keys);
    }
    draw_status(builder, card_left);
}

} // namespace farvox::client::ui
