#include "client/render/terrain/texture_array.hpp"

#include "common/base/log.hpp"

#include <bit>

namespace farvox::client {

int layers_per_slice() {
    const auto slices = static_cast<size_t>(gl::driver_limit(GL_MAX_ARRAY_TEXTURE_LAYERS));
    return static_cast<int>(std::bit_ceil((limits::texture_layers + slices - 1) / slices));
}

TextureArray::TextureArray(TextureSetPtr pictures, size_t wanted_layers)
    : pictures_(std::move(pictures)), averages_(std::min(wanted_layers + 1, limits::texture_layers)) {
    const int slices = (static_cast<int>(averages_.size()) + rows_ - 1) / rows_;
    for (int level = 0; level < layer_levels; ++level) {
        array_.allocate({layer_side >> level, (layer_side >> level) * rows_}, nullptr, slices, level);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, layer_levels - 1);
    const int first = layer_of("", LayerAlpha::cutout, {255, 255, 255});
    FARVOX_ASSERT(first == plain_layer);
}

int TextureArray::layer_of(const std::string& picture, LayerAlpha alpha, Rgba stand_in) {
    Source source{picture, alpha, picture.empty() ? std::bit_cast<uint32_t>(stand_in) : 0};
    if (const auto found = layers_.find(source); found != layers_.end()) {
        return found->second.number;
    }
    if (layers_.size() == averages_.size()) {
        return plain_layer;
    }
    const Layer layer{static_cast<int>(layers_.size()), stand_in};
    paint(source, layer);
    layers_.emplace(std::move(source), layer);
    return layer.number;
}

void TextureArray::set_pictures(TextureSetPtr pictures) {
    pictures_ = std::move(pictures);
    for (const auto& [source, layer] : layers_) {
        paint(source, layer);
    }
}

void TextureArray::set_smooth(bool smooth) {
    array_.set_sampling(smooth ? gl::Sampling{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT}
                               : gl::Sampling{GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST, GL_REPEAT});
}

void TextureArray::paint(const Source& source, const Layer& layer) {
    const Result<Image> picture = pictures_->load(source.picture);
    if (!picture && !source.picture.empty() && pictures_->is_complete) {
        log::warn("{}; drawing a plain colour instead", picture.error().message);
    }
    const LayerMipmaps levels = make_layer(picture ? *picture : speckled_picture(layer.stand_in), source.alpha);
    averages_[layer.number] = levels.back().pixels[0];
    array_.bind();
    for (int level = 0; level < layer_levels; ++level) {
        const Image& image = levels[level];
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, layer.number % rows_ * image.height, layer.number / rows_,
                        image.width, image.height, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    }
}

} // namespace farvox::client
