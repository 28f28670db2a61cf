#include "server/importing/anvil/save_layout.hpp"

#include "common/base/text.hpp"
#include "common/formats/deflate.hpp"
#include "common/formats/nbt.hpp"
#include "server/importing/limits.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server::importing {
namespace {

constexpr int32_t furthest_region = 60'000; // past Minecraft's border
constexpr int deepest_save = 3;             // folders below what was given
constexpr size_t most_searched_folders = 2000;

// Where a save keeps the Overworld: since 26.1, and before. The others are for a dimension's own folder.
constexpr std::array region_places{"dimensions/minecraft/overworld/region", "region", "", "DIM-1/region",
                                   "DIM1/region"};

constexpr std::array other_dimensions{"DIM-1", "DIM1", "dimensions/minecraft/the_nether",
                                      "dimensions/minecraft/the_end"};

Path below(const Path& folder, std::string_view relative) {
    return relative.empty() ? folder : folder / relative;
}

bool has_name_ending(const SourceFiles& files, const Path& folder, std::string_view ending) {
    const Result<std::vector<std::string>> names = files.list(folder);
    return names && std::ranges::any_of(*names, [&](const std::string& name) { return name.ends_with(ending); });
}

std::optional<Path> own_region_folder(const SourceFiles& files, const Path& folder) {
    for (const char* place : region_places) {
        const Result<std::vector<std::string>> names = files.list(below(folder, place));
        if (names &&
            std::ranges::any_of(*names, [](const std::string& name) { return region_named(name).has_value(); })) {
            return below(folder, place);
        }
    }
    return std::nullopt;
}

std::optional<Path> served_region_folder(const SourceFiles& files, const Path& folder) {
    const Result<Bytes> settings = files.read_whole(folder / "server.properties", limits::import_settings_bytes);
    if (!settings) {
        return std::nullopt;
    }
    const std::string name = setting_in(text_of(*settings), "level-name").value_or("world");
    const Path save = (folder / name).lexically_normal();
    return *save.lexically_relative(folder).begin() == ".." ? std::nullopt : own_region_folder(files, save);
}

std::optional<Error> explain_other_world(const SourceFiles& files, const Path& folder) {
    const std::string name = files.describe(folder);
    if (files.find(folder / "world.mt") || files.find(folder / "map.sqlite")) {
        return fail(ErrorCode::bad_input, "{} is a Luanti world; give that very folder, unpacked if it is in a zip",
                    name);
    }
    if (files.find(folder / "db/CURRENT") || files.find(folder / "levelname.txt") ||
        has_name_ending(files, folder / "db", ".ldb") ||
        (files.find(folder / "level.dat") && has_name_ending(files, folder / "db", ""))) {
        return fail(ErrorCode::bad_input,
                    "{} is a world of Minecraft's Bedrock Edition, and only those of Java Edition can be read; convert "
                    "it to Java Edition first",
                    name);
    }
    if (has_name_ending(files, folder / "region", ".mcr") || has_name_ending(files, folder, ".mcr")) {
        return explain_mcregion(name);
    }
    if (files.find(folder / "world.db")) {
        return fail(ErrorCode::bad_input, "{} is a Farvox world already; give it to --data to serve it", name);
    }
    if (files.find(folder / "level.dat")) {
        return fail(ErrorCode::bad_input, "{} has a level.dat but no region files of Java Edition (.mca)", name);
    }
    return std::nullopt;
}

Result<std::vector<Path>> folders_in(const SourceFiles& files, std::span<const Path> folders) {
    std::vector<Path> inside;
    for (const Path& folder : folders) {
        const std::vector<std::string> names = FARVOX_TRY(files.list(folder));
        for (const std::string& name : names) {
            if (inside.size() < most_searched_folders && name != "__MACOSX" && !files.find(folder / name)) {
                inside.push_back(folder / name);
            }
        }
    }
    return inside;
}

// Since 1.21.9 it is one compound, which may name another dimension.
std::optional<BlockPos> spawn_in(Nbt data) {
    const Nbt pos = data["spawn"]["pos"];
    const std::string_view dimension = data["spawn"]["dimension"].text();
    const std::array parts =
        pos ? std::array{pos.integer_at(0), pos.integer_at(1), pos.integer_at(2)}
            : std::array{data["SpawnX"].integer(), data["SpawnY"].integer(), data["SpawnZ"].integer()};
    const auto is_sound = [](std::optional<int64_t> part) {
        return part && *part > -limits::world_radius_blocks && *part < limits::world_radius_blocks;
    };
    if (!std::ranges::all_of(parts, is_sound) || (!dimension.empty() && !dimension.ends_with("overworld"))) {
        return std::nullopt;
    }
    return BlockPos{static_cast<int32_t>(*parts[0]), static_cast<int32_t>(*parts[1]), static_cast<int32_t>(*parts[2])};
}

Result<std::optional<BlockPos>> read_spawn(const SourceFiles& files, const Path& level_file) {
    const Bytes packed = FARVOX_TRY(files.read_whole(level_file, limits::import_settings_bytes));
    Inflater inflater;
    const Inflated plain = FARVOX_TRY(inflater.inflate(packed, limits::import_settings_bytes));
    NbtDocument document;
    const Nbt root = FARVOX_TRY(document.parse(plain.bytes, limits::anvil_chunk_tags));
    return spawn_in(root["Data"]);
}

// The save whose Overworld the folder holds.
std::optional<Path> save_of(const Path& region_folder) {
    const std::string path = region_folder.generic_string();
    for (const std::string_view place : std::span(region_places).first(2)) {
        if (path.ends_with(fmt::format("/{}", place))) {
            return path.substr(0, path.size() - place.size());
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<SourcePos> region_named(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '.');
    const auto read = [](std::string_view text, int32_t& number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size() && number > -furthest_region &&
               number < furthest_region;
    };
    SourcePos region;
    if (parts.size() == 4 && parts[0] == "r" && parts[3] == "mca" && read(parts[1], region.x) &&
        read(parts[2], region.z)) {
        return region;
    }
    return std::nullopt;
}

// People zip a save with the folders above it, so it is searched for, the shallowest first.
Result<Path> find_region_folder(const SourceFiles& files, const Path& root) {
    std::vector<Path> folders{root};
    for (int depth = 0; depth <= deepest_save && !folders.empty(); ++depth) {
        std::vector<Path> found;
        std::optional<Error> other;
        for (const Path& folder : folders) {
            std::optional<Path> regions = served_region_folder(files, folder);
            regions = regions ? regions : own_region_folder(files, folder);
            if (regions) {
                found.push_back(*std::move(regions));
            } else if (!other) {
                other = explain_other_world(files, folder);
            }
        }
        if (found.size() > 1) {
            return fail(ErrorCode::bad_input, "{} holds {} worlds, such as {} and {}; give the folder of one",
                        files.describe(root), found.size(), files.describe(found[0].parent_path()),
                        files.describe(found[1].parent_path()));
        }
        if (!found.empty() || other) {
            return found.empty() ? Result<Path>(*other) : found.front();
        }
        folders = FARVOX_TRY(folders_in(files, folders));
    }
    return fail(ErrorCode::bad_input,
                "{} holds no world and no build: no region files of Minecraft, no map.sqlite of Luanti, and no .schem "
                "or the like",
                files.describe(root));
}

void read_save_facts(const SourceFiles& files, const Path& region_folder, WorldFacts& facts) {
    const std::optional<Path> save = save_of(region_folder);
    if (!save || !files.find(*save / "level.dat")) {
        return;
    }
    if (const Result<std::optional<BlockPos>> spawn = read_spawn(files, *save / "level.dat")) {
        facts.spawn = *spawn;
    } else {
        facts.notes.push_back(fmt::format("level.dat cannot be read for its spawn: {}.", spawn.error().message));
    }
    for (const char* dimension : other_dimensions) {
        if (has_name_ending(files, *save / dimension / "region", ".mca")) {
            facts.notes.push_back(fmt::format(
                "The dimension in {} was left out. To bring it, import that folder into another world.", dimension));
        }
    }
}

Error explain_mcregion(const std::string& name) {
    return fail(ErrorCode::bad_input,
                "{} is in the McRegion format, from before Minecraft 1.2; open the world once in a newer Minecraft",
                name);
}

} // namespace farvox::server::importing
