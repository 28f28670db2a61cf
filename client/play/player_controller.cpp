#include "client/play/player_controller.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

constexpr double degrees_per_count = 0.12;
constexpr Duration double_tap = 280ms;

constexpr std::array<uint8_t, 7> fly_speeds{3, 6, 12, 25, 50, 100, 250}; // blocks a second
constexpr int usual_speed_step = 2;

int8_t axis(bool positive, bool negative, float stick) {
    const float wanted = (positive ? 1.0F : 0.0F) - (negative ? 1.0F : 0.0F) + stick;
    return static_cast<int8_t>(std::clamp(wanted, -1.0F, 1.0F) * Input::full);
}

} // namespace

PlayerController::PlayerController(const Start& start)
    : look_(start.look), may_fly_(start.may_fly), flying_(start.flying && start.may_fly),
      speed_step_(usual_speed_step) {}

std::optional<std::string> PlayerController::handle(const InputEvent& event, const ControlSettings& settings,
                                                    TimePoint now) {
    if (event.kind == InputEvent::Kind::look) {
        const glm::dvec2 turn = glm::dvec2(event.amount) * (degrees_per_count * settings.mouse_sensitivity);
        look_.x = glm::mod(look_.x + turn.x, 360.0);
        look_.y = std::clamp(look_.y + (settings.invert_look ? turn.y : -turn.y), -90.0, 90.0);
    } else if (event.is(Action::jump)) {
        const std::optional<TimePoint> last_jump = std::exchange(jumped_at_, now);
        if (may_fly_ && last_jump && now - *last_jump < double_tap) {
            jumped_at_.reset();
            return toggle_flight(settings.keys);
        }
    } else if (event.is(Action::fly)) {
        return toggle_flight(settings.keys);
    } else if (may_fly_ && (event.is(Action::faster) || event.is(Action::slower))) {
        return change_speed(event.is(Action::faster) ? 1 : -1);
    }
    return std::nullopt;
}

Input PlayerController::input(const InputQueue& keys) const {
    return {.forward = axis(keys.held(Action::forward), keys.held(Action::back), -keys.stick().y),
            .right = axis(keys.held(Action::right), keys.held(Action::left), keys.stick().x),
            .gaze = gaze(),
            .fly_speed = fly_speeds[speed_step_],
            .jump = keys.held(Action::jump),
            .sneak = keys.held(Action::sneak),
            .sprint = keys.held(Action::sprint),
            .fly = flying_};
}

std::string PlayerController::toggle_flight(const Bindings& keys) {
    if (!may_fly_) {
        return "This world does not allow flying";
    }
    flying_ = !flying_;
    return flying_
               ? fmt::format("Flying: {} rises, {} sinks, {} is faster and {} slower", keys.label_of(Action::jump),
                             keys.label_of(Action::sneak), keys.label_of(Action::faster), keys.label_of(Action::slower))
               : "Walking";
}

std::string PlayerController::change_speed(int steps) {
    speed_step_ = std::clamp(speed_step_ + steps, 0, static_cast<int>(fly_speeds.size()) - 1);
    return fmt::format("Flight speed: {} blocks a second", fly_speeds[speed_step_]);
}

} // namespace farvox::client
