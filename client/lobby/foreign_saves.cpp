#include "client/lobby/foreign_saves.hpp"

#include "client/lobby/limits.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <map>

namespace farvox::client {
namespace {

struct SaveShelf {
    std::string_view game;
    std::string_view witness; // a file that each save has, and that playing changes
    std::string_view path;    // from the home folder; "*" is any folder
};

constexpr auto save_shelves = std::to_array<SaveShelf>({
    {"Minecraft", "level.dat", ".minecraft/saves"},
    {"Minecraft", "level.dat", ".var/app/com.mojang.Minecraft/.minecraft/saves"},
    {"Minecraft", "level.dat", ".local/share/PrismLauncher/instances/*/*/saves"},
    {"Minecraft", "level.dat", ".var/app/org.prismlauncher.PrismLauncher/data/PrismLauncher/instances/*/*/saves"},
    {"Minecraft", "level.dat", ".local/share/multimc/instances/*/*/saves"},
    {"Minecraft", "level.dat", "AppData/Roaming/.minecraft/saves"},
    {"Minecraft", "level.dat", "AppData/Roaming/PrismLauncher/instances/*/*/saves"},
    {"Luanti", "map.sqlite", "AppData/Roaming/Minetest/worlds"},
    {"Luanti", "map.sqlite", ".minetest/worlds"},
    {"Luanti", "map.sqlite", ".luanti/worlds"},
    {"Luanti", "map.sqlite", ".var/app/net.minetest.Minetest/.minetest/worlds"},
    {"Luanti", "map.sqlite", ".var/app/org.luanti.luanti/.minetest/worlds"},
});

std::vector<Path> folders_matching(const Path& home, const Path& pattern) {
    std::vector<Path> found{home};
    for (const Path& part : pattern) {
        std::vector<Path> deeper;
        for (const Path& folder : found) {
            if (part != "*") {
                deeper.push_back(folder / part);
                continue;
            }
            std::error_code error;
            for (std::filesystem::directory_iterator entry(folder, error), end;
                 !error && entry != end && deeper.size() < limits::searched_save_folders; entry.increment(error)) {
                deeper.push_back(entry->path());
            }
        }
        found = std::move(deeper);
    }
    return found;
}

} // namespace

std::vector<ForeignSave> find_foreign_saves(const Path& home) {
    std::multimap<std::time_t, ForeignSave, std::greater<>> by_time;
    for (const SaveShelf& shelf : save_shelves) {
        for (const Path& folder : folders_matching(home, Path(shelf.path) / "*")) {
            if (const std::optional<std::time_t> played_at = modified_at(folder / shelf.witness)) {
                const std::string detail =
                    fmt::format("{}, played {:%Y-%m-%d}", shelf.game, fmt::localtime(*played_at));
                by_time.emplace(*played_at, ForeignSave{name_of_source(folder), detail, folder});
            }
        }
    }
    std::vector<ForeignSave> saves;
    for (auto& [time, save] : by_time) {
        saves.push_back(std::move(save));
    }
    return saves;
}

std::string name_of_source(const Path& source) {
    Path named = source.lexically_normal();
    const auto says_nothing = [](const Path& name) {
        return name.empty() || name == "map.sqlite" || name == "level.dat" || name == "world.mt" || name == "region" ||
               (name.extension() == ".mca" && name.string().starts_with("r."));
    };
    while (says_nothing(named.filename()) && named.has_relative_path()) {
        named = named.parent_path();
    }
    std::error_code ignored;
    return escape_controls((is_directory(named, ignored) ? named.filename() : named.stem()).string());
}

} // namespace farvox::client
