#include "common/formats/file_kinds.hpp"

#include "common/base/text.hpp"
#include "common/formats/build_files.hpp"

#include <algorithm>

namespace farvox {

bool has_build_extension(const Path& file) {
    return std::ranges::count(build_extensions, fold_case(file.extension().string())) > 0;
}

bool is_named_like_world(const Path& source) {
    constexpr auto world_extensions =
        std::to_array<std::string_view>({".zip", ".mcworld", ".mca", ".mcr", ".dat", ".sqlite", ".mt"});
    std::error_code ignored;
    return is_directory(source, ignored) ||
           std::ranges::count(world_extensions, fold_case(source.extension().string())) > 0;
}

} // namespace farvox
