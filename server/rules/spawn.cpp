#include "server/rules/spawn.hpp"

namespace farvox::server {

Spawn::Spawn(World& world, const Generator& generator, std::optional<BlockPos> chosen)
    : world_(world), generator_(generator), centre_(chosen), is_chosen_(chosen.has_value()) {}

BlockPos Spawn::centre() {
    if (!centre_) {
        centre_ = generator_.spawn();
    }
    return *centre_;
}

glm::dvec3 Spawn::feet(std::optional<BlockPos> bed, TimePoint now) {
    const bool has_bed = bed && state_at(*bed, now).use == Use::bed;
    if (!has_bed && is_chosen_) {
        return feet_in(centre());
    }

    // Someone may have built there; then the player stands on the roof.
    BlockPos feet = has_bed ? *bed : centre();
    while (feet.y < limits::world_top - 1 &&
           (state_at(feet, now).solid || state_at(feet.beside(Face::up), now).solid)) {
        ++feet.y;
    }
    return feet_in(feet);
}

const BlockState& Spawn::state_at(BlockPos pos, TimePoint now) {
    const bool loaded = in_world(pos) && world_.load_now(chunk_of(pos), now);
    return world_.registry()[loaded ? world_.block(pos).value_or(air) : air];
}

} // namespace farvox::server
