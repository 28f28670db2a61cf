#include "server/wildlife/losses.hpp"

namespace farvox::server {

WildLosses::WildLosses(World& world, Entities& entities, std::span<const StoredLoss> stored, Age world_age)
    : entities_(entities), world_age_(std::move(world_age)) {
    for (const StoredLoss& loss : stored) {
        losses_[{loss.column, loss.member}] = {loss.health, loss.since};
    }
    world.add_listener(*this);
}

std::optional<int32_t> WildLosses::health_of(HerdPlace place, int64_t recovery_ticks) {
    take_news();
    const auto found = losses_.find({place.column, place.member});
    if (found == losses_.end()) {
        return std::nullopt;
    }
    if (world_age_() - found->second.since >= recovery_ticks) {
        losses_.erase(found); // or the next loss would pass for this one
        return std::nullopt;
    }
    return found->second.health;
}

void WildLosses::tidy() {
    take_news();
    std::erase_if(losses_, [&](const auto& entry) { return world_age_() - entry.second.since >= herd_recovery_ticks; });
}

void WildLosses::take_news() {
    for (const auto& [place, health, by_player] : std::exchange(entities_.herd_losses(), {})) {
        const auto [loss, is_new] = losses_.try_emplace({place.column, place.member});
        if (is_new || loss->second.health != health) {
            loss->second = {health, world_age_()};
            if (by_player) {
                unsaved_.push_back({place.column, place.member, health, loss->second.since});
            }
        }
    }
}

// A creature is lost in the commit that has its loot, or its own row.
void WildLosses::add_to(Commit& commit) {
    take_news();
    commit.entities.losses = std::exchange(unsaved_, {});
    if (!commit.entities.losses.empty()) {
        commit.mods.age = world_age_(); // or a crash could set the clock back to before the loss
    }
}

} // namespace farvox::server
