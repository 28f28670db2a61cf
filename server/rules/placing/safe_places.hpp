// Finds where a player can be put without being buried, killed or trapped.
#pragma once

#include "common/sim/body.hpp"
#include "server/world/world.hpp"

#include <unordered_set>

namespace farvox::server {

// Whether the eye or the waist is inside a solid block. A door that was shut on someone is too thin to count.
bool is_buried(const BlockSource& world, const Body& body);

// One search. It loads what it looks at, and remembers it, so do not keep it across an edit.
class SafePlaces final : public BlockSource {
public:
    struct Seeker {
        std::function<bool(BlockPos)> may_dig;
        bool may_fly = false;
        BlockPos spawn; // whoever can get there is as free as the admin meant them to be
        std::function<bool(BlockPos)> may_enter = [](BlockPos /*feet*/) { return true; };
    };

    // Small closed rooms, out of which the seeker would have to dig.
    enum class Rooms : bool { allowed, avoided };

    static constexpr int32_t furthest_blocks = 1024;

    SafePlaces(World& world, TimePoint now, Seeker seeker) : world_(world), now_(now), seeker_(std::move(seeker)) {}

    // The cell for the feet: with room for the body, firm ground, nothing that harms in it or beside it, and a way out.
    // It looks at every cell close by, and then at the surface ever further away, where the top of water will do if
    // there is no land.
    std::optional<BlockPos> nearest(BlockPos wanted, Rooms rooms, int32_t within_blocks = furthest_blocks);

    // Whether a body can be at just that point, which may be on a slab or a carpet, and stay unharmed.
    bool suits_body(const glm::dvec3& feet) const;

    // Whether someone there can neither walk nor dig their way out.
    bool is_walled_in(const glm::dvec3& feet);

    bool has_room(BlockPos feet) const { return !state_at(feet).solid && !state_at(feet.beside(Face::up)).solid; }

    std::optional<StateId> block(BlockPos pos) const override;
    const BlockRegistry& registry() const override { return world_.registry(); }

private:
    bool is_safe(BlockPos feet) const;
    bool has_way_out(BlockPos start, Rooms rooms);
    bool is_way_out(BlockPos pos, Rooms rooms) const;
    bool can_rise_from(BlockPos feet) const;
    std::optional<BlockPos> surface_at(int32_t x, int32_t z) const;

    World& world_;
    TimePoint now_;
    Seeker seeker_;
    std::unordered_set<BlockPos, KeyHash> dead_ends_; // cells that are known to have no way out
};

} // namespace farvox::server
