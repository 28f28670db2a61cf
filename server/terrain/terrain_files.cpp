#include "server/terrain/terrain_files.hpp"

#include "common/base/text.hpp"
#include "server/content/data_file.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr std::array<std::string_view, 4> base_terrain_files{"land.toml", "features.toml", "biomes.toml",
                                                             "underground.toml"};

// Lists the mods in their order. A world of the base game alone has none.
constexpr const char* mod_list_file = "mods.toml";

std::vector<std::string> terrain_paths(const Mod& mod) {
    std::vector<std::string> paths = mod.files_in("structures", ".toml");
    std::ranges::copy(mod.files_in("places", ".toml"), std::back_inserter(paths));
    for (const std::string_view name : base_terrain_files) {
        if (std::string path = fmt::format("terrain/{}", name); mod.file(path) != nullptr) {
            paths.push_back(std::move(path));
        }
    }
    return paths;
}

std::string stored_name(const Mod& mod, std::string_view path) {
    constexpr std::string_view folder = "terrain/";
    if (mod.is_base()) {
        return std::string(path.substr(path.starts_with(folder) ? folder.size() : 0));
    }
    return fmt::format("mods/{}/{}", mod.name, path);
}

// Names need no escapes.
template <typename Names>
std::string toml_list(const Names& names) {
    return names.empty() ? "[]" : fmt::format("[\"{}\"]", fmt::join(names, "\", \""));
}

Result<ModPtr> stored_base(const TerrainFiles& files) {
    Mod base{.name = std::string(base_mod_name)};
    for (const std::string_view name : base_terrain_files) {
        const auto text = files.find(std::string(name));
        if (text == files.end()) {
            return fail("the terrain's data has no {}; restore the world from a backup", name);
        }
        base.files.emplace(fmt::format("terrain/{}", name), text->second);
    }
    for (const auto& [name, text] : files) {
        if (name.starts_with("structures/") || name.starts_with("places/")) {
            base.files.emplace(name, text);
        }
    }
    return std::make_shared<const Mod>(std::move(base));
}

ModPtr stored_mod(const DataValue& table, const TerrainFiles& files) {
    Mod mod{.name = table["name"].name()};
    mod.folder = Path("mods") / mod.name;
    for (const DataValue& name : table["depends"].items()) {
        mod.depends.push_back(name.name());
    }
    const std::string prefix = stored_name(mod, "");
    for (const auto& [name, text] : files) {
        if (name.starts_with(prefix)) {
            mod.files.emplace(name.substr(prefix.size()), text);
        }
    }
    return std::make_shared<const Mod>(std::move(mod));
}

} // namespace

TerrainMods TerrainMods::of(const Content& content) {
    TerrainMods found;
    std::set<std::string_view> names;
    for (const ModPtr& mod : content.mods.loaded) {
        if (mod->is_base() || !terrain_paths(*mod).empty()) {
            found.mods.push_back(mod);
            names.insert(mod->name);
        }
    }
    names.erase(base_mod_name);
    for (const BlockState& state : content.blocks->states()) {
        if (state.is_default && names.contains(mod_of_name(state.name))) {
            found.own_blocks.insert(state.name);
        }
    }
    return found;
}

Result<TerrainMods> TerrainMods::of(const TerrainFiles& files) {
    const ModPtr base = FARVOX_TRY(stored_base(files));
    TerrainMods found{{base}};
    const auto list = files.find(mod_list_file);
    if (list == files.end()) {
        return found;
    }
    DataFile file(fmt::format("terrain/{}", mod_list_file), list->second);
    for (const DataValue& name : file["blocks"].items(0, limits::block_states)) {
        found.own_blocks.insert(name.text());
    }
    for (const DataValue& table : file["mod"].items()) {
        found.mods.push_back(stored_mod(table, files));
    }
    FARVOX_TRY(file.check());
    return found;
}

TerrainFiles TerrainMods::files() const {
    TerrainFiles files;
    for (const ModPtr& mod : mods) {
        for (const std::string& path : terrain_paths(*mod)) {
            files[stored_name(*mod, path)] = *mod->file(path);
        }
        if (!mod->is_base()) {
            files.try_emplace(mod_list_file, fmt::format("blocks = {}\n", toml_list(own_blocks))).first->second +=
                fmt::format("[[mod]]\nname = \"{}\"\ndepends = {}\n", mod->name, toml_list(mod->depends));
        }
    }
    return files;
}

std::string TerrainMods::full_text(const DataValue& source, std::string text) const {
    if (source.mod_name() == base_mod_name) {
        return text;
    }
    const size_t open = std::min(text.find('['), text.size());
    const auto is_own = [&](std::string_view full) { return own_blocks.contains(full); };
    return source.reference(trim(std::string_view(text).substr(0, open)), is_own) + text.substr(open);
}

bool is_place_file(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '/');
    return parts[0] == "places" || (parts.size() > 3 && parts[0] == "mods" && parts[2] == "places");
}

Result<TerrainFiles> load_terrain_files() {
    const ModPtr base = FARVOX_TRY(read_base_mod());
    return TerrainMods{{base}}.files();
}

} // namespace farvox::server
