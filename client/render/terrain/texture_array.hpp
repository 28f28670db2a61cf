// The texture array that blocks, items and entities wear, filled a layer at a time as they are first asked for.
#pragma once

#include "client/appearance/texture_layers.hpp"
#include "client/render/gl/objects.hpp"
#include "common/textures/texture_set.hpp"

#include <map>

namespace farvox::client {

// How many layers lie above each other in one slice of the array. It is 1 unless the driver has fewer slices than
// limits::texture_layers: OpenGL 3.3 promises only 256.
int layers_per_slice();

class TextureArray {
public:
    // Near white, for things that bring their own colour, and for those that find the array full.
    static constexpr int plain_layer = 0;

    TextureArray(TextureSetPtr pictures, size_t wanted_layers);

    // `stand_in` is the colour of a picture that is missing.
    int layer_of(const std::string& picture, LayerAlpha alpha, Rgba stand_in);

    Rgba average(int layer) const { return averages_[layer]; }

    // Paints every layer again.
    void set_pictures(TextureSetPtr pictures);
    const TextureSetPtr& pictures() const { return pictures_; }

    void set_smooth(bool smooth);
    size_t bytes() const { return array_.bytes(); }

private:
    struct Source {
        std::string picture;
        LayerAlpha alpha = LayerAlpha::cutout;
        uint32_t nameless_colour = 0; // tells apart the stand-ins that have no picture's name

        auto operator<=>(const Source&) const = default;
    };

    struct Layer {
        int number = 0;
        Rgba stand_in;
    };

    void paint(const Source& source, const Layer& layer);

    TextureSetPtr pictures_;
    int rows_ = layers_per_slice();
    std::map<Source, Layer> layers_;
    std::vector<Rgba> averages_; // by layer, for all that there is room for
    gl::Texture array_{gl::Unit::block_textures, GL_TEXTURE_2D_ARRAY, gl::rgba8};
};

} // namespace farvox::client
