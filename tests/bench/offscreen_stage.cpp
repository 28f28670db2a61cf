#include "tests/bench/offscreen_stage.hpp"

#include "tests/support/base_kinds.hpp"

#include <SDL.h>

namespace farvox {

using namespace client;

namespace {

constexpr int most_frames = 10000;

// Longer than a column waits for neighbours that will not come.
constexpr std::chrono::seconds long_frame{3};
constexpr int quiet_frames = 3;

} // namespace

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create(glm::ivec2 largest_picture) {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fail("SDL cannot start: {}", SDL_GetError());
    }
    std::unique_ptr<OffscreenContext> made(new OffscreenContext);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    made->window_ = SDL_CreateWindow("", 0, 0, largest_picture.x, largest_picture.y, SDL_WINDOW_OPENGL);
    made->context_ = made->window_ != nullptr ? SDL_GL_CreateContext(made->window_) : nullptr;
    if (made->context_ == nullptr) {
        return fail("there is no OpenGL 3.3 to draw with: {}", SDL_GetError());
    }
    return made;
}

OffscreenContext::~OffscreenContext() {
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

Result<std::unique_ptr<OffscreenStage>> OffscreenStage::create(const MeshTablesPtr& tables, const FrameInput& input,
                                                               const View& view) {
    std::unique_ptr<OffscreenStage> stage(new OffscreenStage(tables, input, view));
    stage->renderer_ = FARVOX_TRY(Renderer::create({.find_gl_function = SDL_GL_GetProcAddress}));
    stage->renderer_->enter_world(tables, base_entity_kinds());
    return stage;
}

OffscreenStage::OffscreenStage(const MeshTablesPtr& tables, const FrameInput& input, const View& view)
    : scene_(tables, *executor_, {.fade = {}}), input_(input), view_(view) {}

void OffscreenStage::add(Column column) {
    const ColumnKey key = column.key;
    scene_.apply({.key = key, .column = share(std::move(column))});
}

// The scene never calls a part of a view settled, so this waits until it has had nothing to do for some frames.
Result<Image> OffscreenStage::shoot(const GraphicsSettings& settings, glm::ivec2 size) {
    FARVOX_TRY(renderer_->configure(settings));
    for (int frame = 0, quiet = 0; quiet < quiet_frames; ++frame) {
        if (frame == most_frames) {
            return fail("the scene did not settle in {} frames", most_frames);
        }
        now_ += long_frame;
        draw({0, 0});
        const SceneStats stats = scene_.stats();
        quiet = stats.waiting + stats.meshing + stats.awaiting_upload == 0 ? quiet + 1 : 0;
    }
    do {
        draw(size);
    } while (!renderer_->stats().is_settled);
    FARVOX_TRY(renderer_->check_errors());
    return renderer_->read_frame();
}

void OffscreenStage::draw(glm::ivec2 size) {
    input_.size = size;
    input_.scene = &scene_.update({input_.camera.position, input_.camera.forward(), view_}, now_);
    renderer_->draw(input_);
}

} // namespace farvox
