#include "client/render/ui_pass.hpp"

#include "client/render/gl/program.hpp"

#include <imgui.h>

#include <array>

namespace farvox::client {
namespace {

static_assert(sizeof(ImDrawIdx) == sizeof(GLushort));

void draw_clipped(const ImDrawCmd& command, glm::ivec2 window_size) {
    const glm::ivec2 first{command.ClipRect.x, command.ClipRect.y};
    const glm::ivec2 end{command.ClipRect.z, command.ClipRect.w};
    if (first.x >= end.x || first.y >= end.y) {
        return;
    }
    glScissor(first.x, window_size.y - end.y, end.x - first.x, end.y - first.y);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(std::bit_cast<uintptr_t>(command.GetTexID())));
    glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_SHORT,
                             std::bit_cast<const void*>(command.IdxOffset * sizeof(ImDrawIdx)),
                             static_cast<GLint>(command.VtxOffset));
}

} // namespace

struct UiPass::Parts {
    explicit Parts(gl::Program loaded) : program(std::move(loaded)) {}

    gl::Program program;
    gl::VertexArray array;
    gl::Buffer vertices;
    gl::Buffer indices;
    gl::Texture fonts{gl::Unit::source, GL_TEXTURE_2D, gl::r8, gl::bilinear};
};

Result<std::unique_ptr<UiPass>> UiPass::create() {
    gl::Program program = FARVOX_TRY(gl::Program::load("ui.vert", "ui.frag", ""));
    return std::unique_ptr<UiPass>(new UiPass(std::make_unique<Parts>(std::move(program))));
}

UiPass::UiPass(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset; // a list may pass 65,536 vertices
    glBindVertexArray(parts_->array.name());
    glBindBuffer(GL_ARRAY_BUFFER, parts_->vertices.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, parts_->indices.name());
    gl::add_attribute<ImDrawVert>(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
    gl::add_attribute<ImDrawVert>(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
    gl::add_attribute<ImDrawVert>(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
}

UiPass::~UiPass() = default;

void UiPass::load_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* texels = nullptr;
    glm::ivec2 size{0};
    atlas.GetTexDataAsAlpha8(&texels, &size.x, &size.y);
    parts_->fonts.allocate(size, texels);
    constexpr std::array<GLint, 4> white_ink{GL_ONE, GL_ONE, GL_ONE, GL_RED};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, white_ink.data());
    atlas.SetTexID(parts_->fonts.ui_id());
    atlas.ClearTexData();
}

void UiPass::patch_fonts(glm::ivec2 corner, glm::ivec2 size, std::span<const uint8_t> coverage) {
    parts_->fonts.write(corner, size, coverage.data());
}

void UiPass::draw(const ImDrawData& lists) {
    const glm::vec2 window_size{lists.DisplaySize.x, lists.DisplaySize.y};
    gl::draw_into(0, window_size);
    gl::set_state({.blend = gl::Blend::premultiplied});
    parts_->program.use();
    parts_->program.set("u_window_size", window_size);
    parts_->fonts.bind(); // which makes its unit the active one
    glBindVertexArray(parts_->array.name());

    glEnable(GL_SCISSOR_TEST);
    for (int index = 0; index < lists.CmdListsCount; ++index) {
        const ImDrawList& list = *lists.CmdLists[index];
        parts_->vertices.assign(std::span(list.VtxBuffer.begin(), list.VtxBuffer.end()), GL_STREAM_DRAW);
        parts_->indices.assign(std::span(list.IdxBuffer.begin(), list.IdxBuffer.end()), GL_STREAM_DRAW);
        for (const ImDrawCmd& command : list.CmdBuffer) {
            draw_clipped(command, window_size);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

struct UiTexture::Storage {
    gl::Texture texture;
};

UiTexture::UiTexture(const Image& image, Filter filter)
    : storage_(std::make_unique<Storage>(Storage{
          {gl::Unit::source, GL_TEXTURE_2D, gl::rgba8, filter == Filter::linear ? gl::bilinear : gl::Sampling{}}})) {
    update(image);
}

UiTexture::UiTexture(UiTexture&&) noexcept = default;
UiTexture& UiTexture::operator=(UiTexture&&) noexcept = default;
UiTexture::~UiTexture() = default;

void UiTexture::update(const Image& image) {
    storage_->texture.allocate({image.width, image.height}, image.pixels.data());
}

void* UiTexture::id() const {
    return storage_->texture.ui_id();
}

} // namespace farvox::client
