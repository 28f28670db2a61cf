#include "client/app/display.hpp"

#include "client/ui/kit/widgets.hpp"
#include "common/base/profiler.hpp"

#include <algorithm>

namespace farvox::client {

Result<std::unique_ptr<Display>> Display::open(std::unique_ptr<Window> window, const GraphicsSettings& graphics) {
    std::unique_ptr<Display> display(new Display);
    display->window_ = std::move(window);
    display->theme_ = FARVOX_TRY(ui::Theme::create());

    RendererSetup setup{Window::find_gl_function, ui::Theme::font_path(), graphics};
    Result<std::unique_ptr<Renderer>> renderer = Renderer::create(setup);
    if (!renderer) {
        // An effect that the driver cannot build must not keep the player from the settings. apply() will name it.
        setup.settings = settings_of(Preset::low);
        renderer = Renderer::create(setup);
    }
    display->renderer_ = FARVOX_TRY(std::move(renderer));
    display->ui_pass_ = FARVOX_TRY(UiPass::create());
    return display;
}

Result<> Display::apply(Settings& settings, const GraphicsSettings& graphics) {
    window_->set_full_screen(settings.full_screen);
    size_ = window_->size_pixels();
    if (theme_->fit(ui::to_imgui(size_), settings.ui_scale)) {
        ui_pass_->load_fonts();
    }
    if (graphics == renderer_->settings()) {
        return {};
    }
    Result<> configured = renderer_->configure(graphics);
    if (!configured) {
        const float render_scale = settings.graphics.render_scale; // the renderer's may have given way
        settings.graphics = renderer_->settings();
        settings.graphics.render_scale = render_scale;
    }
    return configured;
}

void Display::begin_frame(TimePoint now) {
    constexpr double shortest_frame_s = 1e-6; // ImGui needs time to pass
    ImGui::GetIO().DeltaTime = static_cast<float>(std::max(to_seconds(now - last_frame_at_), shortest_frame_s));
    last_frame_at_ = now;
    theme_->glyphs().begin_frame();
    ImGui::NewFrame();
}

void Display::draw_world(FrameInput picture, std::optional<double> time_s) {
    picture.time_s = time_s.value_or(ImGui::GetTime());
    renderer_->draw(picture);
}

void Display::draw_ui() {
    const profiler::Scope scope("UI pass");
    ImGui::Render();
    for (const ui::GlyphCache::Patch& patch : theme_->glyphs().take_patches()) {
        ui_pass_->patch_fonts(patch.corner, patch.size, patch.coverage);
    }
    ui_pass_->draw(*ImGui::GetDrawData());
}

} // namespace farvox::client
