#include "common/sim/movement/rowing.hpp"

#include <algorithm>

namespace farvox {
namespace {

// Shares of the way to the wanted speed that are covered in one step.
constexpr double oar_grip = 0.025;
constexpr double coasting_grip = 0.015;
constexpr double keel_grip = 0.06;
constexpr double beached_grip = 0.15;

constexpr double astern_share = 0.4;

// The bow covers one part in so many of the way to its course in a step.
constexpr int steps_to_come_round = 10;

// Slower than this, a boat that nobody rows stops.
constexpr double least_way = 1.0 / 16;

} // namespace

void row(Body& body, const Input& input, const Hull& hull, double walk_speed, bool is_afloat) {
    if (input.forward != 0 || input.right != 0) {
        const int most = static_cast<int>(double{hull.turn} * angle_turn / (360 * steps_per_second));
        const int off_course = static_cast<int16_t>(input.course() - body.heading);
        body.heading = static_cast<uint16_t>(body.heading + std::clamp(off_course / steps_to_come_round, -most, most));
    }
    const double sin_yaw = sine(body.heading);
    const double cos_yaw = cosine(body.heading);
    double ahead = body.velocity.x * sin_yaw - body.velocity.z * cos_yaw;
    double abeam = body.velocity.x * cos_yaw + body.velocity.z * sin_yaw;

    const double rowed_speed = input.sprint ? hull.sprint_speed : hull.speed;
    const double effort = std::max(input.forward / double{Input::full}, -astern_share);
    const double afloat_grip = input.forward != 0 ? oar_grip : coasting_grip;
    const bool is_beached = !is_afloat && body.on_ground;
    ahead += (effort * (is_afloat ? rowed_speed : walk_speed) - ahead) * (is_beached ? beached_grip : afloat_grip);
    abeam -= abeam * (is_beached ? beached_grip : keel_grip);
    if (input.forward == 0 && std::abs(ahead) + std::abs(abeam) < least_way) {
        ahead = abeam = 0;
    }
    body.velocity.x = ahead * sin_yaw + abeam * cos_yaw;
    body.velocity.z = abeam * sin_yaw - ahead * cos_yaw;
}

} // namespace farvox
