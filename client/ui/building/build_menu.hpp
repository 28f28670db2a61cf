// Creative's menu, with a page each for blocks, tools and blueprints.
#pragma once

#include "client/ui/building/block_picker.hpp"
#include "client/ui/building/library_page.hpp"
#include "client/ui/building/tool_palette.hpp"

namespace farvox::client::ui {

enum class BuildPage : uint8_t { blocks, tools, blueprints };

class BuildMenu {
public:
    struct Facts {
        Builder& builder; // whose options the palette changes
        const PlayerInventory& inventory;
        const Settings& settings;
        const TextureSetPtr& textures;
        bool has_all_blocks = true; // not so for an admin in survival
    };

    struct Choice {
        HotbarRequest hotbar;
        ToolRequest tool;
        std::optional<BuildPage> page; // to turn to
        bool done = false;
    };

    BuildMenu(const ItemBook& items, MeshTablesPtr tables, Executor& workers, BlueprintLoader& loader);

    BuildPage page() const { return page_; }
    void open(BuildPage page, const Builder& builder);

    Choice draw(ItemCells& cells, const Facts& facts);

private:
    void draw_top(const Facts& facts, Choice& choice);
    void draw_page(ItemCells& cells, const Facts& facts, Choice& choice);
    void draw_bottom(ItemCells& cells, const Facts& facts, Choice& choice);

    BuildPage page_ = BuildPage::blocks;
    BlockPicker picker_;
    ToolPalette palette_;
    LibraryPage library_;
};

} // namespace farvox::client::ui
