// Moves the entities that are awake, other than players, and wakes those whose surroundings change.
#pragma once

#include "common/sim/collision.hpp"
#include "server/entities/entity_columns.hpp"

namespace farvox::server {

class EntityPhysics final : public WorldListener {
public:
    // Told of an entity that has stopped moving. It may remove that one, and no other.
    using RestListener = std::function<void(Entity&)>;

    EntityPhysics(Entities& entities, EntityColumns& columns, World& world, RestListener came_to_rest);

    void tick(TimePoint now);

    void blocks_edited(const BlocksEdited& edit) override;
    void chunk_mended(ChunkKey key) override;

private:
    void disturb(BlockPos low, BlockPos high);
    void advance(Entity& entity, TimePoint now);
    void fall_freely(Entity& entity);
    bool move_creature(Entity& entity, bool has_surroundings, TimePoint now);
    bool load_surroundings(const Body& body, TimePoint now);

    Entities& entities_;
    EntityColumns& columns_;
    World& world_;
    RestListener came_to_rest_;
    size_t turn_ = 0; // the place in the list of the awake above which all have had theirs
    int unburials_left_ = 0;
};

} // namespace farvox::server
