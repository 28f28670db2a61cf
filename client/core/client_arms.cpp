// The client's blows and uses of items, with its own account of the cooldown and of what is held down.

#include "client/core/client.hpp"

#include <algorithm>

namespace farvox::client {

ItemId Client::held_item() const {
    const message::Hold& held = game().held;
    return welcome().mode == GameMode::creative && held.item != no_item ? held.item : inventory()[held.slot].item;
}

Weapon Client::weapon() const {
    if (welcome().mode == GameMode::survival) {
        return weapon_of(inventory()[held_slot()], items());
    }
    Weapon weapon = items()[held_item()].weapon;
    weapon.reach = static_cast<float>(limits::reach_blocks);
    return weapon;
}

double Client::blow_readiness(TimePoint now) const {
    const Blow& blow = game().last_blow;
    return now >= blow.ready_at ? 1 : std::max(to_seconds(now - blow.at) / to_seconds(blow.ready_at - blow.at), 0.0);
}

RequestId Client::send_blow(message::TouchEntity touch) {
    touch.hits = true;
    touch.seen_at = others().shown_time(now_);
    game().item_in_use.reset();
    game().last_blow = {last_request_ + 1, now_, now_ + from_seconds(weapon().seconds)};
    return act(touch);
}

RequestId Client::hit_entity(EntityId entity) {
    return send_blow({.entity = entity});
}

RequestId Client::hit_player(PlayerId player) {
    return send_blow({.player = player});
}

RequestId Client::use_item(Slot slot, ItemId item, Gaze gaze, std::optional<ItemAim> aim) {
    game().item_in_use.reset();
    if (items()[item].use == ItemUse::hold) {
        game().item_in_use = {last_request_ + 1, slot, item, now_};
    }
    return act(message::UseItem{.slot = slot, .item = item, .gaze = gaze, .aim = aim});
}

RequestId Client::end_item_use(message::UseItem::Phase phase, Gaze gaze, std::optional<ItemAim> aim) {
    const ItemInUse use = std::exchange(game().item_in_use, std::nullopt).value_or(ItemInUse());
    return act(message::UseItem{.slot = use.slot, .item = use.item, .phase = phase, .gaze = gaze, .aim = aim});
}

double Client::charge(TimePoint now) const {
    const ItemInUse use = item_in_use().value_or(ItemInUse());
    const double full = items()[use.item].hold_seconds;
    return full > 0 ? std::clamp(to_seconds(now - use.since) / full, 0.0, 1.0) : 1;
}

// What the server has refused costs no cooldown there, and holds nothing up.
void Client::take_back_refused(RequestId id) {
    if (item_in_use() && item_in_use()->press == id) {
        game().item_in_use.reset();
    }
    if (Blow& blow = game().last_blow; blow.id == id) {
        blow.ready_at = std::min(blow.ready_at, blow.at + from_seconds(Weapon().seconds / 2));
    }
}

Result<> Client::handle(const message::HitLanded& hit) {
    if (options_.effect_events) {
        push_event(hit);
    }
    return {};
}

} // namespace farvox::client
