#include "client/app/window.hpp"

#include "common/base/log.hpp"

#include <SDL.h>
#include <glm/common.hpp>

#include <string_view>
#include <utility>

namespace farvox::client {
namespace {

constexpr glm::ivec2 standard_size{1280, 720};
constexpr float share_of_screen = 0.75F;

// Without a display SDL falls back to one of these, and the game would run unseen.
bool is_invisible(std::string_view video_driver) {
    return video_driver == "offscreen" || video_driver == "dummy" || video_driver == "evdev";
}

glm::ivec2 default_size() {
    SDL_Rect usable{};
    if (SDL_GetDisplayUsableBounds(0, &usable) != 0) {
        return standard_size;
    }
    const glm::ivec2 screen{usable.w, usable.h};
    return glm::min(glm::max(glm::ivec2(glm::vec2(screen) * share_of_screen), standard_size), screen);
}

void ask_for_gl_33_core() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

} // namespace

Result<std::unique_ptr<Window>> Window::open(const WindowSetup& setup) {
    SDL_SetHint(SDL_HINT_APP_NAME, "Farvox");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"); // KDE would stop compositing the whole desktop
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");                        // the game draws no list of candidates itself
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");          // or a composition is cut at 32 bytes
    std::unique_ptr<Window> window(new Window);

    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started || (is_invisible(SDL_GetCurrentVideoDriver()) && !setup.may_be_offscreen)) {
        return fail("there is no display to open a window on{}. Start the game from a desktop, or set DISPLAY; "
                    "--screenshot and --timedemo work without one",
                    started ? "" : fmt::format(" ({})", SDL_GetError()));
    }

    ask_for_gl_33_core();
    const glm::ivec2 size = setup.size.value_or(setup.may_be_offscreen ? standard_size : default_size());
    window->window_ = SDL_CreateWindow("Farvox", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window_ != nullptr) {
        window->context_ = SDL_GL_CreateContext(window->window_);
    }
    if (window->context_ == nullptr) {
        return fail("cannot start OpenGL 3.3 ({}). Install or update the graphics driver", SDL_GetError());
    }
    return window;
}

Window::~Window() {
    if (context_ != nullptr) {
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_Quit();
}

void* Window::find_gl_function(const char* name) {
    return SDL_GL_GetProcAddress(name);
}

glm::ivec2 Window::size_pixels() const {
    glm::ivec2 size{0};
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

glm::vec2 Window::pixels_per_unit() const {
    glm::ivec2 units{0};
    SDL_GetWindowSize(window_, &units.x, &units.y);
    return glm::vec2(size_pixels()) / glm::vec2(glm::max(units, 1));
}

bool Window::is_minimised() const {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::set_full_screen(bool on) {
    if (std::exchange(full_screen_, on) != on &&
        SDL_SetWindowFullscreen(window_, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        log::warn("cannot switch full screen: {}", SDL_GetError());
    }
}

void Window::set_vsync(bool on) {
    if (std::exchange(vsync_, on) != on && SDL_GL_SetSwapInterval(on ? 1 : 0) != 0) {
        log::debug("the driver has no vertical sync to switch: {}", SDL_GetError());
    }
}

void Window::capture_mouse(bool on) {
    if (std::exchange(mouse_captured_, on) == on) {
        return;
    }
    if (SDL_SetRelativeMouseMode(on ? SDL_TRUE : SDL_FALSE) != 0) {
        log::warn("cannot capture the mouse: {}", SDL_GetError());
    }
    if (!on) {
        const glm::ivec2 middle = glm::vec2(size_pixels()) / pixels_per_unit() / 2.0F;
        SDL_WarpMouseInWindow(window_, middle.x, middle.y);
    }
}

void Window::raise() {
    SDL_RaiseWindow(window_);
}

void Window::present() {
    SDL_GL_SwapWindow(window_);
}

} // namespace farvox::client
