// Writes mods into a world's folder.
#pragma once

#include "common/base/files.hpp"

#include <map>

namespace farvox {

using ModTexts = std::map<std::string, std::string>; // by path

// Adds a mod.toml unless `files` has one. `depends` is what goes between the brackets.
inline Path write_mod(const Path& world_folder, const std::string& name, ModTexts files = {},
                      std::string_view depends = "") {
    files.emplace("mod.toml", fmt::format("name = '{}'\nversion = '1.0'\napi = 1\ndepends = [{}]\n", name, depends));
    Path folder = world_folder / "mods" / name;
    for (const auto& [path, text] : files) {
        FARVOX_ASSERT(write_file(folder / path, text, Durability::cached));
    }
    return folder;
}

// The PNG file of one of the base game's textures.
inline std::string texture_file(std::string_view name) {
    constexpr size_t any_size = size_t{1} << 20U;
    return *read_file(shared_path(fmt::format("assets/textures/{}.png", name)), any_size);
}

} // namespace farvox
