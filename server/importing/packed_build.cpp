#include "server/importing/packed_build.hpp"

#include "common/base/text.hpp"
#include "common/formats/build_files.hpp"
#include "common/formats/file_kinds.hpp"
#include "server/importing/anvil/source_files.hpp"
#include "server/importing/world_import.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace farvox::server {
namespace {

using importing::SourceFiles;

constexpr size_t most_folders_with_builds = 2000;
constexpr size_t most_named_builds = 20;

bool is_part_of_world(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>({"level.dat", "levelname.txt", "world.mt", "map.sqlite"});
    return std::ranges::count(names, name) > 0 || name.ends_with(".mca") || name.ends_with(".mcr");
}

// macOS adds a hidden file of the same extension for each one that it packs.
bool is_hidden_name(std::string_view name) {
    return name.starts_with('.') || name == "__MACOSX";
}

// None if there is a world, or so many folders that one might lie further down. Our own worlds are passed over.
std::vector<Path> builds_under(const SourceFiles& files, const Path& root) {
    std::vector<Path> builds;
    std::vector<Path> folders{root};
    for (size_t next = 0; next < folders.size(); ++next) {
        const Path folder = folders[next];
        const Result<std::vector<std::string>> names = files.list(folder);
        if (!names || files.find(folder / "world.db")) {
            continue;
        }
        for (const std::string& name : *names) {
            if (is_part_of_world(name) || folders.size() > most_folders_with_builds) {
                return {};
            }
            const bool is_file = files.find(folder / name).has_value();
            if (!is_hidden_name(name) && (!is_file || has_build_extension(name))) {
                (is_file ? builds : folders).push_back(folder / name);
            }
        }
    }
    return builds;
}

Result<std::optional<ForeignBuild>> read_only_build(const SourceFiles& files, const Path& root,
                                                    std::string_view advice) {
    const std::vector<Path> builds = builds_under(files, root);
    if (builds.empty()) {
        return std::optional<ForeignBuild>();
    }
    if (builds.size() > 1) {
        std::vector<std::string> names;
        for (size_t index = 0; index < std::min(builds.size(), most_named_builds); ++index) {
            names.push_back(escape_controls(builds[index].lexically_relative(root).string()));
        }
        return fail(ErrorCode::bad_input, "{} holds {} builds; {}: {}{}", files.describe(root), builds.size(), advice,
                    fmt::join(names, ", "), builds.size() > names.size() ? " and more" : "");
    }
    const Bytes file = FARVOX_TRY(files.read_whole(builds.front(), limits::build_file_bytes));
    Result<ForeignBuild> build = read_build(file);
    if (!build) {
        return fail(build.error().code, "cannot read {}: {}", files.describe(builds.front()), build.error().message);
    }
    return std::optional(*std::move(build));
}

} // namespace

Result<std::optional<ForeignBuild>> read_source_as_build(const Path& source) {
    if (!looks_like_world(source)) {
        ForeignBuild build = FARVOX_TRY(read_build_file(source));
        return std::optional(std::move(build));
    }
    std::error_code ignored;
    if (std::filesystem::is_directory(source, ignored)) {
        return read_only_build(*importing::disk_files(), source, "give one of them");
    }
    if (std::filesystem::is_regular_file(source, ignored)) {
        if (const Result<importing::SourceFilesPtr> zip = importing::open_zip(source)) {
            return read_only_build(**zip, "/", "unpack it, and give one of them");
        }
    }
    return std::optional<ForeignBuild>();
}

std::string name_of_build_source(const Path& source) {
    return (source.has_filename() ? source : source.parent_path()).filename().string();
}

} // namespace farvox::server
