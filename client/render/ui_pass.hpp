// The last pass of a frame: Dear ImGui's draw lists, and the images that they show.
#pragma once

#include "client/render/image.hpp"

#include <memory>

struct ImDrawData;

namespace farvox::client {

// Make it after the Renderer and the ImGui context, and end it before them.
class UiPass {
public:
    UiPass();
    ~UiPass();

    UiPass(const UiPass&) = delete;
    UiPass& operator=(const UiPass&) = delete;

    // False if ImGui could not load OpenGL, which it does by itself. Nothing else may then be called.
    bool started() const { return started_; }

    // Call it before ImGui::NewFrame.
    void begin_frame();

    // Call it between frames, after ImGui's fonts have changed.
    void reload_fonts();

    // Draws over whatever the window holds.
    void draw(ImDrawData* lists) const;

private:
    bool started_;
    bool fonts_loaded_ = false;
};

// An image for ImGui::Image. It must not outlive the GL context.
class UiTexture {
public:
    enum class Filter : bool { nearest, linear };

    explicit UiTexture(const Image& image, Filter filter = Filter::nearest);
    UiTexture(UiTexture&&) noexcept;
    UiTexture& operator=(UiTexture&&) noexcept;
    ~UiTexture();

    // The size may change; the id stays.
    void update(const Image& image);

    // An ImTextureID.
    void* id() const;

private:
    struct Storage;
    std::unique_ptr<Storage> storage_;
};

} // namespace farvox::client
