#include "client/bot/navigation/moves.hpp"

#include "common/sim/movement.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace farvox::bot {
namespace {

constexpr int x_axis = 0;
constexpr int y_axis = 1;
constexpr int z_axis = 2;
constexpr glm::dvec3 up{0, 1, 0};
constexpr double sole = 1.0 / box_units;

// What step_body lets a body do, in blocks. The navigation tests walk each of them.
constexpr double stair_height = 9.0 / 16;
constexpr double jump_height = 20.0 / 16;
constexpr double bank_height = 24.0 / 16; // above the bottom of the water's top cell
constexpr double wading_depth = 6.0 / 16;
constexpr double run_up = 10.0 / 16;
constexpr int widest_gap = 2;

constexpr double longest_dive = 32;

constexpr double jump_cost = 1;
constexpr double leap_cost = 3;
constexpr double drop_cost = 0.7; // for each block
constexpr double swim_factor = 2;
constexpr double dive_factor = 6;
constexpr double climb_cost = 2;

struct Heading {
    int axis = x_axis;
    double sign = 1;

    glm::dvec3 unit() const { return axis == x_axis ? glm::dvec3(sign, 0, 0) : glm::dvec3(0, 0, sign); }
};

// Neighbours in the list are at right angles.
constexpr std::array<Heading, 4> headings{{{x_axis, 1}, {z_axis, 1}, {x_axis, -1}, {z_axis, -1}}};

class WithoutDoors final : public BlockSource {
public:
    explicit WithoutDoors(const BlockSource& world) : world_(world), registry_(world.registry()) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> id = world_.block(pos);
        return id && registry_[*id].use == Use::door ? air : id;
    }

    const BlockRegistry& registry() const override { return registry_; }

private:
    const BlockSource& world_;
    const BlockRegistry& registry_;
};

const BlockState& state_or_air(const BlockSource& world, BlockPos pos) {
    return world.registry()[world.block(pos).value_or(air)];
}

bool is_liquid(const BlockSource& world, const glm::dvec3& point) {
    return state_or_air(world, block_at(point)).shape == Shape::liquid;
}

// The box that a body fills on its way between two places.
Bounds bounds_between(const glm::dvec3& from, const glm::dvec3& to) {
    return {Bounds::of_body(glm::min(from, to)).min, Bounds::of_body(glm::max(from, to)).max};
}

bool collides(const BlockState& state, BlockPos pos, const Bounds& bounds) {
    const auto overlaps = [&](const Box& box) { return Bounds::of_box(pos, box).overlaps(bounds); };
    return state.solid && std::ranges::any_of(state.boxes, overlaps);
}

bool is_harmless(const BlockSource& world, const Bounds& bounds) {
    bool harmless = true;
    bounds.for_each_cell([&](BlockPos pos) { harmless = harmless && state_or_air(world, pos).harm == 0; });
    return harmless;
}

// Whether a liquid or a ladder would take hold of a body that flies through.
bool would_catch(const BlockSource& world, const Bounds& bounds) {
    bool catches = false;
    bounds.for_each_cell([&](BlockPos pos) {
        const BlockState& state = state_or_air(world, pos);
        catches = catches || state.shape == Shape::liquid || state.climbable;
    });
    return catches;
}

// Loaded, harmless, and with nothing solid in it.
bool is_clear(const BlockSource& world, const Bounds& bounds) {
    bool clear = true;
    bounds.for_each_cell([&](BlockPos pos) {
        const std::optional<StateId> id = clear ? world.block(pos) : std::nullopt;
        clear = id && world.registry()[*id].harm == 0 && !collides(world.registry()[*id], pos, bounds);
    });
    return clear;
}

// Moves as far as it can, and tells whether that was all the way.
bool slide(const BlockSource& world, glm::dvec3& feet, int axis, double distance) {
    const double allowed = sweep(world, Bounds::of_body(feet), axis, distance);
    feet[axis] += allowed;
    return allowed == distance;
}

// Up by at most `lift`, along, and down again to no lower than it began.
bool pass_over(const BlockSource& world, glm::dvec3& feet, int axis, double distance, double lift) {
    glm::dvec3 moved = feet;
    slide(world, moved, y_axis, lift);
    if (!slide(world, moved, axis, distance)) {
        return false;
    }
    slide(world, moved, y_axis, feet.y - moved.y);
    feet = moved;
    return true;
}

bool stride(const BlockSource& world, glm::dvec3& feet, int axis, double distance, bool may_step) {
    return pass_over(world, feet, axis, distance, 0) ||
           (may_step && pass_over(world, feet, axis, distance, stair_height));
}

// Where a body that is let go at `feet` comes to rest, if it does so unhurt.
std::optional<Waypoint> land(const BlockSource& world, glm::dvec3 feet) {
    for (const double top = feet.y; top - feet.y <= longest_dive;) {
        if (!is_harmless(world, bounds_between(feet - up * sole, feet))) {
            return std::nullopt;
        }
        if (is_liquid(world, feet + up * wading_depth)) {
            return Waypoint{feet, Support::water};
        }

        glm::dvec3 lower = feet;
        slide(world, lower, y_axis, std::ceil(feet.y) - 1 - feet.y);
        const bool stands = lower.y == feet.y;
        if (stands || is_ladder(world, feet)) {
            const bool safe = top - feet.y <= safe_fall_blocks - 1 && world.block(block_at(feet - up * sole));
            return safe ? std::optional(Waypoint{feet, stands ? Support::ground : Support::ladder}) : std::nullopt;
        }
        feet = lower;
    }
    return std::nullopt;
}

// Gathers the moves of a body that is not flying.
class Walker {
public:
    Walker(const BlockSource& world, const Waypoint& from, std::vector<Move>& moves)
        : real_world_(world), world_(world), from_(from), moves_(moves) {}

    void add_all() {
        std::array<bool, headings.size()> level{};
        for (size_t n = 0; n < headings.size(); ++n) {
            level[n] = add_across(headings[n]);
        }
        for (size_t n = 0; n < headings.size(); ++n) {
            if (const size_t next = (n + 1) % headings.size(); level[n] && level[next]) {
                add_diagonal(from_.feet + headings[n].unit() + headings[next].unit());
            }
        }
        if (from_.support == Support::water || is_ladder(world_, from_.feet)) {
            add_vertical(std::floor(from_.feet.y) + 1);
            add_vertical(std::ceil(from_.feet.y) - 1);
        }
    }

private:
    bool is_level(const std::optional<Waypoint>& to) const {
        return to && to->feet.y == from_.feet.y && to->support == from_.support;
    }

    void add(Waypoint to, Gait gait, double cost) {
        to.gait = gait;
        if (to.support == Support::water) {
            cost *= is_under_water(world_, to.feet) ? dive_factor : swim_factor;
        }
        moves_.push_back({to, cost + std::max(from_.feet.y - to.feet.y, 0.0) * drop_cost});
    }

    // Tells whether the next cell is on the same level. Two half strides take the two steps of a stair.
    bool add_across(Heading heading) {
        const bool stands = from_.support == Support::ground;
        glm::dvec3 feet = from_.feet;
        for (int half = 0; half < 2; ++half) {
            if (!stride(world_, feet, heading.axis, heading.sign / 2, stands)) {
                add_jump(heading);
                return false;
            }
        }

        const std::optional<Waypoint> to = land(world_, feet);
        if (to && (to->support != Support::ladder || from_.feet.y - to->feet.y <= 1)) {
            add(*to, Gait::plain, 1);
        }
        if (stands && (!to || to->feet.y < from_.feet.y - jump_height || to->support == Support::water)) {
            add_leaps(heading);
        }
        return is_level(to) && to->support != Support::ladder;
    }

    void add_jump(Heading heading) {
        const bool swims = from_.support == Support::water;
        if (swims && is_under_water(world_, from_.feet)) {
            return;
        }
        const double above_cell = from_.feet.y - std::floor(from_.feet.y);
        const double highest = from_.support == Support::ground ? jump_height : (swims ? bank_height : 1) - above_cell;
        for (const double lift : {std::min(1.0, highest), highest}) {
            glm::dvec3 feet = from_.feet;
            if (pass_over(world_, feet, heading.axis, heading.sign, lift)) {
                const std::optional<Waypoint> to = land(world_, feet);
                if (to && to->feet.y > from_.feet.y && is_harmless(world_, bounds_between(from_.feet, feet))) {
                    add(*to, Gait::jump, 1 + jump_cost);
                }
                return;
            }
        }
    }

    void add_leaps(Heading heading) {
        if (glm::dvec3 edge = from_.feet + heading.unit() * run_up; slide(world_, edge, y_axis, -sole)) {
            return; // the low half of a stair
        }
        for (int gap = 1; gap <= widest_gap; ++gap) {
            const glm::dvec3 far_side = from_.feet + heading.unit() * (gap + 1.0);
            if (!is_clear(real_world_, bounds_between(from_.feet, far_side + up * jump_height))) {
                return;
            }
            const std::optional<Waypoint> to = land(world_, far_side);
            if (to && to->support == Support::ground && to->feet.y >= from_.feet.y - 1) {
                const Bounds arc = bounds_between(from_.feet + up * jump_height, to->feet);
                const Bounds arc_and_gap = bounds_between(from_.feet + up * jump_height, to->feet - up);
                if (!would_catch(world_, arc) && is_harmless(world_, arc_and_gap)) {
                    add(*to, Gait::leap, gap + leap_cost);
                }
                return;
            }
        }
    }

    void add_diagonal(const glm::dvec3& feet) {
        if (is_clear(real_world_, bounds_between(from_.feet, feet))) {
            if (const std::optional<Waypoint> to = land(world_, feet); is_level(to)) {
                add(*to, Gait::plain, std::numbers::sqrt2);
            }
        }
    }

    void add_vertical(double y) {
        glm::dvec3 feet = from_.feet;
        slide(world_, feet, y_axis, y - feet.y);
        if (const std::optional<Waypoint> to = land(world_, feet); to && to->feet.y != from_.feet.y) {
            add(*to, Gait::plain, to->support == Support::water ? 1 : climb_cost);
        }
    }

    const BlockSource& real_world_;
    WithoutDoors world_;
    const Waypoint& from_;
    std::vector<Move>& moves_;
};

} // namespace

void find_moves(const BlockSource& world, const Waypoint& from, std::vector<Move>& moves) {
    moves.clear();
    if (from.support != Support::flight) {
        Walker(world, from, moves).add_all();
        return;
    }
    for (const Face face : all_faces) {
        const glm::dvec3 feet = feet_in(block_at(from.feet).beside(face));
        if (is_clear(WithoutDoors(world), Bounds::of_body(feet))) {
            moves.push_back({{feet, Support::flight}, 1});
        }
    }
}

// A body on an edge has its middle over the void, so each cell under it is tried, and the highest footing wins.
Waypoint first_waypoint(const BlockSource& world, const Body& body) {
    const WithoutDoors open(world);
    const glm::dvec3 middle = feet_in(block_at(body.position));
    if (body.flying) {
        return {is_clear(open, Bounds::of_body(middle)) ? middle : middle + up, Support::flight};
    }

    const double y = body.on_ground ? body.position.y : middle.y;
    const auto shortfall = [&](const Waypoint& start) {
        return std::max(y - start.feet.y, 0.0) + glm::distance(start.feet, body.position);
    };
    std::optional<Waypoint> best;
    Bounds footprint = Bounds::of_body(body.position);
    footprint.max.y = middle.y + 1;
    footprint.for_each_cell([&](BlockPos pos) {
        glm::dvec3 feet{body.position.x, y, body.position.z};
        const glm::dvec3 way = feet_in(pos) - feet;
        if (stride(open, feet, x_axis, way.x, true) && stride(open, feet, z_axis, way.z, true)) {
            const std::optional<Waypoint> start = land(open, feet);
            best = start && (!best || shortfall(*start) < shortfall(*best)) ? start : best;
        }
    });
    return best.value_or(Waypoint{{middle.x, y, middle.z}, body.swimming ? Support::water : Support::ground});
}

bool can_fly_straight(const BlockSource& world, const glm::dvec3& from, const glm::dvec3& to) {
    constexpr double stretch = 0.5;
    const int parts = static_cast<int>(glm::distance(from, to) / stretch) + 1;
    for (int part = 0; part < parts; ++part) {
        const auto point = [&](double n) { return from + (to - from) * (n / parts); };
        if (!is_clear(world, bounds_between(point(part), point(part + 1)))) {
            return false;
        }
    }
    return true;
}

std::optional<BlockPos> door_between(const BlockSource& world, const Waypoint& from, const Waypoint& to) {
    std::optional<BlockPos> door;
    if (glm::distance(from.feet, to.feet) < 2) {
        const Bounds way = bounds_between(from.feet, to.feet);
        way.for_each_cell([&](BlockPos pos) {
            const BlockState& state = state_or_air(world, pos);
            door = !door && state.use == Use::door && collides(state, pos, way) ? pos : door;
        });
    }
    return door;
}

bool is_ladder(const BlockSource& world, const glm::dvec3& feet) {
    return state_or_air(world, block_at(feet)).climbable;
}

bool is_under_water(const BlockSource& world, const glm::dvec3& feet) {
    return is_liquid(world, feet + up * eye_height);
}

} // namespace farvox::bot
