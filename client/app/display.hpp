// The window with all that draws into it: the renderer, and the UI on top.
#pragma once

#include "client/app/window.hpp"
#include "client/render/renderer.hpp"
#include "client/render/ui_pass.hpp"
#include "client/settings/settings.hpp"
#include "client/ui/kit/theme.hpp"
#include "common/base/clock.hpp"

namespace farvox::client {

class Display {
public:
    static Result<std::unique_ptr<Display>> open(std::unique_ptr<Window> window, const GraphicsSettings& graphics);

    Window& window() { return *window_; }
    Renderer& renderer() { return *renderer_; }

    // Call it between frames. If the renderer cannot take `graphics`, the settings go back to what it has.
    Result<> apply(Settings& settings, const GraphicsSettings& graphics);

    // Empty while there is nothing to see it in.
    glm::ivec2 picture_size() const { return window_->is_minimised() ? glm::ivec2(0) : size_; }

    // Once a frame, in this order. The UI is laid out after the first.
    void begin_frame(TimePoint now);
    void draw_world(FrameInput picture, std::optional<double> time_s); // of wind and waves, if not the clock's
    void draw_ui();

private:
    Display() = default;

    std::unique_ptr<Window> window_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<ui::Theme> theme_;
    std::unique_ptr<UiPass> ui_pass_;
    glm::ivec2 size_{0};
    TimePoint last_frame_at_ = clock_now();
};

} // namespace farvox::client
