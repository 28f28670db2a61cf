// Holds players to their roles, mutes, regions and the protected spawn, as guards of the rules' events.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/moderation/moderation.hpp"
#include "server/nature/protected_areas.hpp"
#include "server/rules/events.hpp"
#include "server/rules/placing/spawn.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class Protection {
public:
    // The spawn is protected for `spawn_radius` blocks, unless that is 0. It must live as long as `events` is used.
    Protection(EventBus& events, const Moderation& moderation, Spawn& spawn, int32_t spawn_radius,
               std::function<UnixTime()> wall_clock);

    Protection(const Protection&) = delete;
    Protection& operator=(const Protection&) = delete;

    void protect_spawn(Spawn& spawn, int32_t radius);

    // The regions as they are now, and the spawn.
    std::vector<ProtectedArea> areas() const;

    // Those of them in which a player who may build changes nothing.
    std::vector<Cuboid> closed_to(const Player& player) const;

private:
    Verdict check_access(const AccessEvent& event) const;
    Verdict check_speech(const Player& player) const;

    const Moderation& moderation_;
    std::function<UnixTime()> wall_clock_;
    std::optional<ProtectedArea> spawn_;
};

} // namespace farvox::server
