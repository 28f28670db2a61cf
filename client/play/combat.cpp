#include "client/play/combat.hpp"

#include "client/play/block_interaction.hpp"
#include "common/sim/aiming.hpp"

namespace farvox::client {
namespace {

constexpr Duration blow_waits_for = std::chrono::milliseconds(250);
constexpr Duration shield_down_for = std::chrono::milliseconds(250);
constexpr size_t shown_wounds = 4;

bool is_weapon(const ItemType& item) {
    return item.weapon != Weapon() && item.tool == Tool::none;
}

std::optional<ItemAim> aim_of(const Client& client, const ItemType& item, Gaze gaze, TimePoint now) {
    const std::optional<RayHit> hit =
        raycast(client.world(), eye_of(client, now), gaze.direction(), limits::reach_blocks,
                item.aims_at_liquids ? Liquids::stop : Liquids::pass);
    return hit ? std::optional(ItemAim{hit->block, hit->face}) : std::nullopt;
}

} // namespace

std::optional<AimedBody> body_in_reach(const Client& client, Gaze gaze, TimePoint now) {
    const glm::dvec3 eye = eye_of(client, now);
    const double reach = client.weapon().reach;
    const std::optional<RayHit> block = is_weapon(client.items()[client.held_item()])
                                            ? raycast_solid(client.world(), eye, gaze.direction(), reach)
                                            : raycast(client.world(), eye, gaze.direction(), reach);
    const double distance = block ? block->distance : reach;
    const Duration shown = client.others().shown_time(now);
    const auto player =
        client.may_fight() ? client.others().first_along(eye, gaze.direction(), distance, shown) : std::nullopt;
    if (const auto entity = client.entities().first_along(eye, gaze.direction(), player ? player->distance : distance,
                                                          shown, client.self().mount_id())) {
        return AimedBody{.entity = *entity};
    }
    return player ? std::optional(AimedBody{.player = player->id}) : std::nullopt;
}

bool Combat::strike(Client& client, Gaze gaze, TimePoint now) {
    const std::optional<AimedBody> target = body_in_reach(client, gaze, now);
    if (!target) {
        return false;
    }
    if (client.blow_readiness(now) < 1) {
        wants_blow_until_ = now + blow_waits_for;
        return true;
    }
    wants_blow_until_ = {};
    struck_at_ = now;
    lowered_to_strike_ = lowered_to_strike_ || view_.blocks;
    if (target->entity != no_entity) {
        client.hit_entity(target->entity);
    } else {
        client.hit_player(target->player);
    }
    miss(client);
    return true;
}

void Combat::miss(const Client& client) {
    if (is_weapon(client.items()[client.held_item()])) {
        sounds_.hear_own({.kind = SoundEvent::Kind::named_in_head, .name = "swing"});
    }
}

std::optional<Slot> Combat::shield_beside(const Client& client, const ItemType& held) {
    for (Slot slot = 0; slot < hotbar_slots && held.weapon != Weapon() && held.use == ItemUse::none; ++slot) {
        if (client.welcome().mode == GameMode::survival && is_sound_shield(client.inventory()[slot], client.items())) {
            return slot;
        }
    }
    return std::nullopt;
}

void Combat::use_item(Client& client, Slot slot, ItemId item, Gaze gaze, TimePoint now) {
    client.use_item(slot, item, gaze, aim_of(client, client.items()[item], gaze, now));
}

void Combat::update(Client& client, Button place, Gaze gaze, TimePoint now) {
    using UsePhase = message::UseItem::Phase;
    age(now - std::exchange(updated_at_, now));
    if (now < wants_blow_until_ && client.blow_readiness(now) >= 1) {
        strike(client, gaze, now);
    }
    if (const std::optional<ItemInUse>& use = client.item_in_use(); use && place != Button::down) {
        struck_at_ = place == Button::up && !client.items()[use->item].is_shield ? now : struck_at_;
        client.end_item_use(place == Button::up ? UsePhase::release : UsePhase::cancel, gaze,
                            aim_of(client, client.items()[use->item], gaze, now));
    }
    lowered_to_strike_ = lowered_to_strike_ && place == Button::down;
    if (lowered_to_strike_ && now - struck_at_ >= shield_down_for) {
        lowered_to_strike_ = false;
        const ItemType& held = client.items()[client.held_item()];
        if (const std::optional<Slot> slot = held.is_shield ? client.held_slot() : shield_beside(client, held)) {
            client.use_item(*slot, client.inventory()[*slot].item, gaze);
        }
    }

    const std::optional<ItemInUse>& use = client.item_in_use();
    const ItemType& used = client.items()[use ? use->item : no_item];
    view_.readiness = static_cast<float>(client.blow_readiness(now));
    view_.has_target = body_in_reach(client, gaze, now).has_value();
    view_.blocks = used.is_shield;
    view_.charge = used.hold_seconds > 0 ? std::optional(static_cast<float>(client.charge(now))) : std::nullopt;
}

void Combat::notice(const ClientEvent& event) {
    if (const auto* hit = std::get_if<event::HitLanded>(&event)) {
        view_.mark = {hit->result};
    } else if (const auto* hurt = std::get_if<event::Hurt>(&event); hurt != nullptr && hurt->from && !hurt->died) {
        if (view_.wounds.size() == shown_wounds) {
            view_.wounds.erase(view_.wounds.begin());
        }
        view_.wounds.push_back({*hurt->from});
    }
}

void Combat::age(Duration passed) {
    const auto seconds = static_cast<float>(to_seconds(passed));
    if (view_.mark) {
        view_.mark->age_s += seconds;
    }
    if (view_.mark && view_.mark->age_s > CombatView::mark_shown_s) {
        view_.mark.reset();
    }
    for (CombatView::Wound& wound : view_.wounds) {
        wound.age_s += seconds;
    }
    std::erase_if(view_.wounds, [](const CombatView::Wound& wound) { return wound.age_s > CombatView::wound_shown_s; });
}

} // namespace farvox::client
