#include "client/render/ui_pass.hpp"

#include "client/render/gl/objects.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace farvox::client {

UiPass::UiPass() : started_(ImGui_ImplOpenGL3_Init("#version 330 core")) {}

UiPass::~UiPass() {
    if (started_) {
        ImGui_ImplOpenGL3_Shutdown();
    }
}

// The backend restores the binding that it finds, but only on the unit that is active.
void UiPass::begin_frame() {
    glActiveTexture(GL_TEXTURE0);
    ImGui_ImplOpenGL3_NewFrame();
    fonts_loaded_ = true;
}

void UiPass::reload_fonts() {
    if (fonts_loaded_) {
        glActiveTexture(GL_TEXTURE0);
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
}

void UiPass::draw(ImDrawData* lists) const {
    FARVOX_ASSERT(fonts_loaded_);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(lists);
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
