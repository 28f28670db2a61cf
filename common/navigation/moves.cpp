#include "common/navigation/moves.hpp"

#include "common/navigation/doors.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace farvox::navigation {
namespace {

// The ground must go on this far from a waypoint for a leap to start from it.
constexpr double run_up = 10.0 / 16;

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

// Whether a liquid or a ladder would take hold of a body that flies through.
bool would_catch(const BlockSource& world, const Bounds& bounds) {
    bool catches = false;
    bounds.for_each_cell([&](BlockPos pos) {
        const BlockState& state = world.state_at(pos);
        catches = catches || state.is_wet() || state.climbable;
    });
    return catches;
}

// Up by at most `lift`, along, and down again to no lower than it began.
bool pass_over(const BlockSource& world, const Agent& agent, glm::dvec3& feet, int axis, double distance, double lift) {
    glm::dvec3 moved = feet;
    slide(world, agent, moved, y_axis, lift);
    if (!slide(world, agent, moved, axis, distance)) {
        return false;
    }
    slide(world, agent, moved, y_axis, feet.y - moved.y);
    feet = moved;
    return true;
}

bool stride(const BlockSource& world, const Agent& agent, glm::dvec3& feet, int axis, double distance, bool may_step) {
    return pass_over(world, agent, feet, axis, distance, 0) ||
           (may_step && pass_over(world, agent, feet, axis, distance, agent.abilities.step_height));
}

// Gathers the moves of a body that is not flying.
class Walker {
public:
    Walker(const BlockSource& world, const Agent& agent, const Waypoint& from, std::vector<Move>& moves)
        : real_world_(world), world_(world, agent), agent_(agent), from_(from), moves_(moves) {}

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
        if (from_.support == Support::water || is_on_ladder(world_, agent_, from_.feet)) {
            add_vertical(std::floor(from_.feet.y) + 1);
            add_vertical(std::ceil(from_.feet.y) - 1);
        }
    }

private:
    bool is_level(const std::optional<Waypoint>& to) const {
        return to && to->feet.y == from_.feet.y && to->support == from_.support;
    }

    void add(Waypoint to, Gait gait, double cost) {
        if (is_on_fence(world_, to.feet) && !is_on_fence(world_, from_.feet)) {
            return;
        }
        to.gait = gait;
        if (to.support == Support::water) {
            if (!agent_.swims && from_.support != Support::water) {
                return;
            }
            cost *= is_submerged(world_, agent_, to.feet) ? dive_factor : swim_factor;
        }
        moves_.push_back({to, cost + std::max(from_.feet.y - to.feet.y, 0.0) * drop_cost});
    }

    // Tells whether the next cell is on the same level. Two half strides take the two steps of a stair.
    bool add_across(Heading heading) {
        const bool stands = from_.support == Support::ground;
        glm::dvec3 feet = from_.feet;
        for (int half = 0; half < 2; ++half) {
            if (!stride(world_, agent_, feet, heading.axis, heading.sign / 2, stands)) {
                add_jump(heading);
                return false;
            }
        }

        const std::optional<Waypoint> to = land(world_, agent_, feet);
        if (to && (to->support != Support::ladder || from_.feet.y - to->feet.y <= 1)) {
            add(*to, Gait::plain, 1);
        }
        if (stands && (!to || to->feet.y < from_.feet.y - agent_.jump_height() || to->support == Support::water)) {
            add_leaps(heading);
        }
        return is_level(to) && to->support != Support::ladder;
    }

    double highest_jump() const {
        if (from_.support == Support::ground) {
            return agent_.jump_height();
        }
        if (from_.support == Support::water && !is_surely_afloat(world_, agent_, from_.feet)) {
            return std::min(agent_.jump_height(), 1.0);
        }
        const double above_cell = from_.feet.y - std::floor(from_.feet.y);
        return (from_.support == Support::water ? agent_.bank_height() : 1) - above_cell;
    }

    // A low jump is tried first, since a high one may meet a lintel.
    void add_jump(Heading heading) {
        const double highest = highest_jump();
        if (highest <= 0 || (from_.support == Support::water && is_submerged(world_, agent_, from_.feet))) {
            return;
        }
        for (double lift = 1; lift < highest + 1; ++lift) {
            glm::dvec3 feet = from_.feet;
            if (pass_over(world_, agent_, feet, heading.axis, heading.sign, std::min(lift, highest))) {
                const std::optional<Waypoint> to = land(world_, agent_, feet);
                if (to && to->feet.y > from_.feet.y && is_harmless(world_, agent_.bounds_between(from_.feet, feet))) {
                    add(*to, Gait::jump, 1 + jump_cost);
                }
                return;
            }
        }
    }

    void add_leaps(Heading heading) {
        if (glm::dvec3 edge = from_.feet + heading.unit() * run_up; slide(world_, agent_, edge, y_axis, -sole)) {
            return; // the low half of a stair
        }
        const glm::dvec3 rise = up * agent_.jump_height();
        for (int gap = 1; gap <= agent_.widest_gap(); ++gap) {
            const glm::dvec3 far_side = from_.feet + heading.unit() * (gap + 1.0);
            if (!is_clear(real_world_, agent_.bounds_between(from_.feet, far_side + rise))) {
                return;
            }
            const std::optional<Waypoint> to = land(world_, agent_, far_side);
            if (to && to->support == Support::ground && to->feet.y >= from_.feet.y - 1) {
                const Bounds arc = agent_.bounds_between(from_.feet + rise, to->feet);
                const Bounds arc_and_gap = agent_.bounds_between(from_.feet + rise, to->feet - up);
                if (!would_catch(world_, arc) && is_harmless(world_, arc_and_gap)) {
                    add(*to, Gait::leap, gap + leap_cost);
                }
                return;
            }
        }
    }

    void add_diagonal(const glm::dvec3& feet) {
        if (is_clear(real_world_, agent_.bounds_between(from_.feet, feet))) {
            if (const std::optional<Waypoint> to = land(world_, agent_, feet); is_level(to)) {
                add(*to, Gait::plain, std::numbers::sqrt2);
            }
        }
    }

    void add_vertical(double y) {
        glm::dvec3 feet = from_.feet;
        slide(world_, agent_, feet, y_axis, y - feet.y);
        if (const std::optional<Waypoint> to = land(world_, agent_, feet); to && to->feet.y != from_.feet.y) {
            add(*to, Gait::plain, to->support == Support::water ? 1 : climb_cost);
        }
    }

    const BlockSource& real_world_;
    WithoutDoors world_;
    const Agent& agent_;
    const Waypoint& from_;
    std::vector<Move>& moves_;
};

} // namespace

void find_moves(const BlockSource& world, const Agent& agent, const Waypoint& from, std::vector<Move>& moves) {
    moves.clear();
    if (from.support != Support::flight) {
        Walker(world, agent, from, moves).add_all();
        return;
    }
    for (const Face face : all_faces) {
        const glm::dvec3 feet = from.feet + corner_of(BlockPos().beside(face));
        if (is_clear(WithoutDoors(world, agent), agent.bounds_at(feet))) {
            moves.push_back({{feet, Support::flight}, 1});
        }
    }
}

// A body on an edge has its middle over the void, so each waypoint under it is tried, and the highest footing wins.
Waypoint first_waypoint(const BlockSource& world, const Agent& agent, const Body& body) {
    const WithoutDoors open(world, agent);
    glm::dvec3 middle = agent.centred(body.position);
    middle.y = body.on_ground && !body.flying ? middle.y : std::floor(middle.y);
    if (body.flying) {
        return {is_clear(open, agent.bounds_at(middle)) ? middle : middle + up, Support::flight};
    }
    if (agent.width_cells() > 1) {
        // It can swim by its middle with its side over a slab, which keeps it from the bottom of its cell.
        middle.y = body.position.y + sweep(open, agent.bounds_at(body.position), y_axis, middle.y - body.position.y);
    }

    const auto shortfall = [&](const Waypoint& start) {
        return std::max(middle.y - start.feet.y, 0.0) + glm::distance(start.feet, body.position);
    };
    std::optional<Waypoint> best;
    Bounds{{-1, 0, -1}, {2, 1, 2}}.for_each_cell([&](BlockPos offset) {
        glm::dvec3 feet{body.position.x, middle.y, body.position.z};
        const glm::dvec3 way = middle + corner_of(offset) - feet;
        const bool is_under_it = std::max(std::abs(way.x), std::abs(way.z)) < agent.shape.half_width + 0.5;
        if (is_under_it && stride(open, agent, feet, x_axis, way.x, true) &&
            stride(open, agent, feet, z_axis, way.z, true)) {
            const std::optional<Waypoint> start = land(open, agent, feet);
            best = start && (!best || shortfall(*start) < shortfall(*best)) ? start : best;
        }
    });
    return best.value_or(Waypoint{middle, body.swimming ? Support::water : Support::ground});
}

bool can_fly_straight(const BlockSource& world, const Agent& agent, const glm::dvec3& from, const glm::dvec3& to) {
    constexpr double stretch = 0.5;
    const int parts = static_cast<int>(glm::distance(from, to) / stretch) + 1;
    for (int part = 0; part < parts; ++part) {
        const auto point = [&](double n) { return from + (to - from) * (n / parts); };
        if (!is_clear(world, agent.bounds_between(point(part), point(part + 1)))) {
            return false;
        }
    }
    return true;
}

std::optional<BlockPos> door_between(const BlockSource& world, const Agent& agent, const Waypoint& from,
                                     const Waypoint& to) {
    std::optional<BlockPos> door;
    if (agent.opens_doors && glm::distance(from.feet, to.feet) < 2) {
        const Bounds way = agent.bounds_between(from.feet, to.feet);
        const WithoutDoors open(world, agent);
        way.for_each_cell_that_may_collide([&](BlockPos pos) {
            const bool is_door = open.block(pos) != world.block(pos);
            door = !door && is_door && collides(world.state_at(pos), pos, way) ? pos : door;
        });
    }
    return door;
}

} // namespace farvox::navigation
