// What the player has and holds: the server's inventory in survival, and in creative a hotbar of any blocks.
#pragma once

#include "client/core/client.hpp"
#include "client/play/building/requests.hpp"
#include "client/play/items/stock.hpp"
#include "client/settings/settings.hpp"

namespace farvox::client {

class PlayerInventory {
public:
    PlayerInventory(Catalogue catalogue, bool survival, const Settings& settings);

    const Stock& stock() const { return stock_; }
    std::span<const ItemStack> hotbar() const {
        return survival_ ? std::span(stock_.inventory).first(hotbar_slots) : chosen_;
    }
    Slot selected() const { return selected_; }
    const ItemType& held() const;

    void set_survival(bool survival) { survival_ = survival; }
    void select(Slot slot) { selected_ = slot; }
    void select_next(int steps);

    // Creative's hotbar, and the saved ones.
    void carry_out(const HotbarRequest& request, Settings& settings);

    // Brings the item of that block to hand, if the player has it or may have any.
    void pick(Client& client, StateId state);

    void tell_held(Client& client) const;
    void drop_one(Client& client);
    void close_container(Client& client);
    void carry_out(Client& client, const ItemRequest& request);

    // Reads the client's inventory, and keeps creative's hotbar in the settings.
    void update(Client& client, Settings& settings);

    // Searching is too slow for every frame.
    void look_for_stations(const Client& client);

private:
    void choose(ItemId item);
    void use_hotbar(std::span<const std::string> names);
    void move(Client& client, const MoveRequest& move);

    Catalogue catalogue_;
    bool survival_;
    std::array<ItemStack, hotbar_slots> chosen_{};
    std::vector<std::string> chosen_names_; // a slot keeps that of an item which this world lacks
    bool has_new_choice_ = false;
    Slot selected_ = 0;

    // Moves show here at once. The server's word comes back when it has answered the last of them.
    Stock stock_;
    std::optional<RequestId> last_move_;
};

} // namespace farvox::client
