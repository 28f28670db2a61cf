// What mods lay over the world: the elements of their HUD.
#pragma once

#include "client/core/mod_screens.hpp"
#include "client/input/bindings.hpp"
#include "client/ui/hud/mod_hud_layout.hpp"
#include "client/ui/kit/item_cells.hpp"

namespace farvox::client::ui {

class ModHud {
public:
    // A row whose value is the setting of a key in braces, such as "{key_jump}", shows that key.
    void draw(const BoardPtr<HudElement>& elements, ItemCells& cells, const Bindings& keys);

private:
    BoardPtr<HudElement> elements_;
    Bindings keys_;
    std::vector<HudElement> with_keys_;
    glm::vec3 laid_out_for_{0}; // the screen's size, and the font's
    std::vector<HudBox> boxes_;
};

} // namespace farvox::client::ui
