// The page of blueprints: what has been copied and not yet saved, and those in the library.
#pragma once

#include "client/play/building/builder.hpp"
#include "client/ui/building/thumbnails.hpp"

namespace farvox::client::ui {

class LibraryPage {
public:
    LibraryPage(Executor& workers, BlueprintLoader& loader, MeshTablesPtr tables)
        : thumbnails_(workers, loader, std::move(tables)) {}

    void open(const Builder& builder);

    // These two go in the menu's top line and its middle.
    void draw_search(float width);
    void draw(const Builder& builder, const Bindings& keys, const TextureSetPtr& textures, ToolRequest& request);

private:
    void choose(const SavedBlueprint* saved);
    void draw_cards(const Builder& builder, ToolRequest& request);
    void draw_saved(const SavedBlueprint& saved, ToolRequest& request);
    void draw_copy(const Builder& builder, const Bindings& keys, ToolRequest& request);

    Thumbnails thumbnails_;
    std::string search_;
    Path chosen_; // empty for the copy
    std::string name_;
    bool is_saving_ = false;   // the new entry is chosen as soon as it is there
    bool is_deleting_ = false; // waits for a second click, on another button
};

} // namespace farvox::client::ui
