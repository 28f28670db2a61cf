#include "common/navigation/glides.hpp"

#include "common/navigation/ground.hpp"
#include "common/navigation/keys.hpp"
#include "common/navigation/path_follower.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace farvox::navigation {
namespace {

constexpr int steps_for_take_off = steps_per_second;
constexpr int steps_for_any_flight = 60 * steps_per_second;

// The gaze's slope, for each part by which the way down is steeper than the best glide. That sinks a little too slowly,
// so the flight stays high over what lies between. With the brake on, the steepest is still slow enough to land from.
constexpr double dive_gain = 1.7;
constexpr double steepest_dive = 0.5;

// In blocks.
constexpr int32_t lowest_cliff = 6;
constexpr double highest_cliff = 256;
constexpr double least_descent = 3;
constexpr double widest_miss = 16;
constexpr double highest_miss = 2;
constexpr std::array<double, 7> flight_lengths{192, 128, 96, 56, 40, 24, 12};
constexpr double longest_flight_aside = 40;

constexpr double take_off_cost = 10;
constexpr double flight_cost = 0.45; // for each block, across and down

bool is_drop(const BlockSource& world, BlockPos cell) {
    for (int32_t y = cell.y - lowest_cliff; y <= cell.y + 1; ++y) {
        if (world.state_at({cell.x, y, cell.z}).solid) {
            return false;
        }
    }
    return true;
}

std::optional<Move> glide_by(const BlockSource& world, const Agent& agent, const Waypoint& from,
                             const glm::dvec3& way) {
    Agent unhurt = agent;
    unhurt.longest_drop = highest_cliff;
    const glm::dvec3 above = agent.centred(from.feet + way);
    std::optional<Waypoint> to = is_clear(world, agent.bounds_at(above)) ? land(world, unhurt, above) : std::nullopt;
    if (!to || to->support == Support::ladder || from.feet.y - to->feet.y < least_descent || is_on_tree(world, *to) ||
        !can_glide(world, agent, {.position = from.feet, .on_ground = true, .shape = agent.shape}, to->feet)) {
        return std::nullopt;
    }
    to->gait = Gait::glide;
    return Move{*to, take_off_cost + (glm::length(way) + from.feet.y - to->feet.y) * flight_cost};
}

std::optional<Move> longest_glide(const BlockSource& world, const Agent& agent, const Waypoint& from,
                                  const glm::dvec3& way) {
    const double whole = glm::length(way);
    std::optional<Move> move = whole <= flight_lengths.front() ? glide_by(world, agent, from, way) : std::nullopt;
    for (const double length : flight_lengths) {
        move = !move && length < whole ? glide_by(world, agent, from, way * (length / whole)) : move;
    }
    return move;
}

} // namespace

Input GlideFollower::steer(const BlockSource& world, const Body& body, const Input& last) {
    has_flown_ = has_flown_ || body.gliding;
    ++steps_;
    if (!body.gliding && (has_flown_ || steps_ > steps_for_take_off) && (body.on_ground || body.swimming)) {
        is_over_ = glm::length(flat(body.velocity)) < resting_speed;
        return hold_still(world, agent_, body, {.gaze = {last.gaze.yaw, 0}});
    }
    const glm::dvec3 way = flat(aim_ - body.position);
    if (!body.gliding) {
        return {.forward = Input::full,
                .gaze = gaze_along(way),
                .jump = body.on_ground ? is_at_brink(world, agent_, body) : body.jump_released,
                .sprint = true};
    }
    const Glider glider = agent_.abilities.glider.value_or(Glider());
    const double distance = std::max(glm::length(way), 1.0);
    const double excess = (body.position.y - aim_.y) / distance - 1.0 / glider.ratio;
    const double dive = std::clamp(excess * dive_gain, 0.0, steepest_dive);
    const bool brakes = dive > 0 && glm::length(body.velocity) > glider.speed;
    return {.forward = static_cast<int8_t>(brakes ? -Input::full : 0),
            .gaze = gaze_along(way - up * (dive * distance))};
}

bool can_glide(const BlockSource& world, const Agent& agent, Body body, const glm::dvec3& aim) {
    GlideFollower follower(agent, aim);
    Input input;
    for (int steps = 0; !follower.is_over(); ++steps) {
        const Body before = body;
        input = follower.steer(world, body, input);
        step_body(body, input, agent.abilities, world);
        const bool is_at_the_unknown = body.gliding && body.position == before.position;
        if (is_at_the_unknown || is_hurt(world, before, body) || body.position.y < aim.y - highest_miss ||
            steps > steps_for_any_flight) {
            return false;
        }
    }
    return follower.has_flown() && body.position.y <= aim.y + highest_miss &&
           glm::length(flat(aim - body.position)) <= widest_miss &&
           !is_on_tree(world, first_waypoint(world, agent, body));
}

bool is_cliff_edge(const BlockSource& world, const Waypoint& at) {
    return at.support == Support::ground &&
           std::ranges::any_of(sides, [&](Face side) { return is_drop(world, block_at(at.feet).beside(side)); });
}

void find_glides(const BlockSource& world, const Agent& agent, const Waypoint& from, const Goal& goal,
                 std::vector<Move>& moves) {
    moves.clear();
    const auto add = [&](const glm::dvec3& way) {
        if (const std::optional<Move> move = longest_glide(world, agent, from, way)) {
            moves.push_back(*move);
        }
    };
    add(flat(goal.way_from(from.feet)));
    for (const Face side : sides) {
        if (is_drop(world, block_at(from.feet).beside(side))) {
            add(corner_of(BlockPos().beside(side)) * longest_flight_aside);
        }
    }
}

} // namespace farvox::navigation
