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
    void draw_vitals(const message::Vitals& vitals) const;

private:
    struct Gain {
        ItemStack items;
        double at_s = 0;
    };

    void draw_gains(ItemCells& cells);

    ItemId named_item_ = no_item;
    double named_at_s_ = 0;
    std::optional<double> hurt_at_s_;
    std::deque<Gain> gains_;
};

} // namespace farvox::client::ui
