#include "common/sim/movement/seats.hpp"

#include "common/sim/collision.hpp"
#include "common/voxel/block_transform.hpp"

namespace farvox {
namespace {

constexpr double sixteenth = 1.0 / box_units;
constexpr int seated_hip_height = 8; // in sixteenths above the feet
constexpr int highest_step = 9;      // in sixteenths, as a carpet or a slab beside the seat

// In sixteenths towards the head. A body is longer than a bed of one cell, and so starts at its far end.
constexpr int on_long_bed = 1;
constexpr int on_short_bed = -7;

std::optional<Face> front_of(const BlockState& seat) {
    const auto* found = std::ranges::find(compass, seat.property("facing"), [](Face side) { return name_of(side); });
    return found == compass.end() ? std::nullopt : std::optional(*found);
}

bool is_clear(const BlockSource& world, const Bounds& bounds) {
    bool is_blocked = !is_loaded(world, bounds);
    bounds.for_each_cell_that_may_collide([&](BlockPos pos) {
        const BlockState& block = world.state_at(pos);
        const auto overlaps = [&](const Box& box) { return Bounds::of_box(pos, box).overlaps(bounds); };
        is_blocked =
            is_blocked || block.harm > 0 || (block.solid && std::ranges::any_of(block.collision_boxes(), overlaps));
    });
    return !is_blocked;
}

// The lowest place in a cell, up to `highest` sixteenths above its floor, that has ground at most a block below.
std::optional<glm::dvec3> place_in(const BlockSource& world, BlockPos cell, int highest, const BodyShape& shape) {
    for (int height = 0; height <= highest; ++height) {
        const glm::dvec3 feet = feet_in(cell) + glm::dvec3(0, height * sixteenth, 0);
        if (const Bounds bounds = Bounds::of_body(feet, shape); is_clear(world, bounds)) {
            constexpr double too_far = -1 - sixteenth;
            return sweep(world, bounds, 1, too_far) != too_far ? std::optional(feet) : std::nullopt;
        }
    }
    return std::nullopt;
}

bool can_move(const BlockSource& world, const Body& body, const glm::dvec3& to, double height, int first_axis) {
    Bounds bounds = Bounds::of_body(body);
    const glm::dvec3 way = to - body.position;
    const std::array<std::pair<int, double>, 4> legs{{{1, height - body.position.y},
                                                      {first_axis, way[first_axis]},
                                                      {2 - first_axis, way[2 - first_axis]},
                                                      {1, to.y - height}}};
    return std::ranges::all_of(legs, [&](const auto& leg) {
        glm::dvec3 moved(0);
        moved[leg.first] = sweep(world, bounds, leg.first, leg.second);
        bounds = bounds.moved(moved);
        return moved[leg.first] == leg.second;
    });
}

} // namespace

std::optional<glm::dvec3> seat_position(const BlockSource& world, BlockPos seat) {
    const BlockState& block = world.state_at(seat);
    if (block.seat == 0 || world.state_at(seat.beside(Face::up)).is_opaque_cube()) {
        return std::nullopt;
    }
    const Face front = front_of(block).value_or(Face::up);
    return feet_in(seat) +
           sixteenth * glm::dvec3(step_of(front, 0), std::max(block.seat - seated_hip_height, 0), step_of(front, 2));
}

std::optional<glm::dvec3> lying_position(const BlockSource& world, BlockPos bed) {
    const BlockState& block = world.state_at(bed);
    int top = 0;
    for (const Box& box : block.boxes) {
        top = std::max<int>(top, box.max[1]);
    }
    if (!block.solid || top == 0 || top >= box_units || world.state_at(bed.beside(Face::up)).is_opaque_cube()) {
        return std::nullopt;
    }
    const bool is_long = block.other_part && step_of(block.other_part->side, 1) == 0;
    const Face head = is_long ? block.other_part->side : Face::north;
    const int along = is_long ? on_long_bed : on_short_bed;
    return feet_in(bed) + sixteenth * glm::dvec3(along * step_of(head, 0), top, along * step_of(head, 2));
}

std::optional<uint16_t> seated_yaw(const glm::dvec3& position) {
    const glm::dvec3 offset = position - feet_in(block_at(position));
    for (const Face side : compass) {
        const auto is_along = [&](int units) {
            return offset.x == units * step_of(side, 0) * sixteenth && offset.z == units * step_of(side, 2) * sixteenth;
        };
        if (is_along(on_long_bed) || is_along(on_short_bed)) {
            return static_cast<uint16_t>(bearing_of(side) * angle_quarter);
        }
    }
    return std::nullopt;
}

std::vector<glm::dvec3> places_around_seat(const BlockSource& world, BlockPos seat, const BodyShape& shape) {
    const Face front = front_of(world.state_at(seat)).value_or(Face::north);
    std::vector<glm::dvec3> places;
    for (const BlockPos cell : {seat.beside(front), seat.beside(turned(front, 1)), seat.beside(turned(front, -1)),
                                seat.beside(opposite(front)), seat}) {
        if (const std::optional<glm::dvec3> place =
                place_in(world, cell, cell == seat ? box_units : highest_step, shape)) {
            places.push_back(*place);
        }
    }
    return places;
}

bool can_get_to_seat(const BlockSource& world, const Body& body, BlockPos seat) {
    return std::ranges::any_of(places_around_seat(world, seat, body.shape), [&](const glm::dvec3& place) {
        const double level = std::max(body.position.y, place.y);
        const auto can_move_at = [&](double height) {
            return can_move(world, body, place, height, 0) || can_move(world, body, place, height, 2);
        };
        return place.y - body.position.y <= 1 && (can_move_at(level) || can_move_at(level + highest_step * sixteenth));
    });
}

void step_seated(Body& body, const Input& input, const BlockSource& world) {
    const BlockPos seat = block_at(body.position);
    if (!world.block(seat)) {
        return;
    }
    const std::optional<glm::dvec3> position = body.lying ? lying_position(world, seat) : seat_position(world, seat);
    if (position && !input.jump && !input.sneak) {
        body.position = *position; // The seat may have been turned.
        return;
    }
    if (!position && is_clear(world, Bounds::of_body(body))) {
        body.sitting = body.on_ground = false;
    } else if (const std::vector<glm::dvec3> places = places_around_seat(world, seat, body.shape); !places.empty()) {
        // Where the seat has gone, its own cell is the nearest place.
        body.position = !position && block_at(places.back()) == seat ? places.back() : places.front();
        body.sitting = false;
    } else {
        body.sitting = position.has_value();
    }
    body.lying = body.lying && body.sitting;
}

} // namespace farvox
