#include "client/app/builder.hpp"

#include "client/app/placement.hpp"
#include "common/sim/edit_rules.hpp"

namespace farvox {
namespace {

using namespace std::chrono_literals;

constexpr Duration repeat_interval = 250ms;
constexpr Duration swing_duration = 240ms;

} // namespace

std::optional<RayHit> aimed_block(const Client& client, Gaze gaze, TimePoint now) {
    const glm::dvec3 eye = client.self().smooth_position(now) + glm::dvec3(0, eye_height, 0);
    return raycast(client.world(), eye, gaze.direction(), limits::reach_blocks);
}

void Builder::dig(Client& client, const Intent& intent, TimePoint now) {
    acted_at_ = now;
    if (const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now)) {
        client.set_block(hit->block, air);
        if (bursts_.size() < limits::dig_bursts) {
            bursts_.push_back({.pos = hit->block, .state = hit->state});
        }
    }
}

std::optional<BlockPos> Builder::place(Client& client, const Intent& intent, TimePoint now) {
    const BlockRegistry& blocks = client.world().registry();
    const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now);
    if (hit && blocks[hit->state].holds_text && !intent.sneaking) {
        return hit->block;
    }
    if (!hit || intent.held == air) {
        return std::nullopt;
    }

    // A block that would be inside the player is an everyday miss, not worth a refusal from the server.
    const auto [pos, state] = place_against(*hit, intent.held, intent.gaze, blocks);
    if (check_edit(client.world(), client.self().body(), pos, state) != Outcome::accepted) {
        return std::nullopt;
    }
    acted_at_ = now;
    client.set_block(pos, state);
    return blocks[state].holds_text ? std::optional(pos) : std::nullopt;
}

void Builder::update(Client& client, const InputQueue& keys, const Intent& intent, TimePoint now) {
    for (DigBurst& burst : bursts_) {
        burst.age_s += static_cast<float>(to_seconds(now - updated_at_));
    }
    std::erase_if(bursts_, [](const DigBurst& burst) { return burst.age_s > DigBurst::lifetime_s; });
    updated_at_ = now;

    if (now - acted_at_ < repeat_interval) {
        return;
    }
    if (keys.held(Action::dig)) {
        dig(client, intent, now);
    } else if (keys.held(Action::place) && !client.world().registry()[intent.held].holds_text) {
        place(client, intent, now);
    }
}

float Builder::swing(TimePoint now) const {
    const double part = to_seconds(now - acted_at_) / to_seconds(swing_duration);
    return part < 1 ? static_cast<float>(part) : 0;
}

} // namespace farvox
