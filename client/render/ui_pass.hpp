// The last pass of a frame: Dear ImGui's draw lists, and the images that they show.
#pragma once

#include "client/render/image.hpp"
#include "common/base/result.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <span>

struct ImDrawData;

namespace farvox::client {

// Make it after the Renderer and the ImGui context, and end it before them.
//
// It stands in for ImGui's own GL backend, whose version 1.86 writes each draw list over the one before in a single
// buffer. Some drivers, such as nouveau, are then still reading it, and the UI flickers.
class UiPass {
public:
    static Result<std::unique_ptr<UiPass>> create();
    ~UiPass();

    UiPass(const UiPass&) = delete;
    UiPass& operator=(const UiPass&) = delete;

    // Call it before the first frame, and between frames after ImGui's fonts have changed.
    void load_fonts();

    // Replaces a part of the fonts' atlas.
    void patch_fonts(glm::ivec2 corner, glm::ivec2 size, std::span<const uint8_t> coverage);

    // Draws over whatever the window holds.
    void draw(const ImDrawData& lists);

private:
    struct Parts;

    explicit UiPass(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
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
