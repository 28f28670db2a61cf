#include "client/ui/forms/form_pictures.hpp"

#include "client/ui/limits.hpp"

namespace farvox::client::ui {

bool FormPictures::set_textures(const TextureSetPtr& textures) {
    if (textures == textures_) {
        return false;
    }
    textures_ = textures;
    pictures_.clear();
    return true;
}

const FormPictures::Picture& FormPictures::find(const std::string& name) {
    static const Picture left_out;
    if (!pictures_.contains(name) && pictures_.size() >= limits::form_pictures) {
        return left_out;
    }
    const auto [found, is_new] = pictures_.try_emplace(name);
    if (is_new) {
        if (const Result<Image> image = textures_->load(name)) {
            found->second = {UiTexture(*image), static_cast<float>(image->width) / static_cast<float>(image->height)};
        }
    }
    return found->second;
}

} // namespace farvox::client::ui
