// Keyboard, mouse and gamepad, handed out in order to the game or the UI, so that slow frames lose no tap.
#pragma once

#include "client/input/bindings.hpp"
#include "common/base/clock.hpp"

#include <glm/vec2.hpp>

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

union SDL_Event;
struct SDL_KeyboardEvent;

namespace farvox::client {

class Gamepads;

struct InputEvent {
    enum class Kind : uint8_t { press, look, control, focus_lost };

    Kind kind = Kind::press;
    Action action{};     // of a press
    glm::vec2 amount{0}; // the mouse's counts to the right and down
    Control control = 0; // to be bound
    bool by_gamepad = false;

    bool is(Action pressed) const { return kind == Kind::press && action == pressed; }
};

// Who has the pointer and the keyboard. While a control is being bound, the next key or button is all that counts.
enum class Focus : uint8_t { game, ui, binding };

// What an input method has been typed so far, and has yet to turn into text.
struct Composition {
    std::string text;
    glm::vec2 cursor{0}; // the top of the text field's, in pixels
};

// Needs the window and the ImGui context.
class InputQueue {
public:
    explicit InputQueue(const ControlSettings& settings);
    ~InputQueue();

    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;

    // Takes what the system has queued.
    void begin_frame(TimePoint now, glm::vec2 pixels_per_unit);

    // The next event for the game, until there is none for this frame. Ask with the focus that the last event left.
    // While the UI has it, the events go to ImGui, and only presses that are not typing come back.
    std::optional<InputEvent> next(Focus focus);

    // In place of begin_frame: drops all but a request to quit.
    void discard();

    // A tap counts as held for long enough that a movement step sees it. Nothing is held while the UI has the focus.
    bool held(Action action) const;

    // A gamepad's walking stick, to the right and backwards.
    glm::vec2 stick() const;

    // The files and folders that were dropped on the window since the last call.
    std::vector<std::string> take_dropped() { return std::exchange(dropped_, {}); }

    // The text that has gone to the UI in this frame.
    const std::string& typed() const { return typed_; }
    const Composition& composition() const { return composition_; }

    bool quit_requested() const { return quit_requested_; }

private:
    bool has_more() const;
    bool next_is(uint32_t type) const;
    void switch_input_method() const;
    void place_input_method(glm::vec2 cursor_pixels);
    void follow_composition(const SDL_Event& event);
    void change_focus(Focus focus);
    std::optional<InputEvent> translate(const SDL_Event& event);
    std::optional<InputEvent> translate_key(const SDL_KeyboardEvent& event);
    std::optional<Action> shortcut_of(const SDL_KeyboardEvent& event) const;
    std::optional<InputEvent> change(std::optional<Action> action, bool down);
    void feed_ui(const SDL_Event& event);

    const ControlSettings& settings_;
    std::unique_ptr<Gamepads> gamepads_; // made on the first frame, as looking for them takes time
    std::vector<SDL_Event> queue_;
    size_t handled_ = 0; // of queue_, from its start
    Focus focus_ = Focus::ui;
    int frames_to_wait_;
    TimePoint now_;
    glm::vec2 pixels_per_unit_{1};
    bool quit_requested_ = false;
    bool has_input_method_ = false; // known once it has composed something

    std::bitset<action_count> down_;
    std::array<TimePoint, action_count> held_until_{};
    std::string typed_;
    Composition composition_;
    std::string clipboard_;
    std::vector<std::string> dropped_;
};

} // namespace farvox::client
