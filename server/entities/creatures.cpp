#include "server/entities/creatures.hpp"

#include "common/base/text.hpp"
#include "server/content/mods/mod.hpp"
#include "server/content/mods/mod_names.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace farvox::server {

bool is_in_world(const glm::dvec3& feet) {
    return glm::all(glm::lessThanEqual(glm::abs(feet), glm::dvec3(limits::world_radius_blocks))) &&
           in_world(block_at(on_body_grid(feet)));
}

Result<KindId> resolve_kind(const EntityKinds& kinds, std::string_view mod, std::string_view typed) {
    const auto exists = [&](std::string_view name) { return kinds.find(name).has_value(); };
    if (const std::optional<KindId> kind = kinds.find(resolve_name(mod, typed, exists))) {
        return *kind;
    }
    const std::string shown = escape_controls(typed.substr(0, limits::asset_name_bytes));
    std::vector<std::string_view> bare_names;
    for (const EntityKind& kind : kinds.all()) {
        bare_names.push_back(without_mod(kind.name));
    }
    const std::optional<std::string_view> nearest = nearest_word(without_mod(shown), bare_names);
    if (!nearest) {
        return fail(ErrorCode::not_found, "there is no kind of entity '{}'", shown);
    }
    return fail(ErrorCode::not_found, "there is no kind of entity '{}'; did you mean '{}'?", shown,
                kinds.all()[std::ranges::find(bare_names, *nearest) - bare_names.begin()].name);
}

// The rows on disk count too, or a mod could fill a far column a little at a time.
Result<> Creatures::check_room(ColumnKey column, std::string_view maker, TimePoint now) {
    FARVOX_TRY(columns_.load_rest(column, now));
    size_t count = 0;
    entities_.index(Layer::others)
        .for_each_bucket(first_block_of(column), last_block_of(column), [&](const SpatialIndex::Bucket& bucket) {
            count += std::ranges::count(bucket.members.all(), maker,
                                        [](const Entity* other) -> std::string_view { return other->creature->maker; });
        });
    if (count >= limits::creatures_per_column) {
        return fail(ErrorCode::not_allowed, "{} has {} creatures in that column of chunks, which is the most", maker,
                    limits::creatures_per_column);
    }
    return {};
}

Result<Entity*> Creatures::make(NewCreature creature, TimePoint now) {
    FARVOX_ASSERT(is_in_world(creature.feet));
    FARVOX_ASSERT(creature.kind != entities_.player_kind() && creature.kind != entities_.drop_kind());
    const size_t most = creature.maker == base_mod_name ? limits::base_game_creatures : limits::creatures_per_mod;
    if (entities_.creatures_made_by(creature.maker) >= most) {
        return fail(ErrorCode::not_allowed, "{} has {} creatures loaded, which is the most", creature.maker, most);
    }
    const ColumnKey column = column_of(block_at(on_body_grid(creature.feet)));
    if (!creature.owner.name.empty()) {
        FARVOX_TRY(check_room_for_owned(creature.owner, column, now));
    }
    FARVOX_TRY(check_room(column, creature.maker, now));
    Entity entity{.id = creature.is_wild ? entities_.unused_wild_id(++wild_seed_) : no_entity,
                  .kind = creature.kind,
                  .body = {creature.feet},
                  .gaze = creature.gaze,
                  .cause = std::move(creature.cause),
                  .creature = std::make_unique<Creature>(Creature{std::move(creature.maker)})};
    Entity& made = creature.is_wild ? entities_.spawn_wild(std::move(entity)) : entities_.spawn(std::move(entity));
    if (!creature.owner.name.empty()) {
        entities_.keep(made, std::move(creature.owner));
    }
    return &made;
}

Result<> Creatures::check_room_for_owned(const Owner& owner, ColumnKey column, TimePoint now) {
    if (!owner.name.empty() && entities_.count_owned(owner.character) >= limits::owned_per_player) {
        return fail(ErrorCode::not_allowed, "{} keeps {} creatures, which is the most", owner.name,
                    limits::owned_per_player);
    }
    const ColumnKey first{0, column.x - 1, column.z - 1};
    const ColumnKey last{0, column.x + 1, column.z + 1};
    for (ColumnKey key = first; key.z <= last.z; ++key.z) {
        for (key.x = first.x; key.x <= last.x; ++key.x) {
            FARVOX_TRY(columns_.load_rest(key, now));
        }
    }
    size_t count = 0;
    entities_.index(Layer::others)
        .for_each_bucket(first_block_of(first), last_block_of(last), [&](const SpatialIndex::Bucket& bucket) {
            count += std::ranges::count_if(bucket.members.all(), [](const Entity* other) {
                return !other->creature->owner.name.empty() || (!other->is_wild && other->id >= first_wild_id);
            });
        });
    if (count >= limits::owned_per_area) {
        return fail(ErrorCode::not_allowed, "{} creatures are kept around here, which is the most",
                    limits::owned_per_area);
    }
    return {};
}

Result<> Creatures::keep(Entity& entity, Owner owner, TimePoint now) {
    if (entity.is_wild || (!owner.name.empty() && owner.character != entity.creature->owner.character)) {
        FARVOX_TRY(check_room_for_owned(owner, entity.column(), now));
    }
    entities_.keep(entity, std::move(owner));
    return {};
}

Result<> Creatures::check_room_for_drop(BlockPos cell, TimePoint now) {
    const ColumnKey column = column_of(cell);
    FARVOX_TRY(columns_.load_rest(column, now));
    size_t count = 0;
    entities_.index(Layer::drops)
        .for_each_bucket(first_block_of(column), last_block_of(column),
                         [&](const SpatialIndex::Bucket& bucket) { count += bucket.members.size(); });
    if (count >= limits::made_drops_per_column) {
        return fail(ErrorCode::not_allowed, "{} drops lie in that column of chunks, and no mod may add more", count);
    }
    return {};
}

Result<> Creatures::move(Entity& entity, const glm::dvec3& feet, TimePoint now) {
    FARVOX_ASSERT(is_in_world(feet) && entity.layer != Layer::players);
    const glm::dvec3 place = on_body_grid(feet);
    if (const ColumnKey column = column_of(block_at(place)); column != entity.column()) {
        FARVOX_TRY(entity.creature ? check_room(column, entity.creature->maker, now)
                                   : check_room_for_drop(block_at(place), now));
    }
    entity.body.position = place;
    entity.body.on_ground = false;
    if (entity.trail) {
        *entity.trail = Trail(place);
    }
    if (entity.creature) {
        entity.creature->locomotion.forget_place();
    }
    set_velocity(entity, glm::dvec3(0));
    entities_.changed(entity);
    return {};
}

FoundEntities Creatures::find(const EntityQuery& query) const {
    FARVOX_ASSERT(query.kind != entities_.player_kind());
    const glm::dvec3 middle = (query.box.min + query.box.max) / 2.0;
    const auto distance = [&](const Entity* entity) { return glm::distance(entity->body.position, middle); };
    const auto matches = [&](const Entity* entity) {
        return entity->kind == query.kind.value_or(entity->kind) &&
               glm::clamp(entity->body.position, query.box.min, query.box.max) == entity->body.position &&
               (!query.radius || distance(entity) <= *query.radius);
    };
    FoundEntities found;
    entities_.index(query.kind == entities_.drop_kind() ? Layer::drops : Layer::others)
        .for_each_bucket(block_at(query.box.min), block_at(query.box.max), [&](const SpatialIndex::Bucket& bucket) {
            found.looked_at += bucket.members.size();
            std::ranges::copy_if(bucket.members.all(), std::back_inserter(found.entities), matches);
        });
    std::ranges::sort(found.entities, {},
                      [&](const Entity* entity) { return std::pair(distance(entity), entity->id); });
    return found;
}

void Creatures::set_velocity(Entity& entity, const glm::dvec3& velocity) {
    entity.body.velocity = glm::clamp(velocity, -limits::creature_speed, limits::creature_speed);
    if (entity.creature && velocity != glm::dvec3(0)) {
        entity.creature->locomotion.lose_footing();
    }
    entity.moving = true;
    entities_.moved(entity);
    entities_.wake(entity);
}

void Creatures::give(Entity& entity, Order order) {
    Steering& steering = entity.creature->steering;
    steering.give(std::move(order));
    if (steering.is_under_way() || entity.moved_unsaved) {
        entities_.wake(entity);
    }
    if (steering.unplanned() != nullptr && !entities_.kinds()[entity.kind].traits.swims) {
        paths_.add(entity);
    }
}

Steering& Creatures::steer(Entity& entity) {
    FARVOX_ASSERT(entity.creature != nullptr);
    entities_.wake(entity);
    return entity.creature->steering;
}

void Creatures::play(Entity& entity, std::string_view animation, bool loops) {
    EntityAction& action = entity.creature->action;
    if (action.animation != animation || (!animation.empty() && !(loops && action.loops))) {
        action = {std::string(animation), entities_.tick(), loops};
        entities_.restate(entity);
    }
}

void Creatures::plan_routes(TimePoint now) {
    paths_.tick(now);
}

std::span<const SteeringReport> Creatures::take_reports() {
    reports_.clear();
    for (Entities::AttentionList& waiting = entities_.attention(); !waiting.empty(); waiting.remove(waiting.back())) {
        Entity& entity = waiting.back();
        if (const std::optional<Steering::Report> report = entity.creature->steering.take_report()) {
            reports_.push_back({entity.id, *report});
        }
        if (entity.creature->steering.unplanned() != nullptr) {
            paths_.add(entity);
        }
    }
    return reports_;
}

// A creature's id decides in which tick of five it has its turn. Each round starts somewhere else in the list, so that
// it is not always the same ones who miss theirs when a budget runs out.
std::span<const EntityId> Creatures::take_turns(TimePoint now) {
    const std::span<Entity* const> all = entities_.creatures().all();
    const uint64_t start = mix_bits(++rounds_) % std::max<size_t>(all.size(), 1);
    turns_.clear();
    for (size_t n = 0; n < all.size() && turns_.size() < limits::creature_turns_per_tick; ++n) {
        Entity& entity = *all[(start + n) % all.size()];
        if (entity.id % ticks_per_turn == rounds_ % ticks_per_turn && columns_.is_awake(entity.column(), now)) {
            turns_.push_back(entity.id);
            if (entity.creature->steering.has_rested(entities_.tick())) {
                entities_.wake(entity);
            }
        }
    }
    return turns_;
}

} // namespace farvox::server
