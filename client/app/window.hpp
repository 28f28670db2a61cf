// The game's window and its GL context.
#pragma once

#include "common/base/result.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <optional>

struct SDL_Window;

namespace farvox::client {

struct WindowSetup {
    std::optional<glm::ivec2> size; // in the desktop's units; by default most of the screen
    bool may_be_offscreen = false;
};

class Window {
public:
    // Fails where there is no display, or no OpenGL 3.3.
    static Result<std::unique_ptr<Window>> open(const WindowSetup& setup);
    ~Window();

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    static void* find_gl_function(const char* name);

    glm::ivec2 size_pixels() const;

    // Mouse positions come in the desktop's units, which on a HiDPI screen are larger than pixels.
    glm::vec2 pixels_per_unit() const;

    bool is_minimised() const;

    // These do nothing when asked for what they last did, so they may be called every frame.
    void set_full_screen(bool on);
    void set_vsync(bool on);
    void capture_mouse(bool on);

    // Asks for the keyboard.
    void raise();

    void present();

private:
    Window() = default;

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    bool full_screen_ = false;
    bool mouse_captured_ = false;
    std::optional<bool> vsync_;
};

} // namespace farvox::client
