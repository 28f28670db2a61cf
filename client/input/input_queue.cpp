#include "client/input/input_queue.hpp"

#include "client/input/gamepad.hpp"
#include "common/base/limits.hpp"

#include <SDL.h>
#include <imgui.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration shortest_tap = 60ms;

// ImGui takes this long to measure a new window, and to give a text field the keyboard.
constexpr int frames_to_move_focus = 3;
constexpr int frames_to_press_a_key = 2; // down, then up

// The keys that ImGui acts on.
constexpr std::array<std::pair<ImGuiKey, SDL_Keycode>, 19> editing_keys{{
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_PageUp, SDLK_PAGEUP},
    {ImGuiKey_PageDown, SDLK_PAGEDOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Insert, SDLK_INSERT},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
}};

// With Ctrl, as in any editor.
constexpr std::array<std::pair<SDL_Keycode, Action>, 4> shortcuts{
    {{SDLK_z, Action::undo}, {SDLK_y, Action::redo}, {SDLK_c, Action::copy}, {SDLK_v, Action::paste}}};

constexpr std::array moves{Action::forward, Action::back, Action::left, Action::right, Action::jump, Action::sneak};

// A Korean input method lets Enter or Space through, and only then gives the syllable that the key has ended.
struct InterruptedComposition {
    std::string text;
    ptrdiff_t place = 0; // of the key in the queue
};

bool is_printable(SDL_Keycode key) {
    return key >= SDLK_SPACE && key != SDLK_DELETE && (key & SDLK_SCANCODE_MASK) == 0;
}

// A shortcut goes by the letter on the key. On a layout of another script, such as Cyrillic or Greek, it goes by the
// letter that a US keyboard has in that place.
SDL_Keycode meaning_of(const SDL_Keysym& key) {
    constexpr SDL_Keycode first_after_latin = 0x250;
    if (is_printable(key.sym) && key.sym >= first_after_latin && key.scancode >= SDL_SCANCODE_A &&
        key.scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (key.scancode - SDL_SCANCODE_A);
    }
    return key.sym == SDLK_KP_ENTER ? SDL_Keycode{SDLK_RETURN} : key.sym;
}

// ImGui sees a key down for exactly one frame, since it would take a slow frame for a long press. Gives the frames that
// ImGui needs before the next event.
int feed_key(const SDL_KeyboardEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = (event.keysym.mod & KMOD_CTRL) != 0;
    io.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;

    const SDL_Keycode key = meaning_of(event.keysym);
    const auto* found = std::ranges::find(editing_keys, key, &decltype(editing_keys)::value_type::second);
    if (event.type != SDL_KEYDOWN || found == editing_keys.end() || (is_printable(key) && !io.KeyCtrl)) {
        return 0;
    }
    io.KeysDown[found - editing_keys.begin()] = true;
    return key == SDLK_RETURN || key == SDLK_TAB ? frames_to_move_focus : frames_to_press_a_key;
}

// Ctrl with Alt is how some systems report AltGr, which types.
bool is_shortcut(const SDL_KeyboardEvent& event) {
    return event.type == SDL_KEYDOWN && (event.keysym.mod & KMOD_CTRL) != 0 && (event.keysym.mod & KMOD_ALT) == 0;
}

bool is_for_text_field(SDL_Keycode key) {
    return is_printable(key) || std::ranges::count(editing_keys, key, &decltype(editing_keys)::value_type::second) > 0;
}

// A gamepad's buttons cannot be bound, so they give what Esc does.
std::optional<Control> pressed_control(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
        return event.key.keysym.scancode;
    case SDL_MOUSEBUTTONDOWN:
        return mouse_control(event.button.button);
    case SDL_CONTROLLERBUTTONDOWN:
        return SDL_SCANCODE_ESCAPE;
    default:
        return std::nullopt;
    }
}

InputQueue& current_input_queue() {
    return *static_cast<InputQueue*>(ImGui::GetIO().BackendPlatformUserData);
}

void release_ui_controls() {
    ImGuiIO& io = ImGui::GetIO();
    std::ranges::fill(io.MouseDown, false);
    io.KeyCtrl = io.KeyShift = false;
}

} // namespace

InputQueue::InputQueue(const ControlSettings& settings) : settings_(settings), frames_to_wait_(frames_to_move_focus) {
    SDL_EventState(SDL_DROPTEXT, SDL_DISABLE); // whoever takes one has to free its text

    ImGuiIO& io = ImGui::GetIO();
    for (size_t index = 0; index < editing_keys.size(); ++index) {
        io.KeyMap[editing_keys[index].first] = static_cast<int>(index);
    }
    io.BackendPlatformUserData = this;
#if IMGUI_VERSION_NUM < 18700
    io.ImeSetInputScreenPosFn = [](int x, int y) { current_input_queue().place_input_method({x, y}); };
#else
    io.SetPlatformImeDataFn = [](ImGuiViewport*, ImGuiPlatformImeData* field) {
        if (field->WantVisible) {
            current_input_queue().place_input_method({field->InputPos.x, field->InputPos.y});
        }
    };
#endif

    io.ClipboardUserData = &clipboard_;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void* clipboard) {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        return static_cast<std::string*>(clipboard)->assign(text ? text.get() : "").c_str();
    };
}

InputQueue::~InputQueue() {
    ImGui::GetIO().BackendPlatformUserData = nullptr;
}

void InputQueue::begin_frame(TimePoint now, glm::vec2 pixels_per_unit) {
    ImGuiIO& io = ImGui::GetIO();
    if (!gamepads_) {
        gamepads_ = std::make_unique<Gamepads>();
        now_ = now;
    }
    const Gamepads::Frame frame{.in_ui = focus_ != Focus::game,
                                .is_binding = focus_ == Focus::binding,
                                .seconds = static_cast<float>(to_seconds(now - now_)),
                                .turning_speed = settings_.gamepad_sensitivity / settings_.mouse_sensitivity,
                                .window_size = glm::vec2(io.DisplaySize.x, io.DisplaySize.y) / pixels_per_unit};
    now_ = now;
    pixels_per_unit_ = pixels_per_unit;
    frames_to_wait_ = std::max(frames_to_wait_ - 1, 0);
    std::ranges::fill(io.KeysDown, false);
    typed_.clear();

    queue_.erase(queue_.begin(), queue_.begin() + static_cast<ptrdiff_t>(std::exchange(handled_, 0)));
    std::optional<InterruptedComposition> interrupted;
    SDL_Event event;
    while (queue_.size() < limits::input_events && SDL_PollEvent(&event) != 0) {
        if (event.type == SDL_KEYDOWN && !composition_.text.empty()) {
            interrupted = interrupted.value_or(InterruptedComposition{composition_.text, std::ssize(queue_)});
        }
        quit_requested_ = quit_requested_ || event.type == SDL_QUIT;
        follow_composition(event);
        if (event.type == SDL_DROPFILE) {
            dropped_.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
        } else if (event.type == SDL_TEXTINPUT && interrupted && interrupted->text == event.text.text) {
            queue_.insert(queue_.begin() + interrupted->place, event);
            interrupted.reset();
        } else {
            gamepads_->pass_on(event, frame, queue_);
        }
    }
    switch_input_method();
    gamepads_->follow_sticks(frame, queue_);
    io.MouseDrawCursor = frame.in_ui && gamepads_->has_pointer();
}

std::optional<InputEvent> InputQueue::next(Focus focus) {
    if (focus != focus_) {
        change_focus(focus);
    }
    while (has_more() && frames_to_wait_ == 0) {
        const SDL_Event& event = queue_[handled_++];
        if (const std::optional<Control> control = focus_ == Focus::binding ? pressed_control(event) : std::nullopt) {
            return InputEvent{.kind = InputEvent::Kind::control, .control = *control};
        }
        if (focus_ == Focus::ui) {
            feed_ui(event);
        }
        if (const std::optional<InputEvent> translated = translate(event)) {
            return translated;
        }
    }
    return std::nullopt;
}

void InputQueue::discard() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        quit_requested_ = quit_requested_ || event.type == SDL_QUIT;
        follow_composition(event);
        if (event.type == SDL_DROPFILE) {
            SDL_free(event.drop.file);
        }
    }
}

glm::vec2 InputQueue::stick() const {
    return gamepads_ && focus_ == Focus::game ? gamepads_->left_stick() : glm::vec2(0);
}

bool InputQueue::held(Action action) const {
    const auto index = static_cast<size_t>(action);
    return focus_ == Focus::game && (down_[index] || now_ < held_until_[index]);
}

bool InputQueue::has_more() const {
    return handled_ < queue_.size();
}

bool InputQueue::next_is(uint32_t type) const {
    return has_more() && queue_[handled_].type == type;
}

// An input method, as for Chinese or Japanese, swallows the keys while text input is on. Without one it stays on, so
// that letters typed within the frame that opens the chat are not lost.
void InputQueue::switch_input_method() const {
    const bool wanted = focus_ == Focus::ui;
    if (has_input_method_ && wanted != (SDL_IsTextInputActive() == SDL_TRUE)) {
        (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
    }
}

// Tells an input method where the text cursor is, so that its list of candidates opens beside it.
void InputQueue::place_input_method(glm::vec2 cursor_pixels) {
    composition_.cursor = cursor_pixels;
    const glm::ivec2 top = cursor_pixels / pixels_per_unit_;
    const SDL_Rect cursor{top.x, top.y, 1, static_cast<int>(ImGui::GetFontSize() / pixels_per_unit_.y)};
    SDL_SetTextInputRect(&cursor);
}

// It frees the text of a long one.
void InputQueue::follow_composition(const SDL_Event& event) {
    if (event.type == SDL_TEXTEDITING) {
        composition_.text = event.edit.text;
    } else if (event.type == SDL_TEXTEDITING_EXT) {
        composition_.text = event.editExt.text;
        SDL_free(event.editExt.text);
    } else if (event.type == SDL_TEXTINPUT) {
        composition_.text.clear();
    }
    has_input_method_ = has_input_method_ || !composition_.text.empty();
}

void InputQueue::change_focus(Focus focus) {
    focus_ = focus;
    composition_.text.clear();
    switch_input_method();
    down_.reset(static_cast<size_t>(Action::dig));
    down_.reset(static_cast<size_t>(Action::place));
    release_ui_controls();
    ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};

    frames_to_wait_ = focus == Focus::ui ? frames_to_move_focus : 0;
    if (next_is(SDL_TEXTINPUT)) {
        ++handled_; // the letter on the key that opened the screen
    }
}

std::optional<InputEvent> InputQueue::translate(const SDL_Event& event) {
    const bool playing = focus_ == Focus::game;
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(event.key);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        const bool down = event.type == SDL_MOUSEBUTTONDOWN;
        return playing || !down ? change(settings_.keys.action_of(mouse_control(event.button.button)), down)
                                : std::nullopt;
    }
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (const auto press =
                change(Gamepads::action_of(event.cbutton.button), event.type == SDL_CONTROLLERBUTTONDOWN)) {
            return InputEvent{.action = press->action, .by_gamepad = true};
        }
        break;
    case SDL_MOUSEMOTION:
        if (playing) {
            return InputEvent{InputEvent::Kind::look, {}, {event.motion.xrel, event.motion.yrel}};
        }
        break;
    case SDL_MOUSEWHEEL:
        if (playing && event.wheel.y != 0) {
            return InputEvent{InputEvent::Kind::press, event.wheel.y < 0 ? Action::next_slot : Action::previous_slot};
        }
        break;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            down_.reset();
            return InputEvent{InputEvent::Kind::focus_lost};
        }
        break;
    default:
        break;
    }
    return std::nullopt;
}

std::optional<InputEvent> InputQueue::translate_key(const SDL_KeyboardEvent& event) {
    const bool down = event.type == SDL_KEYDOWN;
    if (const std::optional<Action> shortcut = shortcut_of(event)) {
        return InputEvent{InputEvent::Kind::press, *shortcut};
    }
    const std::optional<Action> action = settings_.keys.action_of(event.keysym.scancode);
    const bool typed = focus_ != Focus::game && ImGui::GetIO().WantTextInput && is_for_text_field(event.keysym.sym);
    const bool may_repeat = action >= Action::larger && action <= Action::nudge_down;
    return (event.repeat == 0 || may_repeat) && !(down && typed) ? change(action, down) : std::nullopt;
}

// Ctrl is also the key for running, so these count only while the player stands still, and never on a key that moves
// them, as Z does on a French keyboard.
std::optional<Action> InputQueue::shortcut_of(const SDL_KeyboardEvent& event) const {
    const auto is_moving_by = [&](Action action) {
        return down_[static_cast<size_t>(action)] || settings_.keys.control_of(action) == event.keysym.scancode;
    };
    if (focus_ != Focus::game || event.repeat != 0 || !is_shortcut(event) || std::ranges::any_of(moves, is_moving_by)) {
        return std::nullopt;
    }
    const auto* found = std::ranges::find(shortcuts, meaning_of(event.keysym), &decltype(shortcuts)::value_type::first);
    return found == shortcuts.end() ? std::nullopt : std::optional(found->second);
}

std::optional<InputEvent> InputQueue::change(std::optional<Action> action, bool down) {
    if (!action) {
        return std::nullopt;
    }
    const auto index = static_cast<size_t>(*action);
    down_[index] = down;
    if (!down) {
        return std::nullopt;
    }
    if (focus_ == Focus::game) {
        held_until_[index] = now_ + shortest_tap;
    }
    return InputEvent{InputEvent::Kind::press, *action};
}

// ImGui sees only the state at the start of each frame, so an event that it must not miss ends the frame's share.
void InputQueue::feed_ui(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    const auto point_at = [&](int x, int y) {
        const glm::vec2 pixel = glm::vec2(x, y) * pixels_per_unit_;
        io.MousePos = {pixel.x, pixel.y};
    };

    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (is_shortcut(event.key) && next_is(SDL_TEXTINPUT)) {
            ++handled_; // X11 types a letter that is not Latin even under Ctrl
        }
        if (event.key.repeat == 0 || !has_more()) { // repeats must not pile up behind slow frames
            frames_to_wait_ = feed_key(event.key);
        }
        break;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(event.text.text);
        typed_ += event.text.text;
        break;
    case SDL_MOUSEMOTION:
        point_at(event.motion.x, event.motion.y);
        if (next_is(SDL_MOUSEBUTTONUP)) {
            frames_to_wait_ = 1; // the end of a drag
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT) {
            point_at(event.button.x, event.button.y);
            io.MouseDown[event.button.button == SDL_BUTTON_LEFT ? ImGuiMouseButton_Left : ImGuiMouseButton_Right] =
                event.type == SDL_MOUSEBUTTONDOWN;
            frames_to_wait_ = event.type == SDL_MOUSEBUTTONDOWN ? 1 : frames_to_move_focus; // a screen may open
        }
        break;
    case SDL_MOUSEWHEEL:
        io.MouseWheel += static_cast<float>(event.wheel.y);
        break;
    default:
        break;
    }
}

} // namespace farvox::client
