#include "server/entities/entity_system.hpp"

namespace farvox::server {
namespace {

// For a player who stays in one column. Well within the time for which a column stays awake.
constexpr Duration keep_interval = std::chrono::seconds(1);

} // namespace

EntitySystem::EntitySystem(const EntityParts& parts, EntityKindsPtr kinds, const EntityCensus& stored, uint64_t seed)
    : entities_(std::move(kinds), stored), columns_(entities_, parts.world, parts.stored, parts.items, stored.columns),
      drops_(entities_, columns_, parts.world, parts.items, seed), creatures_(entities_, columns_, parts.world, seed),
      physics_(entities_, columns_, parts.world, [this](Entity& entity) { came_to_rest(entity); }),
      feed_(entities_, parts.link) {}

void EntitySystem::came_to_rest(Entity& entity) {
    if (entity.layer == Layer::drops) {
        drops_.merge(entity);
    }
}

void EntitySystem::follow_content() {
    entities_.refit_to_kinds();
    columns_.look_again();
}

void EntitySystem::watch(PeerId peer, const Body& body, bool is_bot, uint32_t tick, TimePoint now) {
    const BlockPos feet = block_at(body.position);
    presences_.push_back({peer, &body, column_of(feet), now});
    columns_.keep_near(feet, now);
    columns_.load_some(now); // so that a client which has its ground also has what lies on it
    feed_.add(peer, body, is_bot, tick);
}

void EntitySystem::stop_watching(PeerId peer) {
    std::erase_if(presences_, [&](const Presence& presence) { return presence.peer == peer; });
    feed_.remove(peer);
}

void EntitySystem::tick(uint32_t tick, TimePoint now) {
    columns_.renew_budget();
    for (Presence& presence : presences_) {
        const BlockPos feet = block_at(presence.body->position);
        if (column_of(feet) != presence.column || now - presence.kept_at >= keep_interval) {
            presence = {presence.peer, presence.body, column_of(feet), now};
            columns_.keep_near(feet, now);
        }
    }
    columns_.load_some(now);
    creatures_.plan_routes(now);
    physics_.tick(now);
    entities_.end_tick(tick);
    feed_.send(tick);
}

void EntitySystem::tidy(TimePoint now) {
    columns_.tidy(now);
    for (const Layer layer : {Layer::players, Layer::drops, Layer::others}) {
        entities_.index(layer).tidy();
    }
}

} // namespace farvox::server
