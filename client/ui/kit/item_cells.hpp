// Items in square cells, as the hotbar, the picker, the inventory and the recipe book show them.
#pragma once

#include "client/render/ui_pass.hpp"
#include "client/ui/kit/theme.hpp"
#include "common/sim/items.hpp"
#include "common/textures/texture_set.hpp"

#include <glm/vec2.hpp>

#include <map>

namespace farvox::client::ui {

constexpr float cell_em = 2.6F;
constexpr float cell_gap_em = 0.18F;

class ItemCells {
public:
    ItemCells(RegistryPtr blocks, ItemBookPtr items) : blocks_(std::move(blocks)), items_(std::move(items)) {}

    const ItemBook& items() const { return *items_; }
    void set_textures(const TextureSetPtr& textures);
    std::string name_of(ItemId item) const;

    // Whether the item's name has `wanted` in it, whatever the case.
    bool matches(ItemId item, std::string_view wanted) const;

    // The icon, and the count if it is above 1.
    void paint_stack(ImDrawList& canvas, glm::vec2 corner, float side, const ItemStack& stack);
    void paint_cell(ImDrawList& canvas, glm::vec2 corner, const ItemStack& stack, ImU32 fill, bool marked);

    // A cell in the window's layout, with the item's name as its tooltip. Gives true if the pointer is on it.
    bool cell(const ItemStack& stack, bool marked = false);

private:
    void* icon(ItemId item);

    RegistryPtr blocks_;
    ItemBookPtr items_;
    TextureSetPtr textures_ = std::make_shared<const TextureSet>();
    std::map<ItemId, UiTexture> icons_; // painted when first shown
};

} // namespace farvox::client::ui
