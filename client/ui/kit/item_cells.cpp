#include "client/ui/kit/item_cells.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/block_icon.hpp"
#include "client/ui/kit/widgets.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>

namespace farvox::client::ui {
namespace {

constexpr float icon_inset = 0.1F; // of the cell's side
constexpr float rounding_em = 0.35F;
constexpr Duration least_painting_time = std::chrono::milliseconds(4); // a frame gives half of its time, or this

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

bool ItemCells::matches(ItemId item, std::string_view wanted) const {
    return fold_case(name_of(item)).find(fold_case(trim(wanted))) != std::string::npos;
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
    if (stack.count > 1) {
        const std::string count = std::to_string(stack.count);
        const glm::vec2 at = glm::floor(corner + side - text_size(count) - glm::vec2(em(0.15F), 0));
        for (const glm::vec2 offset : {glm::vec2(1, 1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(-1, -1)}) {
            canvas.AddText(to_imgui(at + offset), colour::panel, count.c_str());
        }
        canvas.AddText(to_imgui(at), colour::text, count.c_str());
    }
}

void ItemCells::paint_cell(ImDrawList& canvas, glm::vec2 corner, const ItemStack& stack, ImU32 fill, bool marked) {
    const glm::vec2 end = corner + em(cell_em);
    canvas.AddRectFilled(to_imgui(corner), to_imgui(end), fill, em(rounding_em));
    if (marked) {
        canvas.AddRect(to_imgui(corner), to_imgui(end), colour::accent, em(rounding_em), 0, em(0.12F));
    }
    paint_stack(canvas, corner, em(cell_em), stack);
}

bool ItemCells::cell(const ItemStack& stack, bool marked) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    ImGui::Dummy({em(cell_em), em(cell_em)});
    const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (ImGui::IsItemVisible()) {
        paint_cell(*ImGui::GetWindowDrawList(), corner, stack, hovered ? colour::control_bright : colour::control,
                   marked);
    }
    if (hovered && !stack.empty()) {
        const int heals = items()[stack.item].heals;
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.25F)});
        const std::string own_name = stack.data.value("name");
        const std::string name = name_of(stack.item) + (own_name.empty() ? "" : fmt::format(" \"{}\"", own_name));
        ImGui::SetTooltip("%s%s", name.c_str(), heals > 0 ? ": heals when eaten" : "");
        ImGui::PopStyleVar();
    }
    return hovered;
}

} // namespace farvox::client::ui
