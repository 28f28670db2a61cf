#include "server/entities/entity_physics.hpp"

#include "server/entities/limits.hpp"

#include <glm/common.hpp>

namespace farvox::server {
namespace {

constexpr int steps_per_tick = steps_per_second / ticks_per_second;

// Each generates a chunk on the tick.
constexpr int unburials_per_tick = 2;

// The top of the solid boxes that a body overlaps, if it does.
std::optional<double> top_of_obstacles(const BlockSource& world, const Bounds& bounds) {
    std::optional<double> top;
    bounds.for_each_cell_that_may_collide([&](BlockPos cell) {
        if (const BlockState& state = world.registry()[world.block(cell).value_or(air)]; state.solid) {
            for (const Box& box : state.collision_boxes()) {
                if (const Bounds obstacle = Bounds::of_box(cell, box); obstacle.overlaps(bounds)) {
                    top = std::max(top.value_or(obstacle.max.y), obstacle.max.y);
                }
            }
        }
    });
    return top;
}

// A body that was built over goes on top of the block, or else to a free cell beside it, or else works its way up a
// block each tick. Tells whether it was inside one.
bool push_out_of_blocks(Body& body, const BlockSource& world) {
    const std::optional<double> top = top_of_obstacles(world, Bounds::of_body(body));
    if (!top) {
        return false;
    }
    const auto is_free = [&](const glm::dvec3& feet) {
        const Bounds bounds = Bounds::of_body(feet, body.shape);
        return in_world(block_at(feet)) && is_loaded(world, bounds) && !top_of_obstacles(world, bounds);
    };
    const BlockPos cell = block_at(body.position);
    const std::array places{glm::dvec3(body.position.x, *top, body.position.z),
                            feet_in(cell.beside(Face::west)),
                            feet_in(cell.beside(Face::east)),
                            feet_in(cell.beside(Face::north)),
                            feet_in(cell.beside(Face::south)),
                            feet_in(cell.beside(Face::down))};
    const auto free = std::ranges::find_if(places, is_free);
    const glm::dvec3 place = free != places.end() ? *free : places.front();
    body.position = in_world(block_at(place)) ? place : body.position;
    body.velocity = glm::dvec3(0);
    return true;
}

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
        advance(awake[--turn_], now);
    }
}

void EntityPhysics::advance(Entity& entity, TimePoint now) {
    Body& body = entity.body;
    if (!columns_.is_awake(entity.column(), now)) {
        entities_.put_to_sleep(entity);
        return;
    }
    if (!load_surroundings(body, now)) {
        return;
    }

    const Body before = body;
    const Gaze gaze_before = entity.gaze;
    if (!push_out_of_blocks(body, world_)) {
        take_steps(entity);
    }

    const bool is_steered = entity.creature && entity.creature->steering.is_busy();
    if (body.position != before.position || body.velocity != before.velocity || entity.gaze != gaze_before ||
        is_steered) {
        entity.moving = true;
        entities_.moved(entity);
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

void EntityPhysics::take_steps(Entity& entity) {
    const Abilities& abilities = entities_.kinds()[entity.kind].abilities;
    for (int step = 0; step < steps_per_tick; ++step) {
        if (entity.creature) {
            entity.creature->steering.step(entity.body, entity.gaze, abilities, world_);
        } else {
            step_body(entity.body, {.gaze = entity.gaze, .fly = abilities.may_fly}, abilities, world_);
        }
    }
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
