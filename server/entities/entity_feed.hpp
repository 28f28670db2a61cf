// Tells each client of the entities near it, other than players.
#pragma once

#include "protocol/net/server_link.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/entities/entities.hpp"

namespace farvox::server {

// What a client must not miss goes on the world channel: that an entity has come into range, changed, come to rest or
// gone. So its copy is exact once things are still. Movement in between goes on the motion channel, quantised, and
// less often the further away it is.
//
// A client knows a bounded number of entities, the nearest, and gets at most one message of each kind in a tick.
//
// A survey finds which those are. That is dear, so while nothing new has come near and the client has stayed where it
// is, most ticks only skim the entities that it knows.
class EntityFeed {
public:
    EntityFeed(const Entities& entities, ServerLink& link) : entities_(entities), link_(link) {}

    // Tells the client at once what is near `body`, which must last until remove().
    void add(PeerId peer, const Body& body, bool is_bot, uint32_t tick);
    void remove(PeerId peer);

    void send(uint32_t tick);

private:
    static constexpr std::array told_layers{Layer::others, Layer::drops};

    struct Known {
        EntityId id = no_entity;
        const Entity* entity = nullptr; // which has another id once it is gone
        uint64_t revision = 0;
        uint32_t told_at = 0; // the tick
        bool in_range = false;
    };

    // What is in range depends on this alone.
    struct Outlook {
        BlockPos bucket;
        std::array<SpatialIndex::Version, told_layers.size()> versions;

        bool operator==(const Outlook&) const = default;
        bool has_news_since(const Outlook& before) const;
    };

    struct Watcher {
        PeerId peer = 0;
        const Body* body = nullptr;
        bool is_bot = false;
        std::vector<Known> known;    // by rising id
        std::optional<Outlook> told; // by the last survey; nothing while the client is owed something
        uint32_t told_at = 0;
    };

    struct Due {
        uint32_t known = 0; // its place there
        float urgency = 0;  // how many of its intervals have passed
    };

    size_t update(Watcher& watcher, uint32_t tick);
    size_t find_near(const SpatialIndex& index, BlockPos bucket);
    bool skim(Watcher& watcher, uint32_t tick);
    void note_if_due(const Watcher& watcher, const Known& known, uint32_t tick);
    message::Entities& start_changes(uint32_t tick);
    bool tell_changes(Watcher& watcher, uint32_t tick);
    void tell_moves(Watcher& watcher, uint32_t tick);

    const Entities& entities_;
    ServerLink& link_;
    std::vector<Watcher> watchers_;
    size_t turn_ = 0;

    // All of these are filled afresh, and are members only to keep their memory.
    std::vector<std::pair<int32_t, const SpatialIndex::Bucket*>> buckets_; // with their squared distance
    std::vector<const Entity*> near_;
    std::vector<Known*> changed_;
    std::vector<Due> due_;
    ServerMessage changes_ = message::Entities();
    ServerMessage moves_ = message::EntityMoves();
};

} // namespace farvox::server
