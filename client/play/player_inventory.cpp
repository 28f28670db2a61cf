#include "client/play/player_inventory.hpp"

#include <algorithm>

namespace farvox::client {

PlayerInventory::PlayerInventory(Catalogue catalogue, bool survival, const Settings& settings)
    : catalogue_(std::move(catalogue)), survival_(survival) {
    for (size_t slot = 0; slot < std::min(chosen_.size(), settings.hotbar.size()); ++slot) {
        if (const ItemId item = catalogue_.items->find(settings.hotbar[slot]); item != no_item) {
            chosen_[slot] = {item, 1};
        }
    }
    saved_ = chosen_;
}

const ItemType& PlayerInventory::held() const {
    return (*catalogue_.items)[survival_ ? stock_.inventory[selected_].item : chosen_[selected_].item];
}

void PlayerInventory::select_next(int steps) {
    selected_ = static_cast<Slot>(((selected_ + steps) % hotbar_slots + hotbar_slots) % hotbar_slots);
}

void PlayerInventory::pick(Client& client, StateId state) {
    const ItemId item = catalogue_.items->find((*catalogue_.blocks)[state].name);
    if (item == no_item) {
        return;
    }
    const std::span<const ItemStack> stacks = survival_ ? stock_.inventory : hotbar();
    const auto found = std::ranges::find(stacks, item, &ItemStack::item);
    const auto slot = static_cast<Slot>(found - stacks.begin());
    if (slot < hotbar_slots) {
        selected_ = slot;
    } else if (!survival_) {
        choose(item);
    } else if (found != stacks.end()) {
        move(client, {slot, selected_, found->count});
    }
}

void PlayerInventory::drop_one(Client& client) {
    if (survival_ && !stock_.inventory[selected_].empty()) {
        move(client, {selected_, the_ground, 1});
    }
}

void PlayerInventory::close_container(Client& client) {
    client.close_container();
    stock_.container.clear();
}

void PlayerInventory::carry_out(Client& client, const ItemRequest& request) {
    if (const auto* wanted = std::get_if<MoveRequest>(&request)) {
        move(client, *wanted);
    } else if (const auto* craft = std::get_if<CraftRequest>(&request)) {
        client.craft(craft->recipe, craft->times);
    }
}

void PlayerInventory::move(Client& client, const MoveRequest& move) {
    ItemStack* from = stock_.find(move.from);
    if (from == nullptr) {
        return;
    }
    last_move_ = client.move_items(move.from, move.to, move.count);
    if (ItemStack* to = stock_.find(move.to)) {
        move_between(*from, *to, move.count, *catalogue_.items);
    } else {
        take_from(*from, move.count);
    }
}

void PlayerInventory::update(Client& client, Settings& settings) {
    client.hold(selected_, survival_ ? no_item : chosen_[selected_].item);
    if (!last_move_ || client.answer(*last_move_)) {
        last_move_.reset();
        stock_.inventory = client.inventory();
        stock_.container = client.container() ? client.container()->stacks : std::vector<ItemStack>();
    }
    if (const std::optional<StateId> block =
            client.container() ? client.world().block(client.container()->pos) : std::nullopt) {
        stock_.container_name = (*catalogue_.blocks)[*block].name;
    }
    if (chosen_ != saved_) {
        saved_ = chosen_;
        settings.hotbar.clear();
        for (const ItemStack& stack : chosen_) {
            settings.hotbar.push_back(stack.empty() ? "" : (*catalogue_.items)[stack.item].name);
        }
    }
}

void PlayerInventory::look_for_stations(const Client& client) {
    stock_.stations = stations_in_reach(client.world(), client.self().body());
}

} // namespace farvox::client
