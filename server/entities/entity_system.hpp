// The parts that keep entities, and the order in which a tick calls them.
#pragma once

#include "server/entities/creatures.hpp"
#include "server/entities/drops.hpp"
#include "server/entities/entity_feed.hpp"
#include "server/entities/entity_physics.hpp"

namespace farvox::server {

// All of these outlive the system.
struct EntityParts {
    World& world;
    const EntityReader& stored;
    const ItemBook& items;
    ServerLink& link;
};

class EntitySystem {
public:
    EntitySystem(const EntityParts& parts, EntityKindsPtr kinds, const EntityCensus& stored, uint64_t seed);

    Entities& entities() { return entities_; }
    const Entities& entities() const { return entities_; }
    Drops& drops() { return drops_; }
    EntityColumns& columns() { return columns_; }
    Creatures& creatures() { return creatures_; }

    // After a reload has changed the kinds or the items.
    void follow_content();

    // Keeps what is near `body` awake, and tells the client of it. The body must last until stop_watching().
    void watch(PeerId peer, const Body& body, bool is_bot, uint32_t tick, TimePoint now);
    void stop_watching(PeerId peer);

    // After the players have moved and acted.
    void tick(uint32_t tick, TimePoint now);

    // Tells clients of what has changed since then.
    void tell(uint32_t tick) { feed_.send(tick); }

    // About once a second.
    void tidy(TimePoint now);

    // As EntityColumns::save_moving.
    void save_moving() { columns_.save_moving(presences_.empty()); }

    // Whether ticks are needed although nobody is connected.
    bool is_busy() const { return !entities_.awake().empty() || columns_.has_unsaved(); }

private:
    struct Presence {
        PeerId peer = 0;
        const Body* body = nullptr;
        ColumnKey column;
        TimePoint kept_at;
    };

    void came_to_rest(Entity& entity);

    Entities entities_;
    EntityColumns columns_;
    Drops drops_;
    Creatures creatures_;
    EntityPhysics physics_;
    EntityFeed feed_;
    std::vector<Presence> presences_;
};

} // namespace farvox::server
