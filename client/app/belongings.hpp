// What the player has and holds: the server's inventory in survival, and in creative a hotbar of any blocks.
#pragma once

#include "client/core/client.hpp"
#include "client/ui/inventory_screen.hpp"
#include "client/ui/settings.hpp"

namespace farvox::client {

class Belongings {
public:
    Belongings(Catalogue catalogue, bool survival, const Settings& settings);

    const ui::Stock& stock() const { return stock_; }
    std::span<ItemStack> hotbar() { return survival_ ? std::span(stock_.inventory).first(hotbar_slots) : chosen_; }
    Slot& selected() { return selected_; }
    Slot selected() const { return selected_; }
    const ItemType& held() const;

    void select_next(int steps);

    // Brings the item of that block to hand, if the player has it or may have any.
    void pick(Client& client, StateId state);

    void drop_one(Client& client);
    void close_chest(Client& client);
    void carry_out(Client& client, const ui::ItemRequest& request);

    // Reads the client's inventory, and keeps creative's hotbar in the settings.
    void update(Client& client, Settings& settings);

    // Searching is too slow for every frame.
    void look_for_furnace(const Client& client);

private:
    void move(Client& client, const ui::MoveRequest& move);

    Catalogue catalogue_;
    bool survival_;
    std::array<ItemStack, hotbar_slots> chosen_{};
    std::array<ItemStack, hotbar_slots> saved_{};
    Slot selected_ = 0;

    // Moves show here at once. The server's word comes back when it has answered the last of them.
    ui::Stock stock_;
    std::optional<RequestId> last_move_;
};

} // namespace farvox::client
