// Items in square cells, as the hotbar, the picker, the inventory and the recipe book show them.
#pragma once

#include "client/render/ui_pass.hpp"
#include "client/ui/kit/model_painter.hpp"
#include "client/ui/kit/theme.hpp"
#include "common/sim/items/items.hpp"

#include <glm/vec2.hpp>

#include <map>

namespace farvox::client::ui {

constexpr float cell_em = 2.6F;
constexpr float cell_gap_em = 0.18F;

class ItemCells {
public:
    ItemCells(MeshTablesPtr tables, ItemBookPtr items) : tables_(std::move(tables)), items_(std::move(items)) {}

    // Once a frame, before any cell.
    void begin_frame(const TextureSetPtr& textures);

    const ItemBook& items() const { return *items_; }
    const BlockRegistry& blocks() const { return tables_->registry(); }
    std::string name_of(ItemId item) const;

    // The icon, and the count if it is above 1.
    void paint_stack(ImDrawList& canvas, glm::vec2 corner, float side, const ItemStack& stack);
    void paint_cell(ImDrawList& canvas, glm::vec2 corner, const ItemStack& stack, ImU32 fill, bool marked);

    // A cell in the window's layout, with the item's tooltip. Gives true if the pointer is on it.
    bool cell(const ItemStack& stack, bool marked = false);

private:
    void* icon(ItemId item);

    MeshTablesPtr tables_;
    ItemBookPtr items_;
    TextureSetPtr textures_ = std::make_shared<const TextureSet>();
    ModelPainter painter_{tables_, textures_};
    std::map<ItemId, UiTexture> icons_; // painted when first shown
    Duration painting_time_{};          // in this frame
};

} // namespace farvox::client::ui
