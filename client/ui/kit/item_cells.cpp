#include "client/ui/kit/item_cells.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/block_icon.hpp"
#include "client/ui/kit/item_tooltip.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/widgets.hpp"
#include "common/sim/items/wear.hpp"

#include <glm/common.hpp>

namespace farvox::client::ui {
namespace {

constexpr float icon_inset = 0.1F;                                     // of the cell's side
constexpr Duration least_painting_time = std::chrono::milliseconds(4); // a frame gives half of its time, or this

// From green to red as it wears. What is new has none, and what is worn out an empty one with a red rim.
void paint_wear_bar(ImDrawList& canvas, glm::vec2 corner, float side, const ItemStack& stack, const ItemBook& book) {
    constexpr ImU32 track = IM_COL32(12, 10, 10, 255);
    constexpr ImU32 worn_out_rim = IM_COL32(226, 58, 46, 255);
    constexpr float green_hue = 0.3F;
    const int wear = wear_of(stack, book);
    if (wear == 0) {
        return;
    }
    const float left = 1 - static_cast<float>(wear) / static_cast<float>(book[stack.item].durability);
    const glm::vec2 start = glm::floor(corner + side * glm::vec2(0.14F, 0.82F));
    const glm::vec2 size = glm::ceil(side * glm::vec2(0.72F, 0.07F));
    canvas.AddRectFilled(to_imgui(start - 1.0F), to_imgui(start + size + 1.0F), left > 0 ? track : worn_out_rim);
    canvas.AddRectFilled(to_imgui(start), to_imgui(start + size), track);
    canvas.AddRectFilled(to_imgui(start), to_imgui(start + glm::ceil(size * glm::vec2(left, 1))),
                         ImColor::HSV(green_hue * left, 0.75F, 0.95F));
}

} // namespace

void ItemCells::begin_frame(const TextureSetPtr& textures) {
    painting_time_ = {};
    if (textures != textures_ || icons_.size() >= limits::picker_blocks) {
        textures_ = textures;
        painter_ = {tables_, textures_};
        icons_.clear();
    }
}

std::string ItemCells::name_of(ItemId item) const {
    return display_name(items()[item].name);
}

// A page of new icons appears over a few frames, and stalls none.
void* ItemCells::icon(ItemId item) {
    if (!icons_.contains(item) &&
        painting_time_ < std::max(least_painting_time, from_seconds(ImGui::GetIO().DeltaTime / 2))) {
        const TimePoint start = clock_now();
        const ItemType& type = items()[item];
        const Image image =
            type.icon.empty() ? paint_block_icon(type.block, painter_) : paint_flat_icon(type.icon, painter_);
        icons_.emplace(item, UiTexture(image, UiTexture::Filter::linear));
        painting_time_ += clock_now() - start;
    }
    return icons_.contains(item) ? icons_.at(item).id() : nullptr;
}

void ItemCells::paint_stack(ImDrawList& canvas, glm::vec2 corner, float side, const ItemStack& stack) {
    if (stack.empty()) {
        return;
    }
    if (void* picture = icon(stack.item)) {
        canvas.AddImage(picture, to_imgui(corner + side * icon_inset), to_imgui(corner + side * (1 - icon_inset)));
    }
    paint_wear_bar(canvas, corner, side, stack, items());
    if (stack.count > 1) {
        const std::string count = std::to_string(stack.count);
        const glm::vec2 at = glm::floor(corner + side - text_size(count) - glm::vec2(em(0.15F), 0));
        for (const glm::vec2 offset : {glm::vec2(1, 1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(-1, -1)}) {
            canvas.AddText(to_imgui(at + offset * std::ceil(art_pixel() / 2)), colour::panel, count.c_str());
        }
        canvas.AddText(to_imgui(at), colour::text, count.c_str());
    }
}

void ItemCells::paint_cell(ImDrawList& canvas, glm::vec2 corner, const ItemStack& stack, ImU32 fill, bool marked) {
    const glm::vec2 size(em(cell_em));
    paint_sunken(canvas, corner, size, fill);
    if (marked) {
        paint_glow(canvas, corner + size / 2.0F, size * 0.7F, colour::accent);
        paint_outline(canvas, corner - art_pixel(), size + 2 * art_pixel(), colour::accent);
        paint_outline(canvas, corner, size, colour::accent_bright);
    }
    paint_stack(canvas, corner, em(cell_em), stack);
}

bool ItemCells::cell(const ItemStack& stack, bool marked) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    ImGui::Dummy({em(cell_em), em(cell_em)});
    const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (ImGui::IsItemVisible()) {
        paint_cell(*ImGui::GetWindowDrawList(), corner, stack, hovered ? colour::control_bright : colour::slot, marked);
    }
    if (hovered && !stack.empty()) {
        describe_item(Tooltip(), stack, items());
    }
    return hovered;
}

} // namespace farvox::client::ui
