// The textures that are installed with this program, in assets/textures. No server's bytes come here.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/base/limits.hpp"

#include <string>

namespace farvox {

// Sorted. Files whose names no block could give are passed over.
Result<std::vector<std::string>> list_texture_files();

// Decodes assets/textures/NAME.png. The name may come from a server, so it cannot leave that folder.
Result<Image> load_texture_file(std::string_view name);

// `file_name` is what messages call the file.
Result<Image> decode_png(std::string_view file_name, std::string_view file, int max_side = limits::texture_side);

} // namespace farvox
