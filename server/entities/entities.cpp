#include "server/entities/entities.hpp"

#include "server/entities/prefetch.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

KindId required_kind(const EntityKinds& kinds, std::string_view name) {
    const std::optional<KindId> kind = kinds.find(name);
    FARVOX_ASSERT(kind.has_value());
    return kind.value_or(0);
}

} // namespace

Entities::Entities(EntityKindsPtr kinds, const EntityCensus& stored)
    : kinds_(std::move(kinds)), player_kind_(required_kind(*kinds_, player_kind_name)),
      drop_kind_(required_kind(*kinds_, drop_kind_name)), last_id_(stored.last_id), owned_(stored.owned),
      stored_wild_ids_(stored.wild_ids.begin(), stored.wild_ids.end()) {}

Entity& Entities::spawn(Entity entity) {
    entity.id = take_id();
    Entity& placed = place(std::move(entity));
    if (placed.layer == Layer::players) {
        players_.add(placed);
    } else {
        placed.moving = true;
        wake(placed);
        unsaved_.add(placed);
    }
    return placed;
}

EntityId Entities::wild_id(uint64_t seed) const {
    EntityId id = first_wild_id + mix_bits(seed) % first_wild_id;
    while (stored_wild_ids_.contains(id)) {
        id = first_wild_id + mix_bits(id) % first_wild_id;
    }
    return id;
}

EntityId Entities::unused_wild_id(uint64_t seed) const {
    while (by_id_.contains(wild_id(seed))) {
        seed = mix_bits(seed + 1);
    }
    return wild_id(seed);
}

Entity& Entities::restore(Entity entity) {
    Entity& placed = place(std::move(entity));
    if (placed.creature && !placed.creature->owner.name.empty()) {
        ++owned_[placed.creature->owner.character];
    }
    died_at_.erase(placed.id);
    placed.moving = true;
    wake(placed);
    unsaved_.add(placed);
    return placed;
}

Entity& Entities::spawn_wild(Entity entity) {
    FARVOX_ASSERT(entity.id >= first_wild_id);
    entity.is_wild = true;
    entity.moving = true;
    Entity& placed = place(std::move(entity));
    wake(placed);
    return placed;
}

void Entities::keep(Entity& entity, Owner owner) {
    Creature& creature = *entity.creature;
    note_loss(entity, 0, true);
    if (std::exchange(entity.is_wild, false)) {
        stored_wild_ids_.insert(entity.id);
    }
    creature.herd.reset();
    if (!owner.name.empty()) {
        if (!creature.owner.name.empty()) {
            --owned_[creature.owner.character];
        }
        ++owned_[owner.character];
        creature.owner = std::move(owner);
    }
    changed(entity);
}

size_t Entities::count_owned(const std::string& character) const {
    const auto found = owned_.find(character);
    return found == owned_.end() ? 0 : found->second;
}

void Entities::note_loss(const Entity& entity, uint16_t health, bool by_player) {
    if (entity.creature->herd) {
        herd_losses_.push_back({*entity.creature->herd, health, by_player});
    }
}

void Entities::remove(Entity& entity) {
    if (entity.creature) {
        note_loss(entity, 0, !entity.creature->harmed_by.empty());
        if (!entity.creature->owner.name.empty()) {
            --owned_[entity.creature->owner.character];
        }
    }
    if (entity.has_row) {
        removed_.push_back(entity.id);
    }
    release(entity);
}

void Entities::kill(Entity& entity) {
    died_at_[entity.id] = tick_;
    remove(entity);
}

Entity& Entities::load(Entity entity) {
    entity.has_row = true;
    entity.moving = entity.body.velocity != glm::dvec3(0);
    Entity& placed = place(std::move(entity));
    wake(placed); // the blocks around it may have changed meanwhile
    return placed;
}

void Entities::unload(Entity& entity) {
    FARVOX_ASSERT(entity.has_row != entity.is_wild && entity.unsaved_place == Entity::unlisted &&
                  !entity.moved_unsaved);
    release(entity);
}

void Entities::moved(Entity& entity) {
    entity.moved_unsaved = entity.layer != Layer::players && !entity.is_wild;
    if (!entity.is_hidden) {
        index(entity.layer).update(entity);
    }
}

void Entities::restate(Entity& entity) {
    entity.revision = ++last_revision_;
    if (!entity.is_hidden) {
        index(entity.layer).update(entity);
    }
}

void Entities::set_hidden(Entity& entity, bool is_hidden) {
    FARVOX_ASSERT(entity.layer == Layer::players);
    if (std::exchange(entity.is_hidden, is_hidden) != is_hidden) {
        is_hidden ? index(entity.layer).erase(entity) : index(entity.layer).insert(entity);
    }
}

void Entities::changed(Entity& entity) {
    restate(entity);
    if (entity.is_wild && !entity.creature->harmed_by.empty()) {
        note_loss(entity, entity.health, true);
    } else if (!entity.is_wild && entity.layer != Layer::players) {
        unsaved_.add(entity);
    }
}

void Entities::put_to_sleep(Entity& entity) {
    awake_.remove(entity);
    const bool was_moving = std::exchange(entity.moving, false);
    if (entity.is_wild || (entity.creature && entity.creature->steering.is_ambling())) {
        if (was_moving) {
            restate(entity);
        }
    } else if (was_moving || entity.moved_unsaved) {
        changed(entity);
    }
}

void Entities::end_tick(uint32_t tick) {
    tick_ = tick;
    free_.insert(free_.end(), freed_this_tick_.begin(), freed_this_tick_.end());
    freed_this_tick_.clear();
    std::erase_if(died_at_, [&](const auto& death) { return tick - death.second > ticks_per_second; });
    for (const std::span<Entity* const> may_have_moved : {players_.all(), awake_.all()}) {
        for (size_t place = 0; place < may_have_moved.size(); ++place) {
            if (place + prefetch_places < may_have_moved.size()) {
                prefetch(may_have_moved[place + prefetch_places]->trail.get());
            }
            Entity* entity = may_have_moved[place];
            if (entity->trail) {
                entity->trail->record(tick, entity->body.position);
            }
        }
    }
}

Entity* Entities::find(EntityId id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
}

std::vector<const Entity*> Entities::by_rising_id() const {
    std::vector<const Entity*> all;
    all.reserve(by_id_.size());
    for (const auto& [id, entity] : by_id_) {
        all.push_back(entity);
    }
    std::ranges::sort(all, {}, &Entity::id);
    return all;
}

size_t Entities::creatures_made_by(std::string_view mod) const {
    const auto found = made_by_.find(mod);
    return found == made_by_.end() ? 0 : found->second;
}

void Entities::refit_to_kinds() {
    for (Entity* entity : creatures_.all()) {
        fit_to_kind(*entity);
        entity->creature->steering.stop();
        restate(*entity);
        wake(*entity);
    }
}

void Entities::fit_to_kind(Entity& entity) const {
    const EntityKind& kind = kinds()[entity.kind];
    entity.body.shape = kind.shape;
    if (entity.layer == Layer::others) {
        entity.health = entity.health == 0 ? kind.traits.health : std::min(entity.health, kind.traits.health);
    }
}

Entity& Entities::place(Entity entity) {
    if (free_.empty()) {
        auto& page = *pages_.emplace_back(std::make_unique<std::array<Entity, page_entities>>());
        for (size_t slot = page.size(); slot-- > 0;) {
            free_.push_back(&page[slot]);
        }
    }
    Entity& placed = *free_.back() = std::move(entity);
    free_.pop_back();

    const Layer layer_if_no_player = placed.kind == drop_kind_ ? Layer::drops : Layer::others;
    placed.layer = placed.kind == player_kind_ ? Layer::players : layer_if_no_player;
    fit_to_kind(placed);
    if (placed.layer == Layer::others) {
        if (!placed.creature) {
            placed.creature = std::make_unique<Creature>();
        }
        placed.creature->home = placed.body.position;
        creatures_.add(placed);
        ++made_by_[placed.creature->maker];
    }
    placed.body.position = on_body_grid(placed.body.position);
    if (placed.layer != Layer::drops) {
        placed.trail = std::make_unique<Trail>(placed.body.position);
    }
    placed.revision = ++last_revision_;
    const bool is_new = by_id_.emplace(placed.id, &placed).second;
    FARVOX_ASSERT(is_new);
    index(placed.layer).insert(placed);
    return placed;
}

void Entities::release(Entity& entity) {
    if (!entity.is_hidden) {
        index(entity.layer).erase(entity);
    }
    (entity.layer == Layer::players ? players_ : awake_).remove(entity);
    unsaved_.remove(entity);
    if (entity.creature) {
        creatures_.remove(entity);
        attention_.remove(entity);
        --made_by_[entity.creature->maker];
    }
    by_id_.erase(entity.id);
    entity = {};
    freed_this_tick_.push_back(&entity);
}

} // namespace farvox::server
