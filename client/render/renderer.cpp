#include "client/render/renderer.hpp"

#include "client/render/driver.hpp"
#include "client/render/frame/pipeline.hpp"
#include "client/render/frame/target_viewer.hpp"
#include "common/base/assert.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::client {
namespace {

Result<> check(const GraphicsSettings& settings) {
    if (const float scale = settings.render_scale; !(scale >= min_render_scale && scale <= max_render_scale)) {
        return fail("the render scale must be from {} to {}, not {}", min_render_scale, max_render_scale, scale);
    }
    if (const int size = settings.shadow_map_size; size < min_shadow_map_size || size > max_shadow_map_size) {
        return fail("the shadow map size must be from {} to {}, not {}", min_shadow_map_size, max_shadow_map_size,
                    size);
    }
    return {};
}

bool same_effects(const GraphicsSettings& a, const GraphicsSettings& b) {
    return std::all_of(all_effects.begin(), all_effects.end(),
                       [&](const Effect& effect) { return a.*effect.enabled == b.*effect.enabled; });
}

void reset_counts(RenderStats& stats) {
    stats = {.passes = std::move(stats.passes), .overdraw = stats.overdraw};
}

} // namespace

struct Renderer::Parts {
    Parts(const RendererSetup& setup, Shaders loaded_shaders)
        : settings(setup.settings), shaders(std::move(loaded_shaders)), pipeline(setup.font_path) {}

    GraphicsSettings settings;
    Shaders shaders;
    Targets targets;
    Pipeline pipeline;
    TargetViewer viewer;
    std::unique_ptr<GpuWorld> world;
    RenderStats stats;
    gl::Pacer pacer;
    std::string device = fmt::format("{}, OpenGL {}", gl::driver_text(GL_RENDERER), gl::driver_text(GL_VERSION));
};

Result<std::unique_ptr<Renderer>> Renderer::create(const RendererSetup& setup) {
    FARVOX_TRY(check(setup.settings));
    FARVOX_TRY(load_driver(setup.find_gl_function));
    glDisable(GL_DITHER); // the G-buffer's alpha is a code, and the shaders dither for themselves
    Shaders shaders = FARVOX_TRY(Shaders::load(setup.settings));
    return std::unique_ptr<Renderer>(new Renderer(std::make_unique<Parts>(setup, std::move(shaders))));
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Renderer::~Renderer() = default;

void Renderer::enter_world(std::shared_ptr<const MeshTables> tables, EntityKindsPtr kinds) {
    leave_world();
    parts_->world = std::make_unique<GpuWorld>(std::move(tables), EntityMeshes(std::move(kinds)));
    parts_->world->materials.set_smooth(parts_->settings.smooth_textures);
}

void Renderer::set_textures(TextureSetPtr textures) {
    FARVOX_ASSERT(parts_->world);
    parts_->world->materials.set_pictures(std::move(textures));
}

const TextureSetPtr& Renderer::textures() const {
    FARVOX_ASSERT(parts_->world);
    return parts_->world->materials.pictures();
}

void Renderer::leave_world() {
    parts_->world.reset();
    parts_->pipeline.release_effects();
}

Result<> Renderer::configure(const GraphicsSettings& settings) {
    FARVOX_TRY(check(settings));
    if (!same_effects(settings, parts_->settings)) {
        parts_->shaders = FARVOX_TRY(Shaders::load(settings));
        parts_->pipeline.release_effects();
        if (parts_->world) {
            parts_->world->materials.set_smooth(settings.smooth_textures);
        }
    }
    parts_->settings = settings;
    return {};
}

const GraphicsSettings& Renderer::settings() const {
    return parts_->settings;
}

Result<> Renderer::reload_shaders() {
    parts_->shaders = FARVOX_TRY(Shaders::load(parts_->settings));
    parts_->pipeline.release_effects();
    return {};
}

void Renderer::draw(const FrameInput& input) {
    Parts& parts = *parts_;
    RenderStats& stats = parts.stats;
    reset_counts(stats);

    GpuWorld* const world = input.scene != nullptr ? parts.world.get() : nullptr;
    if (input.scene != nullptr) {
        FARVOX_ASSERT(world != nullptr);
        const profiler::Scope scope("Upload");
        for (const MeshUpload& upload : input.scene->uploads) {
            world->materials.prepare(*upload.mesh, upload.key.level);
        }
        world->terrain.apply(*input.scene, input.camera.position, world->tables->registry());
        world->terrain.fit_glass(input.glass_budget.value_or(SIZE_MAX), input.camera.position);
    }

    if (input.size.x > 0 && input.size.y > 0) {
        parts.targets.resize(input.size, parts.settings);
        const Frame frame{.input = input,
                          .settings = parts.settings,
                          .shaders = parts.shaders,
                          .targets = parts.targets,
                          .stats = stats,
                          .pacer = parts.pacer,
                          .view = CameraView(input.camera, input.size),
                          .culling_view = CameraView(input.debug.frozen_frustum.value_or(input.camera), input.size),
                          .daylight = under_weather(daylight_at(input.time_of_day), input, parts.settings)};
        parts.pipeline.draw(frame, world);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0); // a swap leaves the window's next picture undefined
        glClear(GL_COLOR_BUFFER_BIT);
        parts.pipeline.cut();
    }

    stats.quads_drawn = std::accumulate(stats.quads_per_level.begin(), stats.quads_per_level.end(), size_t{0});
    stats.terrain_bytes = parts.world ? parts.world->terrain.bytes() : 0;
    stats.gpu_bytes = stats.terrain_bytes + (parts.world ? parts.world->materials.bytes() : 0) + parts.targets.bytes() +
                      parts.pipeline.bytes();
}

Image Renderer::read_frame() const {
    const glm::ivec2 size = parts_->targets.window_size();
    Image image = Image::filled(size.x, size.y);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());

    // GL's rows run from the bottom.
    for (int y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
    }
    for (Rgba& pixel : image.pixels) {
        pixel.a = 255;
    }
    return image;
}

void Renderer::finish() const {
    glFinish();
}

TargetImage Renderer::view_target(TargetView view) {
    return parts_->viewer.view(view, parts_->shaders, parts_->targets);
}

const RenderStats& Renderer::stats() const {
    return parts_->stats;
}

const std::string& Renderer::device() const {
    return parts_->device;
}

Result<> Renderer::check_errors() const {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        return fail("{} is out of memory; lower the view distance, the render scale or the preset", parts_->device);
    }
    if (error != GL_NO_ERROR) {
        return fail("OpenGL reported error {:#06x} on {}", error, parts_->device);
    }
    return {};
}

} // namespace farvox::client
