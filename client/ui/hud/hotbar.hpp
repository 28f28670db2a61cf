// The bottom of the screen: the items at hand, health and breath, and what was just picked up.
#pragma once

#include "client/ui/kit/item_cells.hpp"
#include "protocol/wire/server_messages.hpp"

#include <deque>

namespace farvox::client::ui {

class Hotbar {
public:
    void draw(ItemCells& cells, std::span<const ItemStack> stacks, Slot selected);

    void show_gain(ItemStack items);
    void show_hurt();

    // `vitals` is null in creative.
    void draw_vitals(ItemCells& cells, const message::Vitals* vitals, std::span<const HudElement> of_mods);

private:
    struct Gain {
        ItemStack items;
        double at_s = 0;
    };

    void draw_gains(ItemCells& cells);

    float gauges_height_ = 0;
    ItemId named_item_ = no_item;
    double named_at_s_ = 0;
    std::optional<double> hurt_at_s_;
    std::deque<Gain> gains_;
};

} // namespace farvox::client::ui
