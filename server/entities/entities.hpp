// The entities that are in memory, and what has changed about them since the last commit.
#pragma once

#include "server/entities/spatial_index.hpp"

#include <map>
#include <unordered_set>

namespace farvox::server {

// One of a herd has been wounded, or with no health is dead or kept.
struct HerdLoss {
    HerdPlace place;
    uint16_t health = 0;
    bool by_player = false; // and so it is saved
};

// Entities lie side by side in pages that never move, so a reference holds until its entity is removed or unloaded.
// After that it shows an entity with no id until the tick ends. Whoever changes one says so with moved() or changed().
class Entities {
public:
    using AwakeList = EntityList<&Entity::awake_place>;
    using UnsavedList = EntityList<&Entity::unsaved_place>;
    using CreatureList = EntityList<&Entity::creature_place>;
    using AttentionList = EntityList<&Entity::attention_place>;

    Entities(EntityKindsPtr kinds, const EntityCensus& stored);

    const EntityKinds& kinds() const { return *kinds_; }
    KindId player_kind() const { return player_kind_; }
    KindId drop_kind() const { return drop_kind_; }

    // Gives it a new id and its kind's shape and health. Any but a player starts to move, and is saved with the next
    // commit.
    Entity& spawn(Entity entity);

    // The same of a wild one, which is never saved. It comes with an id, and takes none from the world's count.
    Entity& spawn_wild(Entity entity);

    // The same of one that was removed, and comes back with its id.
    Entity& restore(Entity entity);

    // Both give an id that no stored creature has. The first always gives the same for a seed until that one is kept,
    // and the second gives one that is not in memory either.
    EntityId wild_id(uint64_t seed) const;
    EntityId unused_wild_id(uint64_t seed) const;

    // A wild one is saved from now on. With no name in `owner`, its owner stays who it is.
    void keep(Entity& entity, Owner owner);
    size_t count_owned(const std::string& character) const;

    // For good.
    void remove(Entity& entity);

    // The same, and clients show it die.
    void kill(Entity& entity);
    bool has_just_died(EntityId id) const { return died_at_.contains(id); }

    // One that world.db holds comes into memory and leaves it. A wild one leaves it too, and is then gone.
    Entity& load(Entity entity);
    void unload(Entity& entity);

    // An id for a row that is stored without ever being in memory.
    EntityId take_id() { return ++last_id_; }

    // Its body or gaze has changed. That is saved when it comes to rest, and now and then before.
    void moved(Entity& entity);

    // Anything else has changed, which the next commit saves and clients are told for certain.
    void changed(Entity& entity);

    // Clients are told for certain, and there is nothing to save.
    void restate(Entity& entity);

    // Takes a player out of their layer's index, or puts them back.
    void set_hidden(Entity& entity, bool is_hidden);

    // It takes steps again until it is at rest.
    void wake(Entity& entity) {
        FARVOX_ASSERT(entity.layer != Layer::players);
        awake_.add(entity);
    }
    void put_to_sleep(Entity& entity);

    // Its steering has a report, or needs a route. Whoever sees to that empties the list.
    void attend_to(Entity& entity) { attention_.add(entity); }
    AttentionList& attention() { return attention_; }

    // Notes in their trails where they are, as clients are about to be told.
    void end_tick(uint32_t tick);
    uint32_t tick() const { return tick_; }

    Entity* find(EntityId id) const;
    size_t size() const { return by_id_.size(); }
    std::vector<const Entity*> by_rising_id() const;

    SpatialIndex& index(Layer layer) { return indexes_[static_cast<size_t>(layer)]; }
    const SpatialIndex& index(Layer layer) const { return indexes_[static_cast<size_t>(layer)]; }

    const AwakeList& awake() const { return awake_; }
    const CreatureList& creatures() const { return creatures_; }
    size_t creatures_made_by(std::string_view mod) const;

    // After a reload has changed the kinds.
    void refit_to_kinds();

    // Whoever saves them empties both.
    UnsavedList& unsaved() { return unsaved_; }
    std::vector<EntityId>& removed() { return removed_; }

    // Likewise.
    std::vector<HerdLoss>& herd_losses() { return herd_losses_; }

private:
    static constexpr size_t page_entities = 256;

    Entity& place(Entity entity);
    void fit_to_kind(Entity& entity) const;
    void note_loss(const Entity& entity, uint16_t health, bool by_player);
    void release(Entity& entity);

    EntityKindsPtr kinds_;
    KindId player_kind_;
    KindId drop_kind_;
    EntityId last_id_;
    uint64_t last_revision_ = 0;
    uint32_t tick_ = 0;

    std::vector<std::unique_ptr<std::array<Entity, page_entities>>> pages_;
    std::vector<Entity*> free_;
    std::vector<Entity*> freed_this_tick_;
    std::unordered_map<EntityId, Entity*> by_id_;
    std::array<SpatialIndex, layer_count> indexes_;
    AwakeList players_; // who are always awake, and move by their inputs
    AwakeList awake_;
    UnsavedList unsaved_;
    std::vector<EntityId> removed_; // of those that have a row
    std::vector<HerdLoss> herd_losses_;
    CreatureList creatures_;
    AttentionList attention_;
    std::map<std::string, size_t> owned_; // by character, in memory or not
    std::unordered_set<EntityId> stored_wild_ids_;
    std::map<std::string, size_t, std::less<>> made_by_;
    std::unordered_map<EntityId, uint32_t> died_at_; // the tick, for a second
};

} // namespace farvox::server
