#include "server/toolbox/bystanders.hpp"

#include "common/sim/blocks/edit_rules.hpp"
#include "server/toolbox/limits.hpp"

#include <unordered_set>

namespace farvox::server {
namespace {

constexpr int32_t room_reach = 16; // a room that goes on further than this from its player counts as open

// The places that a body two cells high can reach from `feet` by flying, with doors open. Nothing if they go on and on.
// It goes depth first and upwards first, so that under the open sky it ends after a few cells.
std::optional<size_t> room_around(const BlockSource& world, BlockPos feet, const PlannedBlock& planned) {
    const auto is_free = [&](BlockPos pos) {
        const BlockState& block = world.registry()[planned(pos, world.block(pos).value_or(air))];
        return in_world(pos) && (!block.solid || block.toggled != air || pos == feet);
    };
    const Cuboid near = Cuboid{feet, feet}.grown(room_reach);
    std::unordered_set<BlockPos, KeyHash> reached{feet};
    for (std::vector<BlockPos> open{feet}; !open.empty();) {
        const BlockPos pos = open.back();
        open.pop_back();
        if (!near.contains(pos) || reached.size() > limits::trapping_room_blocks) {
            return std::nullopt;
        }
        for (const Face face : {Face::down, Face::west, Face::east, Face::north, Face::south, Face::up}) {
            const BlockPos next = pos.beside(face);
            if (!reached.contains(next) && is_free(next) && is_free(next.beside(Face::up))) {
                reached.insert(next);
                open.push_back(next);
            }
        }
    }
    return reached.size();
}

bool is_buried_by(const BlockSource& world, const Body& body, const PlannedBlock& planned) {
    static const BlockState whole_cell{.boxes = {Box{}}};
    const BlockPos feet = block_at(body.position);
    for (int32_t y = -1; y <= 2; ++y) {
        for (int32_t z = -1; z <= 1; ++z) {
            for (int32_t x = -1; x <= 1; ++x) {
                const BlockPos pos = moved_by(feet, x, y, z);
                const StateId present = world.block(pos).value_or(air);
                const StateId state = planned(pos, present);
                const BlockState& block = world.registry()[state];
                const bool engulfs = block.harm > 0 || block.shape == Shape::liquid;
                if (state != present && would_trap(engulfs ? whole_cell : block, pos, body.position)) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace

Peril peril_for(const BlockSource& world, const Body& body, const Cuboid& box, const PlannedBlock& planned) {
    const BlockPos feet = block_at(body.position);
    if (!box.grown(room_reach + 1).contains(feet)) {
        return Peril::none;
    }
    if (is_buried_by(world, body, planned)) {
        return Peril::buried;
    }
    const std::optional<size_t> after = room_around(world, feet, planned);
    if (!after) {
        return Peril::none;
    }
    const std::optional<size_t> before =
        room_around(world, feet, [](BlockPos /*pos*/, StateId present) { return present; });
    return !before || *after < *before ? Peril::shut_in : Peril::none;
}

} // namespace farvox::server
