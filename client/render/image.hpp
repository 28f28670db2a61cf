// Writes a picture as a file.
#pragma once

#include "common/asset/pixels.hpp"

#include <string>

namespace farvox::client {

// The bytes of a PNG file.
std::string encode_png(const Image& image);

} // namespace farvox::client
