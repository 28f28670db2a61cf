#include "client/ui/hud/hotbar.hpp"

#include "client/ui/hud/mod_hud_layout.hpp"
#include "client/ui/kit/widgets.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr double name_shown_s = 2;
constexpr double gain_shown_s = 3;
constexpr double hurt_shown_s = 0.6;
constexpr double name_fade_s = 0.5;

constexpr ImU32 heart_colour = IM_COL32(238, 62, 72, 255);
constexpr ImU32 bubble_colour = IM_COL32(140, 208, 255, 255);
constexpr ImU32 hurt_veil = IM_COL32(200, 10, 10, 110);
constexpr int symbols = 10;

// Pixel art, a row to a number.
constexpr int symbol_pixels = 7;
using Symbol = std::array<uint8_t, symbol_pixels>;
constexpr Symbol heart{0b0110110, 0b1111111, 0b1111111, 0b1111111, 0b0111110, 0b0011100, 0b0001000};
constexpr Symbol bubble{0b0011100, 0b0111110, 0b1101111, 0b1011111, 0b1111111, 0b0111110, 0b0011100};

float opacity_of(double since_s, double shown_s) {
    return static_cast<float>((since_s + shown_s - ImGui::GetTime()) / name_fade_s);
}

glm::vec2 first_cell() {
    const float width = em(cell_em + cell_gap_em) * hotbar_slots - em(cell_gap_em);
    return glm::floor(glm::vec2((screen_size().x - width) / 2, screen_size().y - em(cell_em + 0.6F)));
}

void paint_symbol(const Symbol& symbol, glm::vec2 corner, float pixel, int columns, ImU32 colour) {
    for (int y = 0; y < symbol_pixels; ++y) {
        for (int x = 0; x < columns; ++x) {
            if ((symbol[y] >> (symbol_pixels - 1 - x) & 1) != 0) {
                const glm::vec2 at = corner + glm::vec2(x, y) * pixel;
                ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(at), to_imgui(at + pixel), colour);
            }
        }
    }
}

// Ten symbols, of which `halves` / 2 are filled. `pivot_x` is 0 to start at `x`, and 1 to end there.
void paint_gauge(const Symbol& symbol, int halves, ImU32 colour, float x, float pivot_x) {
    const float pixel = std::max(1.0F, std::round(em(0.12F)));
    const float pitch = pixel * (symbol_pixels + 1);
    const glm::vec2 first{x - pivot_x * pitch * symbols, first_cell().y - pitch - em(0.2F)};
    for (int index = 0; index < symbols; ++index) {
        const glm::vec2 corner = first + glm::vec2(pitch * static_cast<float>(index), 0);
        const int filled = std::clamp(halves - 2 * index, 0, 2);
        paint_symbol(symbol, corner + glm::vec2(0, pixel / 2), pixel, symbol_pixels, colour::veil);
        paint_symbol(symbol, corner, pixel, (filled * symbol_pixels + 1) / 2, colour);
    }
}

} // namespace

void Hotbar::draw(ItemCells& cells, std::span<const ItemStack> stacks, Slot selected) {
    for (Slot slot = 0; slot < hotbar_slots; ++slot) {
        const glm::vec2 corner = first_cell() + glm::vec2(std::floor(em(cell_em + cell_gap_em) * slot), 0);
        cells.paint_cell(*ImGui::GetBackgroundDrawList(), corner, stacks[slot], colour::veil, slot == selected);
        paint_text(std::to_string(slot + 1), {corner + glm::vec2(em(0.2F), em(0.1F)), {0, 0}},
                   faded(colour::text, 0.75F), Font::debug);
    }

    if (stacks[selected].item != named_item_) {
        named_item_ = stacks[selected].item;
        named_at_s_ = ImGui::GetTime();
    }
    if (const float opacity = opacity_of(named_at_s_, name_shown_s); named_item_ != no_item && opacity > 0) {
        paint_label(cells.name_of(named_item_), {{screen_size().x / 2, first_cell().y - em(1.6F)}, {0.5F, 1}}, opacity);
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
        paint_label(fmt::format("+{} {}", gain.items.count, cells.name_of(gain.items.item)), {at, {1, 1}},
                    opacity_of(gain.at_s, gain_shown_s));
        at.y -= em(1.5F);
    }
}

void Hotbar::show_hurt() {
    hurt_at_s_ = ImGui::GetTime();
}

void Hotbar::draw_vitals(const message::Vitals& vitals) const {
    if (const float flash = hurt_at_s_ ? opacity_of(*hurt_at_s_, hurt_shown_s) : 0; flash > 0) {
        ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, to_imgui(screen_size()), faded(hurt_veil, flash));
    }
    paint_gauge(heart, vitals.health * 2 * symbols / full_health, heart_colour, first_cell().x, 0);
    if (vitals.breath < full_breath) {
        paint_gauge(bubble, vitals.breath * 2 * symbols / full_breath, bubble_colour, screen_size().x - first_cell().x,
                    1);
    }
}

} // namespace farvox::client::ui
