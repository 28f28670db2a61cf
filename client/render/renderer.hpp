// Draws frames into the window's GL context. No header in this folder's top level includes GL.
#pragma once

#include "client/render/frame_input.hpp"
#include "client/render/graphics_settings.hpp"
#include "client/render/image.hpp"
#include "client/render/render_stats.hpp"
#include "common/base/result.hpp"
#include "common/textures/texture_set.hpp"

#include <memory>
#include <string>

namespace farvox::client {

class MeshTables;

// What the debug viewer can show. Ambient occlusion and the cascades are black while their effect is off.
enum class TargetView : uint8_t {
    albedo,
    normal,
    block_light,
    sky_light,
    depth,
    ambient_occlusion,
    cascade_0,
    cascade_1,
    cascade_2,
    cascade_3,
};

// By TargetView.
inline constexpr std::array target_view_names{"Albedo",    "Normal",    "Block light", "Sky light", "Depth",
                                              "Occlusion", "Cascade 0", "Cascade 1",   "Cascade 2", "Cascade 3"};

struct TargetImage {
    void* id = nullptr; // an ImTextureID, the right way up
    glm::ivec2 size{0};
};

struct RendererSetup {
    void* (*find_gl_function)(const char* name) = nullptr; // SDL_GL_GetProcAddress
    std::string font_path;                                 // for what the signs' pixel font lacks
    GraphicsSettings settings;
};

// Needs a current GL 3.3 core context for all its life. The window needs no depth buffer, and no sRGB conversion.
class Renderer {
public:
    // Fails if the driver is too old or a shader does not compile.
    static Result<std::unique_ptr<Renderer>> create(const RendererSetup& setup);
    ~Renderer();

    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    // Drops all meshes and loads these blocks' textures. Call it for each new Scene, before its first frame.
    void enter_world(std::shared_ptr<const MeshTables> tables, EntityKindsPtr kinds);
    void leave_world();

    // Of the world that was entered, which starts with the installed ones.
    void set_textures(TextureSetPtr textures);
    const TextureSetPtr& textures() const;

    // Takes effect in the next frame. On an error the old settings stay.
    Result<> configure(const GraphicsSettings& settings);
    const GraphicsSettings& settings() const;

    // Reads shaders/ again. On an error, which names the file and line, the old shaders stay.
    Result<> reload_shaders();

    // Fills the window, and leaves it bound for the UI.
    void draw(const FrameInput& input);

    // The window as drawn so far. Call it before swapping buffers.
    Image read_frame() const;

    // Waits until the GPU has done all that it was given.
    void finish() const;

    // A picture of one of the last frame's targets, valid until the next call for the same view.
    TargetImage view_target(TargetView view);

    const RenderStats& stats() const;

    // The GPU and its GL version.
    const std::string& device() const;

    // The first GL error since the last call.
    Result<> check_errors() const;

private:
    struct Parts;

    explicit Renderer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace farvox::client
