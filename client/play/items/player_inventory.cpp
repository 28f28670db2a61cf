#include "client/play/items/player_inventory.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {

PlayerInventory::PlayerInventory(Catalogue catalogue, bool survival, const Settings& settings)
    : catalogue_(std::move(catalogue)), survival_(survival) {
    use_hotbar(settings.hotbar);
    has_new_choice_ = false;
}

void PlayerInventory::use_hotbar(std::span<const std::string> names) {
    chosen_names_.assign(names.begin(), names.end());
    chosen_names_.resize(hotbar_slots);
    std::ranges::transform(chosen_names_, chosen_.begin(), [&](const std::string& name) {
        const ItemId item = catalogue_.items->find(name);
        return item == no_item ? ItemStack() : ItemStack{item, 1};
    });
    has_new_choice_ = true;
}

void PlayerInventory::choose(ItemId item) {
    chosen_[selected_] = {item, 1};
    chosen_names_[selected_] = (*catalogue_.items)[item].name;
    has_new_choice_ = true;
}

void PlayerInventory::carry_out(const HotbarRequest& request, Settings& settings) {
    std::vector<SavedHotbar>& saved = settings.saved_hotbars;
    if (const auto* hold = std::get_if<request::Hold>(&request)) {
        choose(hold->item);
        select_next(hold->selects_next ? 1 : 0);
    } else if (const auto* selection = std::get_if<request::SelectSlot>(&request)) {
        select(selection->slot);
    } else if (const auto* save = std::get_if<request::SaveHotbar>(&request)) {
        if (const auto old = std::ranges::find(saved, save->name, &SavedHotbar::name); old != saved.end()) {
            old->items = chosen_names_;
        } else if (saved.size() < limits::saved_hotbars) {
            saved.push_back({escape_controls(save->name), chosen_names_});
        }
    } else if (const auto* use = std::get_if<request::UseHotbar>(&request)) {
        use_hotbar(saved.at(use->index).items);
    } else if (const auto* deletion = std::get_if<request::DeleteHotbar>(&request)) {
        saved.erase(saved.begin() + static_cast<ptrdiff_t>(deletion->index));
    }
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
        client.craft(craft->steps);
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

void PlayerInventory::tell_held(Client& client) const {
    client.hold(selected_, survival_ ? no_item : chosen_[selected_].item);
}

void PlayerInventory::update(Client& client, Settings& settings) {
    tell_held(client);
    if (!last_move_ || client.answer(*last_move_)) {
        last_move_.reset();
        stock_.inventory = client.inventory();
        stock_.armour = client.armour();
        stock_.container = client.container() ? client.container()->stacks : std::vector<ItemStack>();
    }
    if (const std::optional<StateId> block =
            client.container() ? client.world().block(client.container()->pos) : std::nullopt) {
        stock_.container_name = (*catalogue_.blocks)[*block].name;
    }
    if (std::exchange(has_new_choice_, false)) {
        settings.hotbar = chosen_names_;
    }
}

void PlayerInventory::look_for_stations(const Client& client) {
    stock_.stations = stations_in_reach(client.world(), client.self().body());
}

} // namespace farvox::client
