#include "client/render/image.hpp"

#include <stb_image_write.h>

namespace farvox::client {

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data), static_cast<size_t>(size));
    };
    stbi_write_png_to_func(append, &bytes, image.width, image.height, sizeof(Rgba), image.pixels.data(), 0);
    return bytes;
}

} // namespace farvox::client
