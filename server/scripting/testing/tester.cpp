#include "server/scripting/testing/tester.hpp"

#include "common/base/text.hpp"
#include "common/navigation/path_follower.hpp"
#include "common/sim/exact_math.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace farvox::server {
namespace {

constexpr ViewSettings testers_view{.distance = 32, .detail = 64, .depth = 32};
constexpr double near_enough = 0.3;
constexpr int ticks_before_a_jump = 4;

template <typename Shown>
void apply_changes(std::map<uint32_t, Shown>& board, const message::BoardChanges<Shown>* changes) {
    if (changes == nullptr) {
        return;
    }
    for (const uint32_t key : changes->hidden) {
        board.erase(key);
    }
    for (const Shown& shown : changes->shown) {
        board[shown.key] = shown;
    }
}

} // namespace

Tester::Tester(std::unique_ptr<Transport> transport, std::string name)
    : link_(std::move(transport), identity_of(name), std::nullopt), name_(std::move(name)) {}

Identity Tester::identity_of(std::string_view name) {
    return Identity(hash_asset(bytes_of(fold_case(name))));
}

void Tester::service(TimePoint now) {
    while (const std::optional<LinkEvent> event = link_.poll(now)) {
        if (event->kind == LinkEvent::Kind::connected) {
            send(message::Join{.name = name_, .view = testers_view, .shows_forms = true});
        } else if (event->kind == LinkEvent::Kind::closed) {
            closed_ = event->text;
        } else {
            receive(*decode_server_message(event->bytes));
        }
    }
    if (has_joined()) {
        const message::Inputs inputs{next_sequence_, std::vector(steps_per_second / ticks_per_second, next_input())};
        next_sequence_ += static_cast<uint32_t>(inputs.inputs.size());
        link_.send(Channel::motion, encode_message(inputs));
    }
    link_.flush();
}

void Tester::receive(const ServerMessage& message) {
    apply_changes(beams, std::get_if<message::Beams>(&message));
    apply_changes(hud, std::get_if<message::Hud>(&message));
    apply_changes(markers, std::get_if<message::Markers>(&message));
    if (const auto* welcome = std::get_if<message::Welcome>(&message)) {
        has_welcome_ = true;
        body_ = welcome->body;
    } else if (const auto* snapshot = std::get_if<message::Snapshot>(&message)) {
        body_ = snapshot->body;
        last_tick_ = snapshot->tick;
    } else if (const auto* mode = std::get_if<message::Mode>(&message)) {
        mode_serial_ = mode->serial;
    } else if (const auto* line = std::get_if<message::Chat>(&message)) {
        chat.push_back(line->from.empty() ? line->text
                                          : line->from + (line->is_private ? " → you: " : ": ") + line->text);
    } else if (const auto* shown = std::get_if<Form>(&message)) {
        form = *shown;
    } else if (const auto* closed = std::get_if<message::FormClosed>(&message);
               closed != nullptr && form && form->id == closed->form) {
        form.reset();
    } else if (const auto* answer = std::get_if<message::Answer>(&message)) {
        answers_[answer->id] = *answer;
    }
}

RequestId Tester::request(Request make, Channel channel) {
    link_.send(channel, encode_message(make(++last_request_)));
    pending_[last_request_] = {std::move(make), channel};
    return last_request_;
}

const message::Answer* Tester::answer(RequestId id) {
    if (closed_) {
        return &answers_.try_emplace(id, message::Answer{id, Outcome::failed, *closed_}).first->second;
    }
    const auto found = answers_.find(id);
    if (found != answers_.end() && found->second.outcome == Outcome::too_fast) {
        answers_.erase(found);
        link_.send(pending_.at(id).channel, encode_message(pending_.at(id).make(id)));
        return nullptr;
    }
    return found != answers_.end() ? &found->second : nullptr;
}

void Tester::walk_to(const glm::dvec3& feet) {
    walk_ = Walk{feet, std::numeric_limits<double>::infinity()};
    has_arrived_ = false;
}

void Tester::look_at(const glm::dvec3& point) {
    gaze_ = navigation::gaze_along(point - body_.eye());
}

// It slows down near the end, since what it knows of its body is a tick or two old.
Input Tester::next_input() {
    Input input{.gaze = gaze_, .mode_serial = mode_serial_};
    if (!walk_) {
        return input;
    }
    const glm::dvec3 way = (walk_->target - body_.position) * glm::dvec3(1, 0, 1);
    const double distance = glm::length(way);
    walk_->ticks_stalled = distance < walk_->nearest - 0.01 ? 0 : walk_->ticks_stalled + 1;
    walk_->nearest = std::min(walk_->nearest, distance);
    has_arrived_ = distance < near_enough;
    if (has_arrived_ || walk_->ticks_stalled > 2 * ticks_per_second) {
        walk_.reset();
        return input;
    }
    input.gaze = Gaze::from_degrees(glm::degrees(exact::atan2(way.x, -way.z)), 0);
    input.forward = static_cast<int8_t>(Input::full * std::min(distance / 1.5, 1.0));
    input.jump = walk_->ticks_stalled > ticks_before_a_jump;
    return input;
}

} // namespace farvox::server
