#include "client/play/figures/wing.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr double spreading_seconds = 0.22;

// The times in which each follows the motion.
constexpr double wing_yaw_seconds = 0.05;
constexpr double wing_pitch_seconds = 0.08;
constexpr double wing_bank_seconds = 0.22;
constexpr double wing_speed_seconds = 0.3;

constexpr double most_bank_degrees = 48;
constexpr double angle_of_attack_degrees = 7;
constexpr double least_steerage_speed = 2;

double share_in(double seconds, double lag_seconds) {
    return 1 - std::exp(-seconds / lag_seconds);
}

} // namespace

void Wing::advance(const Motion& motion, double seconds) {
    if (spread_ == 0) {
        *this = Wing();
        yaw_degrees_ = motion.gaze_yaw_degrees;
    }
    const bool is_open = motion.glider != no_item;
    glider_ = is_open ? motion.glider : glider_;
    spread_ = std::clamp(spread_ + (is_open ? seconds : -seconds) / spreading_seconds, 0.0, 1.0);
    if (spread_ == 0 || seconds <= 0) {
        return;
    }

    const glm::dvec3& velocity = motion.velocity;
    const double level_speed = std::hypot(velocity.x, velocity.z);
    const double yaw = is_open && level_speed > least_steerage_speed ? glm::degrees(std::atan2(velocity.x, -velocity.z))
                                                                     : motion.gaze_yaw_degrees;
    const double turned = std::remainder(yaw - yaw_degrees_, 360) * share_in(seconds, wing_yaw_seconds);
    yaw_degrees_ += turned;
    speed_ = std::lerp(speed_, glm::length(velocity), share_in(seconds, wing_speed_seconds));

    // It banks as a real wing must, so that its lift pulls it round the turn.
    const double bank = glm::degrees(std::atan(level_speed * glm::radians(turned) / seconds / body_gravity));
    bank_degrees_ = std::lerp(bank_degrees_, std::clamp(bank, -most_bank_degrees, most_bank_degrees),
                              share_in(seconds, wing_bank_seconds));
    const double slope = glm::degrees(std::atan2(velocity.y, std::max(level_speed, double{Glider().speed} / 2)));
    pitch_degrees_ = std::lerp(pitch_degrees_, slope + angle_of_attack_degrees, share_in(seconds, wing_pitch_seconds));
}

void Wing::tilt(DrawnEntity& drawn, double pivot_height) const {
    drawn.yaw_degrees += static_cast<float>(std::remainder(yaw_degrees_ - drawn.yaw_degrees, 360) * spread_);
    drawn.pitch_degrees = static_cast<float>(pitch_degrees_ * spread_);
    drawn.roll_degrees = static_cast<float>(-bank_degrees());

    glm::mat4 turn = glm::rotate(glm::mat4(1), -glm::radians(drawn.yaw_degrees), {0, 1, 0});
    turn = glm::rotate(turn, glm::radians(drawn.pitch_degrees), {1, 0, 0});
    turn = glm::rotate(turn, glm::radians(drawn.roll_degrees), {0, 0, 1});
    drawn.feet += (glm::dvec3(0, 1, 0) - glm::dvec3(glm::vec3(turn[1]))) * pivot_height;
}

} // namespace farvox::client
