// A mod as it was when it was read, and the mods of one server.
#pragma once

#include "common/base/files.hpp"

#include <map>
#include <memory>
#include <vector>

namespace farvox::server {

constexpr std::string_view base_mod_name = "base";

// The `api` that a mod.toml asks for.
constexpr int mod_api_version = 1;

// Nothing reads the folder after this is made, so a mod is never seen half saved, and outlives a reload that fails.
struct Mod {
    std::string name;
    std::string version;
    std::string description;
    std::vector<std::string> depends; // without the base game, on which every mod depends
    Path folder;
    std::map<std::string, std::string, std::less<>> files; // the bytes, by a path such as "textures/ore.png"

    bool is_base() const { return name == base_mod_name; }

    // Whether this is the mod `other`, or depends on it.
    bool may_name(std::string_view other) const;

    // Null if there is none.
    const std::string* file(std::string_view path) const;

    // The paths, in order, of the files in a folder and below it that end in `extension`.
    std::vector<std::string> files_in(std::string_view subfolder, std::string_view extension) const;

    // What messages call one of its files.
    std::string path_of(std::string_view path) const { return (folder / path).string(); }
};

using ModPtr = std::shared_ptr<const Mod>;

struct ModFailure {
    std::string name; // the folder's, if mod.toml gives none
    Path folder;
    std::string cause; // starts with the file and the line, where there are such
};

struct ModSet {
    std::vector<ModPtr> loaded; // the base game first, and each mod after those that it depends on
    std::vector<ModFailure> failed;
    std::vector<ModPtr> disabled; // by the world's owner

    // Among those that are loaded; null if there is none.
    ModPtr find(std::string_view name) const;

    // Puts `loaded` in its order, which depends on nothing but names and dependencies. A mod fails if it depends on one
    // that is not loaded, or on itself by way of others.
    void sort();

    // Moves a loaded mod to the failed ones, and with it those that depend on it.
    void reject(ModPtr mod, std::string cause);
};

} // namespace farvox::server
