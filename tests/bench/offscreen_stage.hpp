// Draws generated columns through the real scene and renderer, with no window and no server.
#pragma once

#include "client/render/renderer.hpp"
#include "client/scene/scene.hpp"

#include <glm/vec2.hpp>

#include <memory>

struct SDL_Window;

namespace farvox {

// A GL 3.3 core context, which is current for as long as this lives. It is a GPU's if there is one.
class OffscreenContext {
public:
    static Result<std::unique_ptr<OffscreenContext>> create(glm::ivec2 largest_picture);
    ~OffscreenContext();

    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

private:
    OffscreenContext() = default;

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
};

// One scene, seen from one place. Needs an OffscreenContext.
class OffscreenStage {
public:
    static Result<std::unique_ptr<OffscreenStage>> create(const client::MeshTablesPtr& tables,
                                                          const client::FrameInput& input, const View& view);

    void add(Column column);

    // Meshes all that was added, and draws it.
    Result<Image> shoot(const client::GraphicsSettings& settings, glm::ivec2 size);

    size_t quads() const { return scene_.stats().mesh_bytes / sizeof(client::Quad); }

private:
    OffscreenStage(const client::MeshTablesPtr& tables, const client::FrameInput& input, const View& view);

    void draw(glm::ivec2 size);

    std::unique_ptr<Executor> executor_ = make_inline_executor();
    client::Scene scene_;
    std::unique_ptr<client::Renderer> renderer_;
    client::FrameInput input_;
    View view_;
    TimePoint now_;
};

} // namespace farvox
