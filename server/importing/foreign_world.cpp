#include "server/importing/foreign_world.hpp"

#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "server/importing/anvil/anvil_world.hpp"
#include "server/importing/luanti/luanti_world.hpp"
#include "server/importing/world_import.hpp"

#include <fstream>

namespace farvox::server {
namespace {

enum class WorldFileKind : uint8_t { other, zip, sqlite, region };

// First bytes count for more than a name.
WorldFileKind kind_of_world_file(const Path& file) {
    constexpr std::string_view sqlite_magic = "SQLite format 3";
    std::string start(sqlite_magic.size(), '\0');
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    }
    const std::string extension = fold_case(file.extension().string());
    if (start.starts_with("PK\3\4")) {
        return WorldFileKind::zip;
    }
    if (start == sqlite_magic || extension == ".sqlite") {
        return WorldFileKind::sqlite;
    }
    if (extension == ".zip" || extension == ".mcworld") {
        return WorldFileKind::zip;
    }
    return extension == ".mca" || extension == ".mcr" ? WorldFileKind::region : WorldFileKind::other;
}

// A file that a person may well pick to mean the world that it is in.
bool stands_for_its_folder(const Path& file) {
    return file.filename() == "level.dat" || file.filename() == "world.mt";
}

} // namespace

bool looks_like_world(const Path& source) {
    std::error_code ignored;
    return std::filesystem::is_directory(source, ignored) || stands_for_its_folder(source) ||
           kind_of_world_file(source) != WorldFileKind::other;
}

namespace importing {

Result<ForeignWorldPtr> open_foreign_world(const Path& source) {
    std::error_code error;
    Path path = std::filesystem::canonical(source, error);
    if (error) {
        return fail(ErrorCode::not_found, "cannot read {}: {}", source.string(), error.message());
    }
    if (stands_for_its_folder(path)) {
        path = path.parent_path();
    }
    if (std::filesystem::is_directory(path, error)) {
        const bool is_luanti = file_exists(path / "world.mt") || file_exists(path / "map.sqlite");
        return is_luanti ? open_luanti_folder(path) : open_anvil_world(disk_files(), path);
    }
    if (!std::filesystem::is_regular_file(path, error)) {
        return fail(ErrorCode::bad_input, "{} is neither a file nor a folder", path.string());
    }
    switch (kind_of_world_file(path)) {
    case WorldFileKind::zip: {
        SourceFilesPtr files = FARVOX_TRY(open_zip(path));
        return open_anvil_world(std::move(files), "/");
    }
    case WorldFileKind::sqlite:
        return open_luanti_map(path);
    case WorldFileKind::region:
        return open_anvil_region(path);
    case WorldFileKind::other:
        break;
    }
    return fail(ErrorCode::bad_input, "{} is not a world; give its folder, a zip of that, a region file or map.sqlite",
                path.string());
}

std::optional<std::string> setting_in(std::string_view text, std::string_view key) {
    std::optional<std::string> value;
    for (std::string_view line : split(text, '\n')) {
        line = line.substr(0, line.find('\r'));
        if (const size_t equals = line.find('='); equals != line.npos && trim(line.substr(0, equals)) == key) {
            value = trim(line.substr(equals + 1));
        }
    }
    return value;
}

uint64_t signature_of(const Path& file) {
    std::error_code missing;
    const auto changed = std::filesystem::last_write_time(file, missing).time_since_epoch().count();
    return mix_bits(mix_bits(static_cast<uint64_t>(changed)) + std::filesystem::file_size(file, missing));
}

} // namespace importing
} // namespace farvox::server
