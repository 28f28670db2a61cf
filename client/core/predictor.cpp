#include "client/core/predictor.hpp"
#include "common/sim/movement/push.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

// After a longer stall the server has stepped the body by itself, and the lost time is not made up.
constexpr Duration longest_catch_up = std::chrono::milliseconds(250);

// The share of a correction that is left after each step.
constexpr double error_decay = 0.8;

// A larger correction is a teleport, and is shown at once.
constexpr double largest_eased_error = 8;

} // namespace

Predictor::Predictor(const message::Welcome& welcome, TimePoint now)
    : abilities_(welcome.abilities), body_(welcome.body), confirmed_body_(body_),
      input_{.gaze = welcome.gaze, .fly = welcome.body.flying}, stepped_at_(now - step_duration),
      drawn_before_(body_.position) {}

void Predictor::set_input(const Input& input) {
    jump_waiting_ = jump_waiting_ || input.jump;
    input_ = input;
}

void Predictor::advance(TimePoint now, const BlockSource& world) {
    stepped_at_ = std::max(stepped_at_, now - longest_catch_up);
    for (; stepped_at_ + step_duration <= now; stepped_at_ += step_duration) {
        step(world);
    }
}

void Predictor::step(const BlockSource& world) {
    if (steering_) {
        input_ = steering_(body_, input_);
    }
    Input input = input_;
    input.jump = std::exchange(jump_waiting_, false) || input.jump;
    input.mode_serial = mode_serial_;

    const Body before = body_;
    drawn_before_ = body_.position + error_;
    push_body(body_, push_);
    step_player(body_, input, abilities_, ride_.mount, world);
    if (before.sitting != body_.sitting || before.riding != body_.riding) {
        error_ += before.eye() - body_.eye();
    } else if (before.on_ground && body_.on_ground) {
        error_.y -= body_.position.y - before.position.y;
    }
    error_ *= error_decay;

    unconfirmed_.push_back({input, abilities_, before, std::exchange(push_, glm::dvec3(0))});
    if (unconfirmed_.size() > limits::unconfirmed_steps) {
        unconfirmed_.erase(unconfirmed_.begin());
    }
    ++next_sequence_;
    ++unsent_;
}

void Predictor::reconcile(const message::Snapshot& snapshot, const BlockSource& world) {
    const size_t left = std::min<size_t>(unconfirmed_.size(), next_sequence_ - snapshot.next_input);
    unconfirmed_.erase(unconfirmed_.begin(), unconfirmed_.end() - static_cast<ptrdiff_t>(left));

    if (std::exchange(teleports_, snapshot.teleports) != snapshot.teleports) {
        teleport_inputs_ = confirmed_inputs_;
    }
    confirmed_inputs_ = snapshot.next_input;
    confirmed_body_ = snapshot.body;
    confirmed_body_.shape = confirmed_body_.riding ? ride_.mount.shape : player_shape;
    ++snapshots_;

    if (confirmed_body_ == (unconfirmed_.empty() ? body_ : unconfirmed_.front().before)) {
        return; // it went as predicted
    }

    Body replayed = confirmed_body_;
    for (Step& step : unconfirmed_) {
        step.before = replayed;
        push_body(replayed, step.push);
        step_player(replayed, step.input, step.abilities, ride_.mount, world);
    }

    const bool is_carried = replayed.riding && ride_.mount.is_passenger; // nothing was predicted
    corrections_ += replayed.position == body_.position || is_carried ? 0 : 1;
    error_ += body_.eye() - replayed.eye();
    body_ = replayed;
    if (glm::length(error_) > largest_eased_error) {
        error_ = glm::dvec3(0);
        drawn_before_ = body_.position;
    }
}

void Predictor::take_inputs(message::Inputs& newest) {
    const size_t count = std::min(unconfirmed_.size(), limits::inputs_per_message);
    unsent_ = 0;
    newest.first_sequence = next_sequence_ - static_cast<uint32_t>(count);
    newest.inputs.resize(count);
    std::ranges::transform(unconfirmed_.end() - static_cast<ptrdiff_t>(count), unconfirmed_.end(),
                           newest.inputs.begin(), &Step::input);
}

glm::dvec3 Predictor::smooth_position(TimePoint now) const {
    // A step that is a little late is bridged by going on, rather than by standing still.
    const double share = std::clamp(to_seconds(now - stepped_at_) / to_seconds(step_duration), 0.0, 2.0);
    return drawn_before_ + (body_.position + error_ - drawn_before_) * share;
}

} // namespace farvox::client
