#include "common/asset/pixels.hpp"

#include "common/base/byte_io.hpp"

#include <algorithm>

namespace farvox {

Bytes encode_pixels(const Image& image) {
    Bytes bytes;
    append(bytes, static_cast<uint16_t>(image.width));
    append(bytes, static_cast<uint16_t>(image.height));
    const auto* first = reinterpret_cast<const uint8_t*>(image.pixels.data());
    bytes.insert(bytes.end(), first, first + image.pixels.size() * sizeof(Rgba));
    return bytes;
}

Result<Image> decode_pixels(ByteView bytes, int max_side) {
    ByteReader in(bytes);
    const int width = in.read<uint16_t>();
    const int height = in.read<uint16_t>();
    if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
        return fail("a texture is {}x{}; each side must be from 1 to {}", width, height, max_side);
    }
    if (in.rest().size() != sizeof(Rgba) * width * height) {
        return fail("a texture of {}x{} has {} bytes of pixels", width, height, in.rest().size());
    }
    Image image = Image::filled(width, height);
    std::memcpy(static_cast<void*>(image.pixels.data()), in.rest().data(), in.rest().size());
    return image;
}

} // namespace farvox
