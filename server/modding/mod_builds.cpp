#include "server/modding/mod_builds.hpp"

#include "common/base/text.hpp"
#include "common/formats/build_files.hpp"
#include "common/formats/file_kinds.hpp"
#include "server/modding/limits.hpp"

namespace farvox::server {
namespace {

constexpr std::string_view builds_folder = "structures/";

std::vector<std::string_view> builds_of(const Mod& mod) {
    std::vector<std::string_view> names;
    for (const auto& [path, bytes] : mod.files) {
        if (path.starts_with(builds_folder) && has_build_extension(path)) {
            names.push_back(std::string_view(path).substr(builds_folder.size()));
        }
    }
    return names;
}

} // namespace

Result<ForeignBuild> read_mod_build(const Mod& mod, std::string_view name) {
    const std::string path = fmt::format("{}{}", builds_folder, name);
    const std::string* bytes = has_build_extension(path) ? mod.file(path) : nullptr;
    if (bytes == nullptr) {
        const std::optional<std::string_view> meant = nearest_word(name, builds_of(mod));
        return fail(ErrorCode::not_found, "the mod has no build {}; {}", path,
                    meant ? fmt::format("did you mean {}?", *meant) : "name its file, such as tower.schem");
    }
    Result<ForeignBuild> build = read_build(bytes_of(*bytes), limits::mod_box_cells);
    if (!build) {
        return fail(ErrorCode::bad_input, "{}: {}", mod.path_of(path), build.error().message);
    }
    return build;
}

Result<> check_mod_builds(const Mod& mod) {
    int64_t cells = 0;
    size_t data_blocks = 0;
    for (const std::string_view name : builds_of(mod)) {
        const ForeignBuild build = FARVOX_TRY(read_mod_build(mod, name));
        cells += std::ssize(build.cells);
        data_blocks += build.data.size();
        if (cells > limits::mod_build_cells || data_blocks > limits::mod_build_data_blocks) {
            return fail(ErrorCode::bad_input,
                        "{}: a mod's builds may have {} cells in all, and {} signs and containers",
                        mod.path_of(builds_folder), limits::mod_build_cells, limits::mod_build_data_blocks);
        }
    }
    return {};
}

} // namespace farvox::server
