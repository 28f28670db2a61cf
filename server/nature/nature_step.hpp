// The changes of one tick, gathered while the world stands still.
#pragma once

#include "server/nature/schedule.hpp"
#include "server/nature/surroundings.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class NatureStep {
public:
    enum class Arrival : uint8_t {
        displaces, // a plant or a torch that is there comes loose
        lands,     // likewise, and it takes the cell from whatever else was about to happen to it
        grows,     // what is there is used up
        withers,   // what is there comes loose, whatever it is
    };

    NatureStep(World& world, const NatureRules& rules, const Generator& terrain, const EventBus& events)
        : generator(terrain), world_(world), rules_(rules), events_(events) {}

    // If that replaces a part of a block of two cells, the other part goes too.
    void put(BlockPos pos, StateId state, const Update& update, Arrival arrival = Arrival::displaces);

    // Whether a block may fall or grow into the cell now.
    bool may_bury(BlockPos pos) const;

    bool may_wither(BlockPos pos) const;

    int cells() const { return cells_; }
    int chunks() const { return static_cast<int>(chunks_.size()); }

    void apply() const;

    const Generator& generator;

private:
    struct Planned {
        StateId state = air;
        Arrival arrival = Arrival::displaces;
        std::shared_ptr<const Cause> cause;
    };

    World& world_;
    const NatureRules& rules_;
    const EventBus& events_;
    std::map<ChunkKey, std::map<int, Planned>> chunks_;
    int cells_ = 0;
};

} // namespace farvox::server
