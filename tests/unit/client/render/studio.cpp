#include "tests/unit/client/render/studio.hpp"
#include "tests/support/system.hpp"

#include <SDL.h>

#include <cstdlib>

namespace farvox::client {
namespace {

constexpr const char* font_path = "/usr/share/fonts/opentype/inter/Inter-SemiBold.otf";
constexpr int most_frames_to_settle = 5000;

// One for the whole program.
class OffscreenContext {
public:
    OffscreenContext() {
        use_unseen_devices();
        set_variable("MESA_GL_VERSION_OVERRIDE", "3.3");
        set_variable("MESA_GLSL_VERSION_OVERRIDE", "330");
        set_variable("MESA_EXTENSION_MAX_YEAR", "2009");
        FARVOX_ASSERT(SDL_Init(SDL_INIT_VIDEO) == 0);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
            SDL_GL_SetAttribute(channel, 8);
        }
        window_ = SDL_CreateWindow("", 0, 0, Studio::largest_picture.x, Studio::largest_picture.y, SDL_WINDOW_OPENGL);
        context_ = SDL_GL_CreateContext(window_);
        FARVOX_ASSERT(context_ != nullptr);
    }

    ~OffscreenContext() {
        SDL_GL_DeleteContext(context_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

private:
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

void require(const Result<>& result) {
    if (!result) {
        assertion_failed(result.error().message.c_str(), __FILE__, __LINE__);
    }
}

} // namespace

GraphicsSettings Studio::plain_settings() {
    GraphicsSettings settings{.shadow_map_size = 512};
    for (const Effect& effect : all_effects) {
        settings.*effect.enabled = false;
    }
    return settings;
}

GraphicsSettings Studio::settings_with(bool GraphicsSettings::*effect) {
    GraphicsSettings settings = plain_settings();
    settings.*effect = true;
    return settings;
}

Studio::Studio(const GraphicsSettings& settings) {
    static const OffscreenContext context;
    renderer_ = *Renderer::create({SDL_GL_GetProcAddress, font_path, settings});
}

void Studio::open(StudioWorld world, ViewSettings view, Duration fade) {
    world_ = std::move(world);
    view_.settings = view;
    loaded_.clear();
    input_.view_blocks = static_cast<float>(view.distance);
    input_.detail_blocks = static_cast<float>(view.detail);

    const auto tables = std::make_shared<const MeshTables>(world_.registry, world_.biomes);
    scene_ = std::make_unique<Scene>(tables, *executor_, SceneSettings{.fade = fade});
    renderer_->enter_world(tables, kinds_);
}

Image Studio::shoot() {
    if (scene_) {
        stream(SIZE_MAX);
        int frames = 0;
        do {
            FARVOX_ASSERT(++frames < most_frames_to_settle);
            now_ += std::chrono::seconds(1);
            update({0, 0});
        } while (!scene_->progress().settled);
    }
    draw();
    return renderer_->read_frame();
}

Image Studio::step(size_t columns, Duration elapsed) {
    stream(columns);
    now_ += elapsed;
    draw();
    return renderer_->read_frame();
}

void Studio::draw() {
    update(input_.size);
}

Image Studio::shoot_with(bool GraphicsSettings::*effect) {
    const GraphicsSettings before = renderer_->settings();
    GraphicsSettings with_effect = before;
    with_effect.*effect = true;
    require(renderer_->configure(with_effect));
    Image picture = shoot();
    require(renderer_->configure(before));
    return picture;
}

void Studio::look(glm::dvec3 from, float yaw_degrees, float pitch_degrees) {
    input_.camera.position = from;
    input_.camera.yaw_degrees = yaw_degrees;
    input_.camera.pitch_degrees = pitch_degrees;
}

glm::ivec2 Studio::pixel_of(glm::dvec3 point) const {
    return input_.camera.project(point, input_.size).value();
}

void Studio::stream(size_t columns) {
    const glm::ivec3 centre = glm::floor(input_.camera.position);
    view_.centre = {centre.x, centre.y, centre.z};

    std::erase_if(loaded_, [&](ColumnKey key) {
        if (!view_.keeps(key)) {
            scene_->apply({.key = key});
        }
        return !view_.keeps(key);
    });
    for (int level = view_.settings.top_level(); level >= 0; --level) {
        for (const ColumnKey key : view_.columns(level)) {
            if (columns > 0 && loaded_.insert(key).second) {
                scene_->apply({.key = key, .column = share(world_.column(key, view_))});
                --columns;
            }
        }
    }
}

void Studio::update(glm::ivec2 picture_size) {
    FrameInput input = input_;
    input.size = picture_size;
    if (scene_) {
        scene_->set_far_relief(renderer_->settings().far_relief);
        input.scene = &scene_->update({input.camera.position, input.camera.forward(), view_}, now_);
    }
    renderer_->draw(input);
    require(renderer_->check_errors());
}

} // namespace farvox::client
