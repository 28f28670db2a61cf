#include "common/sim/movement/gliding.hpp"

#include "common/sim/collision.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <numbers>

// The motion through the air is a speed, a heading and a climb, which is the sine of the path's slope. The gaze turns
// the last two, and only gravity and drag change the first. Gravity is that of a fall, so folding the wing and opening
// it again gains nothing either. As in movement.cpp, only operations that IEEE 754 fixes appear here.

namespace farvox {
namespace {

constexpr double glide_step_seconds = 1.0 / steps_per_second;

// The wing opens only this far above anything, so that hopping along never opens it.
constexpr double opening_clearance = 2.5;

// A jump that is still held opens it at this speed, just before the fall would hurt.
constexpr double saving_fall_speed = 14;

// Shares of the way that are covered in one step.
constexpr double climb_grip = 0.07;
constexpr double lift_grip = 0.05;

// Below the speed that it holds, the nose drops by this much of the share that is lacking.
constexpr double nose_drop = 0.45;

// With the nose up or the brake on, it holds this share of its speed.
constexpr double landing_share = 0.5;

constexpr double most_induced_drag = 3; // in halves of the least drag
constexpr double most_overspeed = 1.4;  // of the way from `speed` to `top_speed`
constexpr double turn_drag = 0.25;      // in blocks a second squared, at one radian a second
constexpr double brake_drag = 0.9;      // the share of the speed over the landing speed, each second
constexpr double pull_loss = 0.05;      // the share of the speed, for a change of 1 in the climb

// Slower than this over the ground, it has no heading of its own.
constexpr double least_heading_speed = 3;

constexpr double least_lift = 1.0 / 256;

// From -1 to 1, and positive to the right. It is hard over from 30 degrees off.
double rudder_for(const glm::dvec2& heading, const glm::dvec2& course) {
    const double across = heading.x * course.y - heading.y * course.x;
    if (glm::dot(heading, course) < 0) {
        return across < 0 ? -1 : 1;
    }
    return std::clamp(2 * across, -1.0, 1.0);
}

// A level gaze gives the best glide, and one that dips a little to watch the land costs little.
double wanted_climb(const Glider& glider, double pitch_sine, double speed, double braking) {
    const double best = -1.0 / glider.ratio;
    const double asked = best + (pitch_sine < 0 ? (1 + best) * pitch_sine * std::sqrt(-pitch_sine) : pitch_sine);
    const double slowing = std::max(std::clamp(2 * pitch_sine, 0.0, 1.0), braking);
    const double held = glider.speed * (1 - (1 - landing_share) * slowing);
    const double spare = speed / held - 1;
    return std::min(asked, best + (spare < 0 ? spare * nose_drop : spare));
}

// Parasitic drag grows with the square of the speed and induced drag falls with it, so their sum is least at
// `speed`, where it gives the glide `ratio`. A third term makes a dive level off below `top_speed`.
double drag_at(const Glider& glider, double speed) {
    const double parasitic = (speed / glider.speed) * (speed / glider.speed);
    const double induced = parasitic * most_induced_drag > 1 ? 1 / parasitic : most_induced_drag;
    const double over = std::clamp((speed - glider.speed) / (glider.top_speed - glider.speed), 0.0, most_overspeed);
    return body_gravity * ((parasitic + induced) / (2.0 * glider.ratio) + (over * over) * (over * over));
}

bool has_clearance(const Body& body, const BlockSource& world) {
    return sweep(world, Bounds::of_body(body), 1, -opening_clearance) == -opening_clearance;
}

} // namespace

void work_wing(Body& body, const Input& input, bool in_free_air, const BlockSource& world) {
    const bool is_asked = input.jump && (body.jump_released || body.velocity.y < -saving_fall_speed);
    body.gliding = in_free_air && !input.sneak && (body.gliding || (is_asked && has_clearance(body, world)));
    body.jump_released = in_free_air && (body.jump_released || !input.jump);
    body.lift = body.gliding ? body.lift : 0;
}

void glide(Body& body, const Input& input, const Glider& glider, double updraft) {
    const glm::dvec2 over_ground(body.velocity.x, body.velocity.z);
    const double level_speed = glm::length(over_ground);
    const double rise = body.velocity.y - body.lift;
    double speed = std::sqrt(level_speed * level_speed + rise * rise);

    const glm::dvec2 course(sine(input.course()), -cosine(input.course()));
    glm::dvec2 heading = level_speed < least_heading_speed ? course : over_ground / level_speed;
    const double turn = rudder_for(heading, course) * glider.turn * (std::numbers::pi / 180);
    heading += glm::dvec2(-heading.y, heading.x) * (turn * glide_step_seconds);
    heading /= glm::length(heading);

    const double braking = std::clamp(-input.forward / double{Input::full}, 0.0, 1.0);
    const double climb_before = speed > 0 ? rise / speed : 0;
    const double pull = (wanted_climb(glider, sine(input.gaze.pitch), speed, braking) - climb_before) * climb_grip;
    const double climb = std::clamp(climb_before + pull, -1.0, 1.0);

    const double drag = drag_at(glider, speed) + turn_drag * turn * turn +
                        braking * brake_drag * std::max(speed - glider.speed * landing_share, 0.0);
    speed =
        std::max(speed * (1 - pull_loss * std::abs(pull)) - (body_gravity * climb + drag) * glide_step_seconds, 0.0);

    body.lift += (updraft * glider.lift - body.lift) * lift_grip;
    body.lift = updraft == 0 && body.lift < least_lift ? 0 : body.lift;
    heading *= speed * std::sqrt(1 - climb * climb);
    body.velocity = {heading.x, speed * climb + body.lift, heading.y};
}

} // namespace farvox
