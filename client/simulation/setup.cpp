#include "client/simulation/setup.hpp"

#include "server/admin/parsing/values.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <algorithm>

namespace farvox::simulation {
namespace {

namespace fs = std::filesystem;

Result<> copy_mod(const server::Mod& mod, const Path& world_folder) {
    const Path copy = server::mods_folder(world_folder) / mod.name;
    std::error_code error;
    if (fs::exists(copy, error)) {
        return fail(ErrorCode::bad_input, "two of the mods are named {}", mod.name);
    }
    fs::create_directories(copy, error);
    fs::copy(mod.folder, copy, fs::copy_options::recursive | fs::copy_options::copy_symlinks, error);
    return error ? fail(ErrorCode::io, "cannot copy the mod in {}: {}", mod.folder.string(), error.message())
                 : Result<>();
}

Result<std::vector<server::ModPtr>> mods_at(const Path& given) {
    std::error_code ignored;
    const bool is_shipped = !given.has_parent_path() && !fs::exists(given / "mod.toml", ignored);
    const Path shipped = shared_path("mods") / given;
    const Path folder = is_shipped && fs::exists(shipped, ignored) ? shipped : given;
    if (!fs::is_directory(folder, ignored)) {
        return fail(ErrorCode::bad_input, "there is no folder {}, and no mod of that name comes with Farvox",
                    given.string());
    }
    const Result<server::ModPtr> one = server::read_mod(folder);
    if (one) {
        return std::vector{*one};
    }
    if (fs::exists(folder / "mod.toml", ignored)) {
        return one.error();
    }
    const server::ModSet several = FARVOX_TRY(server::find_mods_in(folder));
    if (!several.failed.empty()) {
        return fail(ErrorCode::bad_input, "the mod {}: {}", several.failed[0].name, several.failed[0].cause);
    }
    return std::vector(several.loaded.begin() + 1, several.loaded.end());
}

} // namespace

Result<server::ServerSettings> read_settings(const Setup& setup) {
    std::vector<std::string_view> names;
    for (const server::Setting& setting : server::all_settings()) {
        names.push_back(setting.name);
    }
    server::SettingValues values{{"seed", {"1", "seed"}}, {"log_level", {"warn", "log_level"}}};
    for (const auto& [name, text] : setup.settings) {
        if (std::ranges::count(names, name) == 0) {
            return fail(ErrorCode::bad_input, "the server has no setting \"{}\"{}", name, server::suggest(name, names));
        }
        values[name] = {text, name};
    }
    server::ServerSettings settings = FARVOX_TRY(server::combine_settings({values}));
    settings.terrain = settings.terrain.value_or(server::TerrainType::noise);
    settings.game.difficulty = settings.difficulty.value_or(Difficulty::normal);
    return settings;
}

Result<> copy_mods(const std::vector<Path>& mods, const Path& world_folder) {
    for (const Path& given : mods) {
        const std::vector<server::ModPtr> found = FARVOX_TRY(mods_at(given));
        for (const server::ModPtr& mod : found) {
            FARVOX_TRY(copy_mod(*mod, world_folder));
        }
    }
    return {};
}

uint64_t fingerprint_of(const server::ModSet& mods) {
    uint64_t hash = 0;
    for (const server::ModPtr& mod : mods.loaded) {
        for (const auto& [path, bytes] : mod->files) {
            hash = hash_bytes(bytes_of(bytes), hash_bytes(bytes_of(path), hash));
        }
    }
    return hash;
}

} // namespace farvox::simulation
