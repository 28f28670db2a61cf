// Gamepads. Their sticks and triggers become the events of a mouse and of buttons, so that every screen works with
// them.
#pragma once

#include "client/input/bindings.hpp"

#include <SDL_events.h>
#include <glm/vec2.hpp>

#include <memory>
#include <vector>

namespace farvox::client {

class Gamepads {
public:
    using Queue = std::vector<SDL_Event>;

    struct Frame {
        bool in_ui = false;
        bool is_binding = false; // the next control is to be bound, so no button may pass for the mouse's
        float seconds = 0;
        float turning_speed = 1;
        glm::vec2 window_size{0}; // in the desktop's units
    };

    Gamepads();
    ~Gamepads();

    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    static std::optional<Action> action_of(int button);

    // Adds to `queue` what the event means: itself, unless it is a gamepad's.
    void pass_on(const SDL_Event& event, const Frame& frame, Queue& queue);

    // Adds what the sticks have done in this frame: they turn the view, or move the pointer and scroll.
    void follow_sticks(const Frame& frame, Queue& queue);

    // To the right and backwards, each from -1 to 1.
    glm::vec2 left_stick() const { return stick(SDL_CONTROLLER_AXIS_LEFTX); }

    // True from when a stick or the D-pad moves the pointer until the mouse does.
    bool has_pointer() const { return has_pointer_; }

private:
    glm::vec2 stick(SDL_GameControllerAxis x_axis) const;
    void move_axis(const SDL_ControllerAxisEvent& event, const Frame& frame, Queue& queue);
    void press(int button, bool down, const Frame& frame, Queue& queue);

    bool started_;
    std::vector<std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)>> pads_;
    std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
    glm::vec2 pointer_{0};
    bool has_pointer_ = false;
    glm::vec2 turn_{0}; // parts of a count and of a notch, still to be sent
    float scroll_ = 0;
};

} // namespace farvox::client
