#include "server/tools/png_file.hpp"

#include "common/base/text.hpp"
#include "common/formats/deflate.hpp"

#include <zlib.h>

namespace farvox::server {
namespace {

std::string big_endian(size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string checked = std::string(type).append(data);
    return big_endian(data.size()) + checked + big_endian(crc32_z(0, bytes_of(checked).data(), checked.size()));
}

// A pixel has a byte for each channel. The rows are not filtered, since these pictures repeat whole colours: a map is
// then half as large as stb writes it.
template <typename Pixel>
std::string png_of(glm::ivec2 size, std::span<const Pixel> pixels) {
    static_assert(sizeof(Rgb) == 3 && sizeof(Rgba) == 4);
    constexpr char colour_type = sizeof(Pixel) == 3 ? 2 : 6;
    const auto width = static_cast<size_t>(size.x);

    std::string rows;
    rows.reserve(pixels.size_bytes() + static_cast<size_t>(size.y));
    for (size_t first = 0; first < pixels.size(); first += width) {
        rows.push_back(0);
        rows.append(reinterpret_cast<const char*>(&pixels[first]), width * sizeof(Pixel));
    }
    const std::string header =
        big_endian(width) + big_endian(static_cast<size_t>(size.y)) + std::string{8, colour_type, 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) +
           png_chunk("IDAT", text_of(deflate_bytes(bytes_of(rows), DeflateWrapper::zlib))) + png_chunk("IEND", "");
}

} // namespace

Result<std::string> encode_png(const Image& image) {
    return png_of({image.width, image.height}, std::span(image.pixels));
}

std::string encode_png(glm::ivec2 size, std::span<const Rgb> pixels) {
    return png_of(size, pixels);
}

Result<> check_png_name(const Path& path) {
    if (fold_case(path.extension().string()) != ".png") {
        return fail(ErrorCode::bad_input, "give --out a name that ends in .png, not '{}'", path.string());
    }
    return {};
}

Result<> write_png(const Path& path, glm::ivec2 size, std::span<const Rgb> pixels) {
    return write_file(path, png_of(size, pixels));
}

} // namespace farvox::server
