#include "client/simulation/mouse.hpp"

#include "common/sim/aiming.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/blocks/placement.hpp"
#include "common/sim/raycast.hpp"

#include <utility>

namespace farvox::simulation {
namespace {

using client::Client;

// Of a button that stays down.
constexpr Duration repeat_interval = std::chrono::milliseconds(250);

Gaze gaze_of(const Client& client) {
    return client.self().input().gaze;
}

std::optional<RayHit> block_in_sights(const Client& client, Liquids liquids = Liquids::pass) {
    return raycast(client.world(), client.self().body().eye(), gaze_of(client).direction(), limits::reach_blocks,
                   liquids);
}

std::optional<EntityId> creature_in_sights(const Client& client, double distance, TimePoint now) {
    return client.entities().first_along(client.self().body().eye(), gaze_of(client).direction(), distance,
                                         client.others().shown_time(now), client.self().mount_id());
}

std::optional<ItemAim> aim_with(const Client& client, ItemId item) {
    const std::optional<RayHit> hit =
        block_in_sights(client, client.items()[item].aims_at_liquids ? Liquids::stop : Liquids::pass);
    return hit ? std::optional(ItemAim{hit->block, hit->face}) : std::nullopt;
}

// Tells whether a body is within the weapon's reach. A blow that is not ready yet is left for a later tick.
bool strike(Client& client, TimePoint now) {
    const glm::dvec3 eye = client.self().body().eye();
    const glm::dvec3 way = gaze_of(client).direction();
    const std::optional<RayHit> wall = raycast_solid(client.world(), eye, way, client.weapon().reach);
    const double distance = wall ? wall->distance : client.weapon().reach;
    const auto player = client.may_fight()
                            ? client.others().first_along(eye, way, distance, client.others().shown_time(now))
                            : std::nullopt;
    const std::optional<EntityId> creature = creature_in_sights(client, player ? player->distance : distance, now);
    const bool is_ready = client.blow_readiness(now) >= 1;
    if (is_ready && creature) {
        client.hit_entity(*creature);
    } else if (is_ready && player) {
        client.hit_player(player->id);
    }
    return creature || player;
}

} // namespace

void Mouse::act(Client& client, TimePoint now) {
    const Buttons before = std::exchange(before_, held_);
    if (held_.attack && !before.attack) {
        repeats_at_ = now;
    }
    if (is_digging_) {
        const std::optional<client::Digging> digging = client.digging(now);
        const std::optional<RayHit> hit = block_in_sights(client);
        is_digging_ = digging && held_.attack && hit && hit->block == digging->pos;
        if (digging && !is_digging_) {
            client.stop_digging();
        }
    }

    if (const auto& use = client.item_in_use(); use && before.use && !held_.use) {
        client.end_item_use(message::UseItem::Phase::release, gaze_of(client), aim_with(client, use->item));
    } else if (held_.use && !before.use) {
        press_use(client, now);
    } else if (held_.attack && !is_digging_) {
        attack(client, now);
    } else if (held_.use && is_placing_ && now >= repeats_at_) {
        place(client, now);
    }
}

void Mouse::attack(Client& client, TimePoint now) {
    if (strike(client, now) || now < repeats_at_) {
        return;
    }
    if (const std::optional<RayHit> hit = block_in_sights(client);
        hit && !creature_in_sights(client, hit->distance, now)) {
        client.set_block(hit->block, air);
        is_digging_ = client.welcome().mode == GameMode::survival;
        repeats_at_ = now + repeat_interval;
    }
}

void Mouse::press_use(Client& client, TimePoint now) {
    const ItemId item = client.held_item();
    const ItemType& type = client.items()[item];
    const bool sneaks = client.self().input().sneak;
    const bool item_comes_first = type.use == ItemUse::hold || (sneaks && type.use != ItemUse::none);
    const std::optional<RayHit> hit = block_in_sights(client);
    const std::optional<EntityId> creature =
        item_comes_first ? std::nullopt : creature_in_sights(client, hit ? hit->distance : limits::reach_blocks, now);

    is_placing_ = false;
    if (creature) {
        client.use_entity(*creature);
    } else if (hit && !sneaks && client.world().registry()[hit->state].is_usable()) {
        client.use_block(hit->block);
    } else if (type.use != ItemUse::none) {
        client.use_item(client.held_slot(), item, gaze_of(client), aim_with(client, item));
    } else if (type.heals > 0) {
        client.eat(client.held_slot());
    } else {
        is_placing_ = true;
        place(client, now);
    }
}

void Mouse::place(Client& client, TimePoint now) {
    const StateId block = client.items()[client.held_item()].block;
    const std::optional<RayHit> hit = block_in_sights(client);
    if (block == air || !hit) {
        return;
    }
    const Placement plan = plan_placement(client.world(), *hit, block, gaze_of(client));
    if (!plan.edits.empty() &&
        check_edit(client.world(), client.self().body(), plan.pos, plan.state) == Outcome::accepted) {
        client.set_block(plan.pos, plan.state);
        repeats_at_ = now + repeat_interval;
    }
}

} // namespace farvox::simulation
