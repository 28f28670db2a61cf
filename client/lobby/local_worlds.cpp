#include "client/lobby/local_worlds.hpp"

#include "client/lobby/server_program.hpp"
#include "client/lobby/world_import.hpp"
#include "client/lobby/world_picture.hpp"
#include "client/settings/settings_file.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "common/toml/toml_file.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>

namespace farvox::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* host_key_name = "host.key";

// By TerrainChoice.
constexpr std::array terrain_settings{"default", "flat", "void"};

// The server holds the same lock for as long as it runs.
Result<FileHandle> lock_world(const Path& folder) {
    FileHandle handle = try_lock_folder(folder);
    if (!handle) {
        return last_system_error_is(std::errc::operation_would_block)
                   ? fail("this world is open in another game or server; leave it there first")
                   : fail("cannot open {}: {}", folder.string(), last_system_error());
    }
    return handle;
}

WorldSummary summary_of(const Path& folder, std::time_t played_at) {
    WorldSummary world{.name = folder.filename().string(),
                       .last_played = played_at == 0
                                          ? "not played yet"
                                          : fmt::format("played {:%Y-%m-%d %H:%M}", fmt::localtime(played_at)),
                       .picture = world_picture_in(folder),
                       .is_half_imported = !unfinished_import_of(folder).empty()};
    if (const Result<toml::table> settings = read_toml(folder / "server.toml", limits::settings_file_bytes)) {
        const std::optional<int64_t> number = (*settings)["seed"].value_exact<int64_t>();
        world.survival = (*settings)["mode"].value_or(std::string()) == "survival";
        world.seed = number ? std::to_string(*number) : escape_controls((*settings)["seed"].value_or(std::string()));
    }
    return world;
}

// The words that a world was made from are easier to pass on than their number.
std::string seed_to_show(const std::string& in_settings, std::string_view in_world) {
    const bool are_its_words = std::to_string(static_cast<int64_t>(hash_bytes(bytes_of(in_settings)))) == in_world;
    return are_its_words ? in_settings : std::string(in_world);
}

} // namespace

Result<> check_world_name(std::string_view name) {
    if (name.empty() || name.size() > limits::world_name_bytes || !is_plain_text(name) || name.starts_with('.') ||
        name.find('/') != std::string_view::npos) {
        return fail("a world's name is 1 to {} bytes of text, with no '/' in it and no '.' in front",
                    limits::world_name_bytes);
    }
    if (const std::optional<std::string> flaw = flaw_of_file_name(name)) {
        return fail("a world's name is also its folder's, and {}", *flaw);
    }
    return {};
}

WorldFiles LocalWorlds::files_of(std::string_view world) const {
    return {folder_of(world), profile_ / host_key_name, profile_ / "logs" / fmt::format("{}.log", world)};
}

WorldFiles LocalWorlds::files_behind_title() const {
    return {profile_ / "title", profile_ / host_key_name, profile_ / "title" / "run.log"};
}

LocalMods LocalWorlds::mods_of(std::string_view world) const {
    return {folder_of(world), profile_ / "logs" / ".mods.log"};
}

Result<> LocalWorlds::remove_all_secrets() const {
    Result<> outcome;
    for (const WorldSummary& world : list()) {
        const Result<> removed = remove_secrets(files_of(world.name));
        outcome = outcome ? removed : outcome;
    }
    return outcome;
}

std::vector<WorldSummary> LocalWorlds::list() const {
    std::multimap<std::time_t, WorldSummary, std::greater<>> by_time;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (!entry->is_directory(error) || !check_world_name(name)) {
            continue;
        }
        const std::time_t played_at = modified_at(entry->path() / "world.db").value_or(0);
        by_time.emplace(played_at, summary_of(entry->path(), played_at));
    }

    std::vector<WorldSummary> worlds;
    for (auto& [time, world] : by_time) {
        worlds.push_back(std::move(world));
    }
    return worlds;
}

std::vector<WorldSummary> LocalWorlds::list_with_seeds() const {
    std::vector<WorldSummary> worlds = list();
    std::vector<WorldSummary*> played;
    std::vector<std::string> words{"seed", "--"};
    for (WorldSummary& world : worlds) {
        if (file_exists(folder_of(world.name) / "world.db")) {
            played.push_back(&world);
            words.push_back(folder_of(world.name).string());
        }
    }
    if (played.empty()) {
        return worlds;
    }
    const Result<std::string> output = run_server_tool(std::move(words), profile_ / "logs" / ".seeds.log");
    const std::vector<std::string_view> lines = split(output ? std::string_view(*output) : "", '\n');
    for (size_t place = 0; place < played.size(); ++place) {
        played[place]->seed = place < lines.size() ? seed_to_show(played[place]->seed, lines[place]) : "";
    }
    return worlds;
}

Result<> LocalWorlds::check_unused(std::string_view name) const {
    FARVOX_TRY(check_world_name(name));
    std::error_code unreadable;
    if (fs::exists(fs::symlink_status(folder_of(name), unreadable))) {
        return fail("there is already a world called “{}”", name);
    }
    return {};
}

Result<> LocalWorlds::create(std::string_view name, const NewWorld& world) const {
    FARVOX_TRY(check_unused(name));
    std::string settings =
        fmt::format("# farvox-server --help lists the other settings.\nmode = \"{}\"\ndifficulty = \"{}\"\n",
                    name_of(world.rules.mode), name_of(world.rules.difficulty));
    if (world.terrain != TerrainChoice::imported) {
        settings += fmt::format("terrain = \"{}\"\n", terrain_settings.at(static_cast<size_t>(world.terrain)));
    }
    if (const std::string_view seed = trim(world.seed); !seed.empty()) {
        settings += fmt::format("seed = {}\n", quoted_for_toml(seed));
    }
    return write_file(folder_of(name) / "server.toml", settings);
}

Result<> LocalWorlds::rename(std::string_view name, std::string_view new_name) const {
    if (name == new_name) {
        return {};
    }
    FARVOX_TRY(check_world_name(name));
    FARVOX_TRY(check_unused(new_name));
    const FileHandle lock = FARVOX_TRY(lock_world(folder_of(name)));

    std::error_code error;
    fs::rename(files_of(name).log_file, files_of(new_name).log_file, error); // there may be none
    fs::rename(folder_of(name), folder_of(new_name), error);
    return error ? fail("cannot rename {}: {}", folder_of(name).string(), error.message()) : Result<>();
}

Result<> LocalWorlds::erase(std::string_view name) const {
    FARVOX_TRY(check_world_name(name));
    const FileHandle lock = FARVOX_TRY(lock_world(folder_of(name)));
    FARVOX_TRY(erase_secrets(files_of(name))); // first, since only the world tells which are its own

    std::error_code error;
    remove_file(files_of(name).log_file);
    remove_file(files_of(name).log_file.concat(".old"));
    fs::remove_all(folder_of(name), error);
    return error ? fail("cannot delete {}: {}", folder_of(name).string(), error.message()) : Result<>();
}

} // namespace farvox::client
