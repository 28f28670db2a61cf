// The creatures that live at the spots of generated places.
#pragma once

#include "server/rules/play_parts.hpp"
#include "server/terrain/places/place.hpp"
#include "server/wildlife/losses.hpp"

#include <set>

namespace farvox::server {

// As with a herd's members, a resident's id follows from the seed, only its losses are stored, and EntityColumns drops
// it with its column. The places around each player are looked at a few times a second, for those who are missing.
class Residents {
public:
    Residents(const PlayParts& play, WildLosses& losses) : play_(play), losses_(losses) {}

    void tick(uint32_t tick, TimePoint now);

private:
    void settle_around(BlockPos feet, TimePoint now);
    void settle(const Place& place, size_t index, TimePoint now);
    std::optional<KindId> kind_of(const Spot& spot);
    bool load_room(const Place& place, const Spot& spot, TimePoint now);

    const PlayParts& play_;
    WildLosses& losses_;
    std::set<std::string> missing_kinds_; // that the log has named
    size_t count_ = 0;                    // of those in memory: counted each second, and raised in between
    int chunks_left_ = 0;                 // to unbury in this tick
};

struct Residence {
    PlacePtr place;
    size_t spot = 0;
};

// Nothing for an entity that is no resident.
std::optional<Residence> residence_of(const World& world, const Entity& entity);

} // namespace farvox::server
