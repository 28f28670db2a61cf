// The creatures that appear by themselves: herds, the residents of places, and hostile ones.
#pragma once

#include "server/wildlife/herds.hpp"
#include "server/wildlife/hostiles.hpp"
#include "server/wildlife/residents.hpp"

namespace farvox::server {

class Wildlife {
public:
    // `play` and `generator` outlive it.
    Wildlife(const PlayParts& play, const Generator& generator, uint64_t seed, std::span<const StoredLoss> losses,
             const WildLosses::Age& world_age);

    // After a reload has changed the kinds.
    void follow_content();

    void tick(double time_of_day, TimePoint now);

private:
    const PlayParts& play_;
    const Generator& generator_;
    WildLosses losses_;
    Herds herds_;
    Residents residents_{play_, losses_};
    Hostiles hostiles_;
    uint32_t ticks_; // the world's age at the start, and those that it has had, where the game's count skips some
};

} // namespace farvox::server
