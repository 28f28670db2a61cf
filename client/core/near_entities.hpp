// The client's copy of the entities near it, other than players.
#pragma once

#include "client/core/pose_track.hpp"
#include "common/base/result.hpp"
#include "protocol/wire/entity_messages.hpp"

#include <map>

namespace farvox::client {

struct ShownEntity {
    EntityState state;
    double speed = 0; // over the ground, in blocks a second
};

class NearEntities {
public:
    NearEntities(EntityKindsPtr kinds, size_t item_count);

    Result<> apply(const message::Entities& changes);
    void apply(const message::EntityMoves& moves);

    // As the server last told them, by rising id.
    std::vector<EntityState> latest() const;
    std::vector<EntityState> drops() const;

    // As they were at that time of the server's. Reuses the memory of `entities`.
    void read_at(Duration server_time, std::vector<ShownEntity>& entities) const;

private:
    struct Followed {
        EntityState state;
        uint32_t first_tick = 0;
        PoseTrack track;
    };

    EntityKindsPtr kinds_;
    size_t item_count_;
    std::map<EntityId, Followed> followed_;
};

} // namespace farvox::client
