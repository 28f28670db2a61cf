#include "server/entities/entity_physics.hpp"

#include "server/entities/blocks_around.hpp"
#include "server/entities/limits.hpp"
#include "server/entities/overlaps.hpp"
#include "server/entities/prefetch.hpp"
#include "server/entities/steering/neighbours.hpp"

#include <glm/common.hpp>

namespace farvox::server {
namespace {

// A creature that is on the move does these only so often.
constexpr uint32_t ticks_per_upkeep = 16; // asks whether its column is awake, and keeps that in memory
constexpr uint32_t ticks_per_shove = 4;
constexpr uint32_t ticks_per_lone_shove = 8; // where it overlapped nobody the last time

// Each generates a chunk on the tick.
constexpr int unburials_per_tick = 2;

} // namespace

EntityPhysics::EntityPhysics(Entities& entities, EntityColumns& columns, World& world, RestListener came_to_rest)
    : entities_(entities), columns_(columns), world_(world), came_to_rest_(std::move(came_to_rest)) {
    world.add_listener(*this);
}

// The list of the awake is gone through from the top down, so that one who leaves it makes nobody miss a turn. When
// the budget runs out, the next tick goes on from there.
void EntityPhysics::tick(TimePoint now) {
    for (const Layer layer : {Layer::drops, Layer::others}) {
        for (size_t woken = 0; woken < limits::entity_wakes_per_tick; ++woken) {
            Entity* entity = entities_.index(layer).next_disturbed();
            if (entity == nullptr) {
                break;
            }
            entities_.wake(*entity);
        }
    }

    unburials_left_ = unburials_per_tick;
    const Entities::AwakeList& awake = entities_.awake();
    turn_ = turn_ == 0 ? awake.size() : std::min(turn_, awake.size());
    for (size_t moves = 0; turn_ > 0 && moves < limits::entity_moves_per_tick; ++moves) {
        if (turn_ > prefetch_places) {
            prefetch(&awake[turn_ - 1 - prefetch_places]);
            prefetch(awake[turn_ - 1 - prefetch_places / 2].creature.get());
        }
        advance(awake[--turn_], now);
    }
}

void EntityPhysics::advance(Entity& entity, TimePoint now) {
    Body& body = entity.body;
    const bool needs_upkeep =
        !entity.creature || !entity.moving || (entities_.tick() + entity.id) % ticks_per_upkeep == 0;
    if (needs_upkeep && !columns_.is_awake(entity.column(), now)) {
        entities_.put_to_sleep(entity);
        return;
    }
    const bool is_carried = entity.is_in_flight || (entity.creature && entity.creature->rider);
    if (is_carried || (needs_upkeep && !load_surroundings(body, now))) {
        return;
    }

    const Body before = body;
    const Gaze gaze_before = entity.gaze;
    if (!entity.creature) {
        fall_freely(entity);
    } else if (!move_creature(entity, needs_upkeep, now)) {
        return;
    }

    if (entity.creature && entity.creature->steering.needs_attention()) {
        entities_.attend_to(entity);
    }
    const bool is_steered = entity.creature && entity.creature->steering.is_busy();
    if (body.position != before.position || body.velocity != before.velocity || entity.gaze != gaze_before ||
        is_steered) {
        entity.moving = true;
        entities_.moved(entity);
        if (entity.creature && (body.flying != before.flying || body.swimming != before.swimming)) {
            entities_.restate(entity); // a move does not tell that
        }
        return;
    }
    if (body != before) {
        entities_.restate(entity); // just loaded, it has found that it floats or stands
    }
    const bool was_moving = entity.moving;
    entities_.put_to_sleep(entity);
    if (was_moving) {
        came_to_rest_(entity);
    }
}

void EntityPhysics::fall_freely(Entity& entity) {
    if (!push_out_of_blocks(entity.body, world_)) {
        const Abilities& abilities = entities_.kinds()[entity.kind].abilities;
        for (int step = 0; step < steps_per_tick; ++step) {
            step_body(entity.body, {.gaze = entity.gaze, .fly = abilities.may_fly}, abilities, world_);
        }
    }
}

// Tells whether it could, which it cannot while its surroundings load.
bool EntityPhysics::move_creature(Entity& entity, bool has_surroundings, TimePoint now) {
    Creature& creature = *entity.creature;
    const EntityKind& kind = entities_.kinds()[entity.kind];
    const bool is_inert = entity.health == 0 && creature.steering.order().index() == 0 &&
                          !creature.steering.is_busy() && !kind.traits.swims;
    std::optional<Stride> stride = creature.steering.decide(entity, entities_, world_);
    if (stride && entity.health > 0) {
        const uint32_t interval = creature.shove == glm::dvec3(0) ? ticks_per_lone_shove : ticks_per_shove;
        if (entity.body.velocity == glm::dvec3(0) || (entities_.tick() + entity.id) % interval == 0) {
            creature.shove = shove_from_neighbours(entities_, entity);
        }
        stride->velocity += creature.shove;
    }
    if (stride && !is_inert && creature.locomotion.coast(entity.body, *stride, kind, world_)) {
        creature.steering.note_progress(true);
        return true;
    }

    if (!has_surroundings && !load_surroundings(entity.body, now)) {
        return false;
    }
    const BlocksAround blocks(world_, block_at(entity.body.position));
    if (is_inert) {
        fall_freely(entity);
    } else if (ease_out_of_blocks(entity.body, blocks)) {
        creature.steering.note_progress(false);
    } else if (stride) {
        creature.steering.note_progress(creature.locomotion.advance(entity.body, *stride, kind, blocks));
    } else {
        creature.steering.take_route(entity, kind, world_);
    }
    return true;
}

// Whether all that the body can touch in a tick is there. It would take what is not loaded for solid ground.
bool EntityPhysics::load_surroundings(const Body& body, TimePoint now) {
    const glm::dvec3 reach = glm::abs(body.velocity) / double{ticks_per_second} + 1.0;
    const Bounds bounds = Bounds::of_body(body);
    const ChunkKey low = chunk_of(block_at(bounds.min - reach));
    const ChunkKey high = chunk_of(block_at(bounds.max + reach));

    bool loaded = true;
    for (ChunkKey key = low; key.z <= high.z; ++key.z) {
        for (key.x = low.x; key.x <= high.x; ++key.x) {
            for (key.y = low.y; key.y <= high.y; ++key.y) {
                if (!in_world(key)) {
                    continue;
                }
                const ResidentColumn* resident = world_.request(key.column(), ground_priority + 1, now);
                loaded =
                    loaded && resident != nullptr &&
                    (!resident->saved.column.is_buried(key.y) || (unburials_left_-- > 0 && world_.load_now(key, now)));
            }
        }
    }
    return loaded;
}

void EntityPhysics::blocks_edited(const BlocksEdited& edit) {
    const auto cell_of = [&](const CellEdit& change) {
        return edit.changed.chunk.block(LocalPos::from_index(change.cell));
    };
    BlockPos low = cell_of(edit.changed.edits.front());
    BlockPos high = low;
    for (const CellEdit& change : edit.changed.edits) {
        const BlockPos cell = cell_of(change);
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y), std::min(low.z, cell.z)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y), std::max(high.z, cell.z)};
    }
    disturb(low, high);
}

void EntityPhysics::chunk_mended(ChunkKey key) {
    disturb(key.block(), key.block(LocalPos::from_index(chunk_volume - 1)));
}

// Entities are indexed by their feet, so the box grows by as much as a body of each layer can reach from there.
void EntityPhysics::disturb(BlockPos low, BlockPos high) {
    for (const auto& [layer, size] : {std::pair(Layer::drops, 1), {Layer::others, limits::entity_size_blocks}}) {
        const int aside = (size + 1) / 2;
        entities_.index(layer).disturb({low.x - aside, low.y - size, low.z - aside},
                                       {high.x + aside, high.y + 1, high.z + aside});
    }
}

} // namespace farvox::server
