#include "client/input/gamepad.hpp"

#include "common/base/log.hpp"

#include <SDL.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <imgui.h>

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

constexpr float dead_zone = 0.2F;
constexpr float trigger_point = 0.5F;
constexpr float counts_per_second = 1700; // of the mouse, with a stick at its rim
constexpr float windows_per_second = 1.1F;
constexpr float notches_per_second = 12;

// The triggers count as two more buttons.
constexpr int left_trigger = SDL_CONTROLLER_BUTTON_MAX;
constexpr int right_trigger = left_trigger + 1;

constexpr std::array<std::pair<int, Action>, 16> buttons{{
    {SDL_CONTROLLER_BUTTON_A, Action::jump},
    {SDL_CONTROLLER_BUTTON_B, Action::sneak},
    {SDL_CONTROLLER_BUTTON_X, Action::fly},
    {SDL_CONTROLLER_BUTTON_Y, Action::inventory},
    {SDL_CONTROLLER_BUTTON_BACK, Action::map},
    {SDL_CONTROLLER_BUTTON_START, Action::menu},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, Action::sprint},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Action::pick},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Action::previous_slot},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Action::next_slot},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Action::third_person},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Action::drop},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Action::slower},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Action::faster},
    {left_trigger, Action::place},
    {right_trigger, Action::dig},
}};

// From SDL_CONTROLLER_BUTTON_DPAD_UP on.
constexpr std::array<SDL_Keycode, 4> pad_arrows{SDLK_UP, SDLK_DOWN, SDLK_LEFT, SDLK_RIGHT};

SDL_Event pad_event(int button, bool down) {
    return {.cbutton = {.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                        .button = static_cast<Uint8>(button)}};
}

SDL_Event click_event(Uint8 button, bool down, glm::ivec2 at) {
    return {.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = button, .x = at.x, .y = at.y}};
}

SDL_Event shift_event(bool down) {
    return {
        .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {.mod = static_cast<Uint16>(down ? KMOD_SHIFT : 0)}}};
}

} // namespace

Gamepads::Gamepads() : started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
    if (!started_) {
        log::warn("gamepads will not work: {}", SDL_GetError());
    }
}

Gamepads::~Gamepads() {
    pads_.clear();
    if (started_) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

std::optional<Action> Gamepads::action_of(int button) {
    const auto* found = std::ranges::find(buttons, button, &std::pair<int, Action>::first);
    return found == buttons.end() ? std::nullopt : std::optional(found->second);
}

void Gamepads::pass_on(const SDL_Event& event, const Frame& frame, Queue& queue) {
    switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) {
            pads_.emplace_back(pad, SDL_GameControllerClose);
        }
        break;
    case SDL_CONTROLLERDEVICEREMOVED: // SDL has centred its sticks and let go of its buttons
        std::erase_if(pads_, [](const auto& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(event.caxis, frame, queue);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        press(event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN, frame, queue);
        break;
    case SDL_MOUSEMOTION:
        pointer_ = {event.motion.x, event.motion.y};
        has_pointer_ = false;
        [[fallthrough]];
    default:
        queue.push_back(event);
    }
}

void Gamepads::move_axis(const SDL_ControllerAxisEvent& event, const Frame& frame, Queue& queue) {
    const float value = static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX;
    const float before = std::exchange(axes_.at(event.axis), value);
    if (event.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT && (before > trigger_point) != (value > trigger_point)) {
        press(left_trigger + event.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT, value > trigger_point, frame, queue);
    }
}

// On a screen, A and X are the mouse's buttons, the right trigger is Shift, B is Esc, and the D-pad is the arrow keys.
void Gamepads::press(int button, bool down, const Frame& frame, Queue& queue) {
    if (!frame.in_ui || frame.is_binding) {
        queue.push_back(pad_event(button, down));
        return;
    }
    if (button == SDL_CONTROLLER_BUTTON_A || button == SDL_CONTROLLER_BUTTON_X) {
        queue.push_back(
            click_event(button == SDL_CONTROLLER_BUTTON_A ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT, down, pointer_));
    } else if (button == right_trigger) {
        queue.push_back(shift_event(down));
    } else if (const auto arrow = static_cast<size_t>(button - SDL_CONTROLLER_BUTTON_DPAD_UP);
               down && arrow < pad_arrows.size()) {
        has_pointer_ = true;
        queue.push_back({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = pad_arrows.at(arrow)}}});
    } else if (down) {
        queue.push_back(pad_event(button == SDL_CONTROLLER_BUTTON_B ? SDL_CONTROLLER_BUTTON_START : button, down));
    }
    if (!down) {
        queue.push_back(pad_event(button, down)); // it may have been pressed before the screen opened
    }
}

glm::vec2 Gamepads::stick(SDL_GameControllerAxis x_axis) const {
    const glm::vec2 raw{axes_[x_axis], axes_[x_axis + 1]};
    const float tilt = glm::length(raw);
    return tilt <= dead_zone ? glm::vec2(0) : raw / tilt * std::min((tilt - dead_zone) / (1 - dead_zone), 1.0F);
}

void Gamepads::follow_sticks(const Frame& frame, Queue& queue) {
    // Squared, for fine aim near the middle.
    const auto eased = [](glm::vec2 tilt) { return tilt * glm::length(tilt); };
    const glm::vec2 right_stick = stick(SDL_CONTROLLER_AXIS_RIGHTX);

    if (!frame.in_ui) {
        pointer_ = frame.window_size / 2.0F;
        turn_ += eased(right_stick) * (counts_per_second * frame.turning_speed * frame.seconds);
        if (const glm::ivec2 counts = turn_; counts != glm::ivec2(0)) {
            queue.push_back({.motion = {.type = SDL_MOUSEMOTION, .xrel = counts.x, .yrel = counts.y}});
            turn_ -= counts;
        }
        return;
    }

    if (const ImGuiIO& io = ImGui::GetIO(); io.WantSetMousePos) { // a screen has put it on what has the focus
        pointer_ = glm::vec2(io.MousePos.x / io.DisplaySize.x, io.MousePos.y / io.DisplaySize.y) * frame.window_size;
    }
    if (left_stick() != glm::vec2(0)) {
        pointer_ += eased(left_stick()) * (windows_per_second * frame.window_size.y * frame.seconds);
        pointer_ = glm::clamp(pointer_, glm::vec2(0), frame.window_size);
        has_pointer_ = true;
        const glm::ivec2 at = pointer_;
        queue.push_back({.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
    }
    scroll_ -= right_stick.y * notches_per_second * frame.seconds;
    if (const auto notches = static_cast<int>(scroll_); notches != 0) {
        queue.push_back({.wheel = {.type = SDL_MOUSEWHEEL, .y = notches}});
        scroll_ -= static_cast<float>(notches);
    }
}

} // namespace farvox::client
