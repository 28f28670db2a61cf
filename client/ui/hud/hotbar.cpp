#include "client/ui/hud/hotbar.hpp"

#include "client/ui/hud/gauges.hpp"
#include "client/ui/hud/mod_hud_layout.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/widgets.hpp"
#include "common/sim/items/item_words.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr double name_shown_s = 2;
constexpr double gain_shown_s = 3;
constexpr double hurt_shown_s = 0.6;
constexpr double name_fade_s = 0.5;

constexpr ImU32 hurt_veil = IM_COL32(200, 10, 10, 150);
constexpr float hurt_edge_share = 0.16F; // of the screen

float opacity_of(double since_s, double shown_s) {
    return static_cast<float>((since_s + shown_s - ImGui::GetTime()) / name_fade_s);
}

// The middle stays clear, since that is where the attacker is.
void paint_red_edges(float opacity) {
    const ImU32 red = faded(hurt_veil, opacity);
    const ImU32 clear = faded(hurt_veil, 0);
    const glm::vec2 size = screen_size();
    const glm::vec2 edge = size * hurt_edge_share;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilledMultiColor({0, 0}, {edge.x, size.y}, red, clear, clear, red);
    list.AddRectFilledMultiColor({size.x - edge.x, 0}, to_imgui(size), clear, red, red, clear);
    list.AddRectFilledMultiColor({0, 0}, {size.x, edge.y}, red, red, clear, clear);
    list.AddRectFilledMultiColor({0, size.y - edge.y}, to_imgui(size), clear, clear, red, red);
}

glm::vec2 first_cell() {
    const float width = em(cell_em + cell_gap_em) * hotbar_slots - em(cell_gap_em);
    return glm::floor(glm::vec2((screen_size().x - width) / 2, screen_size().y - em(cell_em + 0.6F)));
}

} // namespace

void Hotbar::draw(ItemCells& cells, std::span<const ItemStack> stacks, Slot selected) {
    const glm::vec2 rail = first_cell() - 3 * art_pixel();
    paint_raised(*ImGui::GetBackgroundDrawList(), rail, {screen_size().x - 2 * rail.x, em(cell_em) + 7 * art_pixel()},
                 shaded(colour::control_bright, -0.1F));
    for (Slot slot = 0; slot < hotbar_slots; ++slot) {
        const glm::vec2 corner = first_cell() + glm::vec2(std::floor(em(cell_em + cell_gap_em) * slot), 0);
        cells.paint_cell(*ImGui::GetBackgroundDrawList(), corner, stacks[slot],
                         shaded(colour::slot, slot == selected ? 0 : -0.3F), slot == selected);
        paint_text(std::to_string(slot + 1), {corner + glm::vec2(em(0.25F), em(0.15F)), {0, 0}},
                   faded(colour::text, 0.75F), Font::debug);
    }

    if (stacks[selected].item != named_item_) {
        named_item_ = stacks[selected].item;
        named_at_s_ = ImGui::GetTime();
    }
    if (const float opacity = opacity_of(named_at_s_, name_shown_s); named_item_ != no_item && opacity > 0) {
        const float above = std::max(em(1.6F), gauges_height_ + em(0.8F));
        paint_label(cells.name_of(named_item_), {{screen_size().x / 2, first_cell().y - above}, {0.5F, 1}}, opacity);
    }
    draw_gains(cells);
}

void Hotbar::show_gain(ItemStack items) {
    const auto earlier = std::ranges::find(gains_, items.item, [](const Gain& gain) { return gain.items.item; });
    if (earlier != gains_.end()) {
        items.count += earlier->items.count;
        gains_.erase(earlier);
    }
    gains_.push_front({items, ImGui::GetTime()});
    gains_.resize(std::min(gains_.size(), limits::shown_gains));
}

void Hotbar::draw_gains(ItemCells& cells) {
    std::erase_if(gains_, [](const Gain& gain) { return opacity_of(gain.at_s, gain_shown_s) <= 0; });
    glm::vec2 at{screen_size().x - em(0.6F), first_cell().y - em(1.4F)};
    for (const Gain& gain : gains_) {
        if (at.y - em(1.5F) < screen_size().y * right_lane_end) {
            break;
        }
        paint_label("+" + count_in_words(cells.items()[gain.items.item], gain.items.count), {at, {1, 1}},
                    opacity_of(gain.at_s, gain_shown_s));
        at.y -= em(1.5F);
    }
}

void Hotbar::show_hurt() {
    hurt_at_s_ = ImGui::GetTime();
}

void Hotbar::draw_vitals(ItemCells& cells, const message::Vitals* vitals, std::span<const HudElement> of_mods) {
    if (const float flash = hurt_at_s_ ? opacity_of(*hurt_at_s_, hurt_shown_s) : 0; flash > 0) {
        paint_red_edges(flash);
    }
    gauges_height_ = draw_gauges(cells, vitals, of_mods, first_cell() - glm::vec2(0, 3 * art_pixel() + em(0.2F)));
}

} // namespace farvox::client::ui
