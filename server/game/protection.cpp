#include "server/game/protection.hpp"
#include "server/rules/combat/combat_events.hpp"

namespace farvox::server {

Protection::Protection(EventBus& events, const Moderation& moderation, Spawn& spawn, int32_t spawn_radius,
                       std::function<UnixTime()> wall_clock)
    : moderation_(moderation), wall_clock_(std::move(wall_clock)) {
    protect_spawn(spawn, spawn_radius);
    events.guard<AccessEvent>([this](const AccessEvent& event) { return check_access(event); });
    events.guard<PvpEvent>([this](const PvpEvent& event) {
        const auto is_at_spawn = [&](const Player& player) {
            return spawn_ && spawn_->contains(block_at(player.entity.body.position));
        };
        return is_at_spawn(event.attacker) || is_at_spawn(event.victim)
                   ? Verdict(Outcome::protected_area, "there is no fighting at the spawn")
                   : Verdict();
    });
    events.guard<ChatEvent>([this](const ChatEvent& event) { return check_speech(event.player); });
    events.guard<WriteEvent>([this](const WriteEvent& event) { return check_speech(event.player); });
}

void Protection::protect_spawn(Spawn& spawn, int32_t radius) {
    spawn_.reset();
    if (radius > 0) {
        const BlockPos centre = spawn.centre();
        const int32_t reach = std::min(radius, limits::world_radius_blocks);
        spawn_ = {{centre.x - reach, limits::world_bottom, centre.z - reach},
                  {centre.x + reach, limits::world_top, centre.z + reach}};
    }
}

std::vector<ProtectedArea> Protection::areas() const {
    std::vector<ProtectedArea> areas;
    for (const auto& [name, region] : moderation_.records().regions) {
        if (region.is_protected()) {
            areas.push_back({region.low, region.high});
        }
    }
    if (spawn_) {
        areas.push_back(*spawn_);
    }
    return areas;
}

std::vector<Cuboid> Protection::closed_to(const Player& player) const {
    std::vector<Cuboid> closed;
    if (player.role >= Role::moderator) {
        return closed;
    }
    const std::string key = format_key(player.key);
    for (const auto& [name, region] : moderation_.records().regions) {
        if (region.is_protected() && !region.members.contains(key)) {
            closed.push_back({region.low, region.high});
        }
    }
    if (spawn_) {
        closed.push_back({spawn_->low, spawn_->high});
    }
    return closed;
}

Verdict Protection::check_access(const AccessEvent& event) const {
    if (const Outcome recorded = moderation_.check_edit(event.player.key, event.pos); recorded != Outcome::accepted) {
        return recorded;
    }
    const bool is_at_spawn = spawn_ && spawn_->contains(event.pos);
    return is_at_spawn && event.player.role < Role::moderator ? Outcome::protected_area : Outcome::accepted;
}

Verdict Protection::check_speech(const Player& player) const {
    const Result<> heard = moderation_.check_speech(player.key, wall_clock_());
    return heard ? Verdict() : Verdict(Outcome::not_allowed, heard.error().message);
}

} // namespace farvox::server
