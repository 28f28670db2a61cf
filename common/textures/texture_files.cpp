#include "common/textures/texture_files.hpp"

#include "common/base/files.hpp"
#include "common/base/limits.hpp"
#include "common/base/text.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cstring>

namespace farvox {
namespace {

constexpr int channels = sizeof(Rgba);

bool is_texture_name(std::string_view name) {
    const auto allowed = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_'; };
    return !name.empty() && name.size() <= limits::asset_name_bytes && std::ranges::all_of(name, allowed);
}

} // namespace

Result<std::vector<std::string>> list_texture_files() {
    const Path folder = shared_path("assets/textures");
    std::vector<std::string> names;
    std::error_code failure;
    for (std::filesystem::directory_iterator file(folder, failure), end; file != end; file.increment(failure)) {
        if (file->path().extension() == ".png" && is_texture_name(file->path().stem().string())) {
            names.push_back(file->path().stem().string());
        }
    }
    if (failure) {
        return fail("cannot read {}: {}", folder.string(), failure.message());
    }
    std::ranges::sort(names);
    return names;
}

Result<Image> load_texture_file(std::string_view name) {
    if (!is_texture_name(name)) {
        return fail("the texture name '{}' may hold only a-z, 0-9 and _", escape_controls(name));
    }
    const Path path = shared_path(fmt::format("assets/textures/{}.png", name));
    const std::string file = FARVOX_TRY(read_file(path, limits::texture_file_bytes));
    return decode_png(path.string(), file);
}

Result<Image> decode_png(std::string_view file_name, std::string_view file, int max_side) {
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const auto size = static_cast<int>(file.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) != 0 && std::max(width, height) > max_side) {
        return fail("{} is {}x{}; a texture may be at most {} on a side", file_name, width, height, max_side);
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytes, size, &width, &height, nullptr, channels), &stbi_image_free);
    if (!pixels) {
        return fail("{} is not a readable image: {}", file_name, stbi_failure_reason());
    }
    Image image = Image::filled(width, height);
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * channels);
    return image;
}

} // namespace farvox
