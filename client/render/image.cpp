#include "client/render/image.hpp"

#include "common/base/files.hpp"
#include "common/base/limits.hpp"
#include "common/base/text.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace farvox::client {
namespace {

constexpr int channels = sizeof(Rgba);

bool is_texture_name(std::string_view name) {
    const auto allowed = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_'; };
    return !name.empty() && std::all_of(name.begin(), name.end(), allowed);
}

} // namespace

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data), static_cast<size_t>(size));
    };
    stbi_write_png_to_func(append, &bytes, image.width, image.height, channels, image.pixels.data(), 0);
    return bytes;
}

Result<Image> load_block_texture(std::string_view name) {
    if (!is_texture_name(name)) {
        return fail("the texture name '{}' may hold only a-z, 0-9 and _", escape_controls(name));
    }
    const Path path = shared_path(fmt::format("assets/textures/{}.png", name));
    const Result<std::string> file = read_file(path, limits::texture_file_bytes);
    FARVOX_TRY(file);

    const auto* bytes = reinterpret_cast<const stbi_uc*>(file->data());
    const auto size = static_cast<int>(file->size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) != 0 &&
        std::max(width, height) > limits::texture_side) {
        return fail("{} is {}x{}; a texture may be at most {} on a side", path.string(), width, height,
                    limits::texture_side);
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytes, size, &width, &height, nullptr, channels), &stbi_image_free);
    if (!pixels) {
        return fail("{} is not a readable image: {}", path.string(), stbi_failure_reason());
    }
    Image image = Image::filled(width, height);
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * channels);
    return image;
}

} // namespace farvox::client
