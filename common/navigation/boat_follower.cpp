#include "common/navigation/boat_follower.hpp"

#include "common/navigation/keys.hpp"
#include "common/navigation/path_follower.hpp"

namespace farvox::navigation {
namespace {

constexpr size_t furthest_aim = 14; // waypoints
constexpr double nearest_aim = 2;   // blocks
constexpr int steps_between_looks = 10;
constexpr int steps_until_aground = 5 * steps_per_second;

// The speed that is asked for with one block to go. The oars brake harder than this needs.
constexpr double rowing_approach = 1.1;

// With the bow further off than this, it turns on the spot.
constexpr int widest_turn = angle_turn / 10;

bool has_clear_line(const BlockSource& world, const Body& boat, const glm::dvec3& to) {
    const glm::dvec3 way = flat(to - boat.position);
    const int parts = static_cast<int>(glm::length(way)) + 1;
    for (int part = 1; part <= parts; ++part) {
        const glm::dvec3 keel = boat.position + way * (static_cast<double>(part) / parts);
        if (!world.state_at(block_at(keel)).is_wet() || !is_clear(world, Bounds::of_body(keel, boat.shape))) {
            return false;
        }
    }
    return true;
}

} // namespace

size_t count_afloat(const BlockSource& world, std::span<const Waypoint> waypoints) {
    const auto is_afloat = [&](const Waypoint& at) {
        return at.support == Support::water && at.feet.y == waypoints.front().feet.y &&
               !is_submerged(world, {}, at.feet);
    };
    return static_cast<size_t>(std::ranges::find_if_not(waypoints, is_afloat) - waypoints.begin());
}

std::optional<glm::dvec3> way_of_voyage(const BlockSource& world, const Body& body, std::span<const Waypoint> ahead,
                                        size_t length) {
    const glm::dvec3 feet = feet_in(block_at(body.position));
    const glm::dvec3 around{1.5, 0, 1.5};
    if (!body.swimming || ahead.size() < length || count_afloat(world, ahead.first(length)) < length ||
        feet.y != ahead.front().feet.y || !is_clear(world, {feet - around, feet + around + up * 3.0})) {
        return std::nullopt;
    }
    return ahead[length - 1].feet - feet;
}

void BoatFollower::extend(std::span<const Waypoint> onward) {
    waypoints_.insert(waypoints_.end(), onward.begin() + 1, onward.end());
}

void BoatFollower::look_ahead(const BlockSource& world, const Body& body) {
    const auto distance_to = [&](const Waypoint& at) { return glm::length(flat(at.feet - body.position)); };
    const auto in_view = [&] {
        const std::span<const Waypoint> near = ahead().first(std::min(ahead().size(), furthest_aim));
        return near.first(count_afloat(world, near));
    };
    const std::span<const Waypoint> before = in_view();
    if (const auto nearest = std::ranges::min_element(before, {}, distance_to); nearest != before.begin()) {
        next_ += static_cast<size_t>(nearest - before.begin());
        steps_ = 0;
    }

    aim_.reset();
    const std::span<const Waypoint> water = steps_ < steps_until_aground ? in_view() : std::span<const Waypoint>();
    for (auto to = water.rbegin(); to != water.rend() && !aim_; ++to) {
        if (distance_to(*to) > nearest_aim && has_clear_line(world, body, to->feet)) {
            aim_ = to->feet;
        }
    }
}

Input BoatFollower::steer(const BlockSource& world, const Body& body, const Input& last) {
    if (steps_ % steps_between_looks == 0) {
        look_ahead(world, body);
    }
    ++steps_;

    const double speed = body.velocity.x * sine(body.heading) - body.velocity.z * cosine(body.heading);
    if (!aim_) {
        has_stopped_ = has_stopped_ || glm::length(flat(body.velocity)) < resting_speed;
        return {.forward = static_cast<int8_t>(speed > resting_speed / 2 ? -Input::full : 0), .gaze = last.gaze};
    }
    const glm::dvec3 way = flat(*aim_ - body.position);
    const Gaze gaze = gaze_along(way);
    const bool is_on_course = std::abs(static_cast<int16_t>(gaze.yaw - body.heading)) < widest_turn;
    const double wanted = is_on_course ? glm::length(way) * rowing_approach : 0;
    return {.forward = static_cast<int8_t>(speed > wanted ? -Input::full : Input::full), .gaze = gaze, .sprint = true};
}

} // namespace farvox::navigation
