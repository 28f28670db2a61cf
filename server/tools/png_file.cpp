#include "server/tools/png_file.hpp"

#include <stb_image_write.h>

namespace farvox::server {

Result<> write_png(const Path& path, glm::ivec2 size, std::span<const Rgb> pixels) {
    static_assert(sizeof(Rgb) == 3);
    std::string png;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), static_cast<size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, size.x, size.y, sizeof(Rgb), pixels.data(), 0) == 0) {
        return fail("there is not enough memory for a picture of {}x{} pixels; give a smaller size", size.x, size.y);
    }
    return write_file(path, png);
}

} // namespace farvox::server
