#include "client/core/near_entities.hpp"

#include "common/entity/limits.hpp"

namespace farvox::client {

NearEntities::NearEntities(EntityKindsPtr kinds, size_t item_count)
    : kinds_(std::move(kinds)), item_count_(item_count) {}

Result<> NearEntities::apply(const message::Entities& changes) {
    for (const EntityId id : changes.hidden) {
        followed_.erase(id);
    }
    for (const EntityState& shown : changes.shown) {
        if (shown.kind >= kinds_->all().size() || shown.items.item >= item_count_) {
            return fail("an entity is of an unknown kind, or holds an unknown item");
        }
        Followed& entity = followed_.try_emplace(shown.id, Followed{.first_tick = changes.tick}).first->second;

        // A later move may have overtaken this.
        const bool is_newest = entity.track.add(changes.tick, shown.pose);
        entity.state = {shown.id, shown.kind, entity.track.newest(), shown.moving || !is_newest, shown.items};
    }
    if (followed_.size() > limits::known_entities) {
        return fail("the server listed more than {} entities", limits::known_entities);
    }
    return {};
}

void NearEntities::apply(const message::EntityMoves& moves) {
    for (const EntityMove& move : moves.moves) {
        const auto found = followed_.find(move.id);
        if (found != followed_.end() && moves.tick > found->second.track.newest_tick()) {
            found->second.track.add(moves.tick, move.pose);
            found->second.state.pose = move.pose;
            found->second.state.moving = true;
        }
    }
}

std::vector<EntityState> NearEntities::latest() const {
    std::vector<EntityState> entities;
    entities.reserve(followed_.size());
    for (const auto& [id, entity] : followed_) {
        entities.push_back(entity.state);
    }
    return entities;
}

std::vector<EntityState> NearEntities::drops() const {
    const std::optional<KindId> drop_kind = kinds_->find(drop_kind_name);
    std::vector<EntityState> entities = latest();
    std::erase_if(entities, [&](const EntityState& entity) { return entity.kind != drop_kind; });
    return entities;
}

void NearEntities::read_at(Duration server_time, std::vector<ShownEntity>& entities) const {
    entities.clear();
    for (const auto& [id, entity] : followed_) {
        // Something that is thrown would otherwise hang in the air until its time has come.
        if (server_time >= tick_duration * entity.first_tick) {
            const glm::dvec3 velocity = entity.track.velocity_at(server_time);
            entities.push_back({entity.state, std::hypot(velocity.x, velocity.z)});
            entities.back().state.pose = entity.track.at(server_time);
        }
    }
}

} // namespace farvox::client
