// The page of the building tools: which one to take, what it does, and its options.
#pragma once

#include "client/play/building/builder.hpp"
#include "client/ui/kit/item_cells.hpp"

namespace farvox::client::ui {

class ToolPalette {
public:
    // Changes the builder's options in place. Gives true when Hands is chosen, which has none.
    bool draw(Builder& builder, ItemCells& cells, std::span<const ItemStack> hotbar, ToolRequest& request);

    // For the menu's bottom line.
    static void draw_commands(const Builder& builder, const Bindings& keys, float width, ToolRequest& request);

private:
    bool draw_tool(BuildTool tool, bool is_chosen, float width);

    std::array<std::optional<UiTexture>, build_tool_count> pictures_;
};

} // namespace farvox::client::ui
