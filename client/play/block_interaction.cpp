#include "client/play/block_interaction.hpp"

#include "client/play/frame_snapshot.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/blocks/placement.hpp"

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration repeat_interval = 250ms;
constexpr Duration swing_duration = 240ms;

} // namespace

glm::dvec3 eye_of(const Client& client, TimePoint now) {
    const glm::dvec3 rise(0, client.self().body().eye_height(), 0);
    if (!client.self().body().riding || !client.self().mount().is_passenger) {
        return client.self().smooth_position(now) + rise;
    }
    // A passenger's camera is over their seat, which goes with the mount as that is drawn.
    FrameSnapshot drawn;
    place_bodies(client, {}, now, drawn);
    return drawn.feet + rise;
}

std::optional<RayHit> aimed_block(const Client& client, Gaze gaze, TimePoint now) {
    return raycast(client.world(), eye_of(client, now), gaze.direction(), limits::reach_blocks);
}

std::optional<EntityId> aimed_entity(const Client& client, Gaze gaze, TimePoint now) {
    const std::optional<RayHit> block = aimed_block(client, gaze, now);
    return client.entities().first_along(eye_of(client, now), gaze.direction(),
                                         block ? block->distance : limits::reach_blocks,
                                         client.others().shown_time(now), client.self().mount_id());
}

void BlockInteraction::dig(Client& client, const Intent& intent, TimePoint now) {
    if (is_cracking_) {
        return;
    }
    is_fighting_ = combat_.strike(client, intent.gaze, now);
    if (is_fighting_) {
        return;
    }
    acted_at_ = now;
    const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now);
    if (!hit || aimed_entity(client, intent.gaze, now)) {
        combat_.miss(client);
        return;
    }
    client.set_block(hit->block, air);
    if (client.welcome().mode == GameMode::survival) {
        crack_ = {hit->block, hit->state};
        is_cracking_ = true;
    } else {
        burst(client, hit->block, hit->state);
    }
}

void BlockInteraction::follow_crack(Client& client, bool still_digging, const Intent& intent, TimePoint now) {
    const std::optional<Digging> digging = client.digging(now);
    const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now);
    is_cracking_ = digging && still_digging && hit && hit->block == crack_.pos;
    if (is_cracking_) {
        crack_.progress = static_cast<float>(digging->progress);
        if (now - acted_at_ >= swing_duration) {
            acted_at_ = now;
            sound(client, SoundEvent::Kind::strike, crack_.pos, crack_.state);
        }
    } else if (digging) {
        client.stop_digging();
    } else if (client.world().block(crack_.pos) != crack_.state) {
        burst(client, crack_.pos, crack_.state);
    }
}

void BlockInteraction::sound(const Client& client, SoundEvent::Kind kind, BlockPos pos, StateId state) {
    sounds_.hear_own(SoundEvent::of_block(kind, pos, client.world().registry()[state]));
}

void BlockInteraction::burst(const Client& client, BlockPos pos, StateId state) {
    sound(client, SoundEvent::Kind::dig, pos, state);
    if (bursts_.size() < limits::drawn_dig_bursts) {
        bursts_.push_back({.pos = pos, .state = state});
    }
}

BlockInteraction::FollowUp BlockInteraction::use(Client& client, const Intent& intent, TimePoint now) {
    is_placing_ = false;
    const std::optional<Slot> shield = Combat::shield_beside(client, intent.held);
    const bool item_comes_first =
        intent.held.use == ItemUse::hold || (intent.sneaking && intent.held.use != ItemUse::none);
    const std::optional<EntityId> creature = item_comes_first ? std::nullopt : aimed_entity(client, intent.gaze, now);
    if (creature) {
        client.use_entity(*creature);
        if (shield) {
            combat_.use_item(client, *shield, client.inventory()[*shield].item, intent.gaze, now);
        } else {
            acted_at_ = now;
        }
        return {};
    }
    const BlockRegistry& blocks = client.world().registry();
    const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now);
    const BlockState& target = blocks[hit && !intent.sneaking ? hit->state : air];

    if (target.holds_text) {
        return {.sign_to_write = hit->block};
    }
    if (target.is_usable()) {
        if (target.toggled != air || target.slots > 0 || !target.behaviour.empty() || target.seat > 0) {
            acted_at_ = now;
            client.use_block(hit->block);
            sound(client, SoundEvent::Kind::toggle, main_cell_of(client.world(), hit->block), hit->state);
        }
        return {.opens_recipes = !target.station.empty() && target.slots == 0};
    }
    if (shield) {
        combat_.use_item(client, *shield, client.inventory()[*shield].item, intent.gaze, now);
        return {};
    }
    if (intent.held.use != ItemUse::none) {
        acted_at_ = intent.held.use == ItemUse::click ? now : acted_at_;
        combat_.use_item(client, intent.slot, client.held_item(), intent.gaze, now);
        return {};
    }
    if (intent.held.heals > 0) {
        acted_at_ = now;
        client.eat(intent.slot);
        if (client.vitals().health < full_health) {
            sounds_.hear_own({SoundEvent::Kind::eat});
        }
        return {};
    }

    const bool is_sign = blocks[intent.held.block].holds_text;
    const std::optional<BlockPos> placed = hit ? place(client, *hit, intent, now) : std::nullopt;
    is_placing_ = !is_sign;
    return {.sign_to_write = is_sign ? placed : std::nullopt};
}

std::optional<BlockPos> BlockInteraction::place(Client& client, const RayHit& hit, const Intent& intent,
                                                TimePoint now) {
    if (intent.held.block == air) {
        return std::nullopt;
    }
    // A block that would be inside the player is an everyday miss, not worth a refusal from the server.
    const auto [pos, state, edits, placed] =
        plan_placement(client.world(), hit, intent.held.block, intent.gaze, intent.turn);
    if (edits.empty() || check_edit(client.world(), client.self().body(), pos, state) != Outcome::accepted) {
        return std::nullopt;
    }
    acted_at_ = now;
    client.set_block(pos, state);
    sound(client, SoundEvent::Kind::place, pos, state);
    return pos;
}

void BlockInteraction::update(Client& client, const InputQueue* keys, const Intent& intent, TimePoint now) {
    for (DigBurst& each : bursts_) {
        each.age_s += static_cast<float>(to_seconds(now - updated_at_));
    }
    std::erase_if(bursts_, [](const DigBurst& each) { return each.age_s > DigBurst::lifetime_s; });
    updated_at_ = now;

    const bool holds_dig = keys != nullptr && keys->held(Action::dig);
    is_fighting_ = is_fighting_ && holds_dig;
    if (is_cracking_) {
        follow_crack(client, holds_dig, intent, now);
    }
    if (keys == nullptr || now - acted_at_ < repeat_interval) {
        return;
    }
    if (holds_dig) {
        if (client.blow_readiness(now) < 1) {
            return;
        }
        if (is_fighting_) {
            combat_.strike(client, intent.gaze, now);
        } else {
            dig(client, intent, now);
        }
    } else if (keys->held(Action::place) && is_placing_) {
        // The server's body is a step or two behind, so a block under a jump has the most room at the jump's top.
        const Body& body = client.self().body();
        const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now);
        if (hit && !(body.velocity.y > 0 && !body.flying && hit->block.y + 1 < body.position.y)) {
            place(client, *hit, intent, now);
        }
    }
}

float BlockInteraction::swing(TimePoint now) const {
    const double part = to_seconds(now - std::max(acted_at_, combat_.struck_at())) / to_seconds(swing_duration);
    return part < 1 ? static_cast<float>(part) : 0;
}

} // namespace farvox::client
