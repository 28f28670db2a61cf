// The blocks at hand, and the picker from which any block can be put there.
#pragma once

#include "client/render/ui_pass.hpp"
#include "common/voxel/block_registry.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace farvox::ui {

class Hotbar {
public:
    static constexpr int slot_count = 9;

    explicit Hotbar(RegistryPtr blocks);

    // Air if the slot is empty.
    StateId held() const { return slots_[selected_]; }

    void select(int slot);
    void select_next(int steps);

    // Selects the slot that has this block, or puts it in the selected one.
    void pick(StateId state);

    void draw();

    // The hotbar and every block that can be placed. Gives true when the player is done.
    bool draw_picker();

private:
    void put(StateId state);
    void* icon(StateId state);
    void paint_slot(int slot, glm::vec2 corner);
    bool cell_button(StateId state, bool selected);
    void draw_catalogue();

    RegistryPtr blocks_;
    std::vector<StateId> catalogue_;
    std::map<StateId, UiTexture> icons_; // of catalogue_, painted when first shown
    std::string search_;

    std::array<StateId, slot_count> slots_{};
    int selected_ = 0;
    double selected_at_s_ = -1;
};

} // namespace farvox::ui
