#include "server/tools/png_file.hpp"

#include <stb_image_write.h>

namespace farvox::server {
namespace {

// A pixel has a byte for each channel.
template <typename Pixel>
Result<std::string> png_of(glm::ivec2 size, std::span<const Pixel> pixels) {
    static_assert(sizeof(Rgb) == 3 && sizeof(Rgba) == 4);
    std::string png;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), static_cast<size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, size.x, size.y, sizeof(Pixel), pixels.data(), 0) == 0) {
        return fail("there is not enough memory for a picture of {}x{} pixels; give a smaller size", size.x, size.y);
    }
    return png;
}

} // namespace

Result<std::string> encode_png(const Image& image) {
    return png_of({image.width, image.height}, std::span(image.pixels));
}

Result<> write_png(const Path& path, glm::ivec2 size, std::span<const Rgb> pixels) {
    const std::string png = FARVOX_TRY(png_of(size, pixels));
    return write_file(path, png);
}

} // namespace farvox::server
