// Holds players and creatures to the flags of regions, and to the world's border.
#pragma once

#include "server/land/zones.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {

class ZoneRules {
public:
    ZoneRules(const PlayParts& play, EventBus& events, const Zones& zones);
    ZoneRules(const ZoneRules&) = delete;
    ZoneRules& operator=(const ZoneRules&) = delete;

    // Barriers stop whoever walks, rides or glides. This catches the rest: those around whom a region closed, those who
    // joined there, and passengers.
    void tick(TimePoint now);

private:
    void put_back(Player& player, const Verdict& refusal, TimePoint now);

    const PlayParts& play_;
    const Zones& zones_;
    std::map<PlayerId, TimePoint> resting_; // until then they are not moved again, should there be no place for them
};

} // namespace farvox::server
