#include "client/app/display.hpp"

#include "client/ui/kit/widgets.hpp"
#include "common/base/profiler.hpp"

#include <algorithm>

namespace farvox::client {

Result<std::unique_ptr<Display>> Display::open(const WindowSetup& setup) {
    Result<std::unique_ptr<Window>> window = Window::open(setup);
    FARVOX_TRY(window);
    Result<std::unique_ptr<ui::Theme>> theme = ui::Theme::create();
    FARVOX_TRY(theme);
    Result<std::unique_ptr<Renderer>> renderer =
        Renderer::create({.find_gl_function = Window::find_gl_function, .font_path = ui::Theme::font_path()});
    FARVOX_TRY(renderer);
    std::unique_ptr<Display> display(new Display(std::move(*window), std::move(*renderer), std::move(*theme)));
    if (!display->ui_pass_.started()) {
        return fail("Dear ImGui cannot load OpenGL; install libgl1");
    }
    return display;
}

Display::Display(std::unique_ptr<Window> window, std::unique_ptr<Renderer> renderer, std::unique_ptr<ui::Theme> theme)
    : window_(std::move(window)), renderer_(std::move(renderer)), theme_(std::move(theme)) {}

Preset Display::suitable_preset() const {
    return renderer_->is_software() ? Preset::low : Preset::medium;
}

Result<> Display::apply(Settings& settings) {
    window_->set_full_screen(settings.full_screen);
    size_ = window_->size_pixels();
    if (theme_->fit(ui::to_imgui(size_), settings.ui_scale)) {
        ui_pass_.reload_fonts();
    }
    if (settings.graphics == renderer_->settings()) {
        return {};
    }
    Result<> configured = renderer_->configure(settings.graphics);
    settings.graphics = renderer_->settings();
    return configured;
}

void Display::begin_frame(TimePoint now) {
    constexpr double shortest_frame_s = 1e-6; // ImGui needs time to pass
    ImGui::GetIO().DeltaTime = static_cast<float>(std::max(to_seconds(now - last_frame_at_), shortest_frame_s));
    last_frame_at_ = now;
    ui_pass_.begin_frame();
    ImGui::NewFrame();
}

void Display::draw(FrameInput picture) {
    picture.time_s = ImGui::GetTime();
    renderer_->draw(picture);

    const profiler::Scope scope("UI pass");
    ImGui::Render();
    ui_pass_.draw(ImGui::GetDrawData());
}

} // namespace farvox::client
