// Keyboard and mouse, handed out in order to the game or to the UI, so that no tap is lost however slow the frames.
#pragma once

#include "client/app/bindings.hpp"
#include "common/base/clock.hpp"

#include <glm/vec2.hpp>

#include <bitset>
#include <deque>
#include <optional>
#include <string>

union SDL_Event;

namespace farvox {

struct InputEvent {
    enum class Kind : uint8_t { press, look, scroll, focus_lost };

    Kind kind = Kind::press;
    Action action{};     // of a press
    glm::vec2 amount{0}; // the mouse's counts to the right and down, or in y the wheel's notches up

    bool is(Action pressed) const { return kind == Kind::press && action == pressed; }
};

// Who has the pointer and the keyboard.
enum class Focus : bool { game, ui };

// Needs the window and the ImGui context.
class InputQueue {
public:
    InputQueue();
    ~InputQueue();

    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;

    // Takes what the system has queued.
    void begin_frame(TimePoint now, glm::vec2 pixels_per_unit);

    // The next event for the game, until there is none for this frame. Ask with the focus that the last event left.
    // While the UI has it, the events go to ImGui, and only presses that are not typing come back.
    std::optional<InputEvent> next(Focus focus);

    // Drops what is queued, unseen.
    void discard();

    // A tap counts as held for long enough that a movement step sees it. Nothing is held while the UI has the focus.
    bool held(Action action) const;

    bool quit_requested() const { return quit_requested_; }

private:
    void change_focus(Focus focus);
    std::optional<InputEvent> translate(const SDL_Event& event);
    std::optional<InputEvent> change_control(Control control, bool down);
    void feed_ui(const SDL_Event& event);

    std::deque<SDL_Event> queue_;
    Focus focus_ = Focus::ui;
    int frames_to_wait_;
    TimePoint now_;
    glm::vec2 pixels_per_unit_{1};
    bool quit_requested_ = false;

    std::bitset<action_count> down_;
    std::array<TimePoint, action_count> held_until_{};
    std::string clipboard_;
};

} // namespace farvox
