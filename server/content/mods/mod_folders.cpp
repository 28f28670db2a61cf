#include "server/content/mods/mod_folders.hpp"

#include "common/base/text.hpp"
#include "common/formats/file_kinds.hpp"
#include "common/platform/file_system.hpp"
#include "server/content/data_file.hpp"
#include "server/content/limits.hpp"
#include "server/content/mods/mod_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_name = "mod.toml";
constexpr std::string_view disabled_list_name = "disabled-mods.txt";

bool has_extension(const Path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, fold_case(path.extension().string())) != 0;
}

// In order, without what is hidden or what a desktop leaves behind.
Result<std::vector<Path>> list_folder(const Path& folder) {
    std::vector<Path> entries;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.') && name != "__MACOSX" && name != "lost+found") {
            entries.push_back(entry->path());
        }
        if (entries.size() > limits::mod_files) {
            return fail(ErrorCode::bad_input, "{} holds more than {} files", folder.string(), limits::mod_files);
        }
    }
    if (failure) {
        return fail(ErrorCode::io, "cannot read {}: {}", folder.string(), failure.message());
    }
    std::ranges::sort(entries);
    return entries;
}

// Copies the files that a mod can use into it. Sources of art, and the like, are passed over.
class SnapshotTaker {
public:
    explicit SnapshotTaker(Mod& mod) : mod_(mod) {}

    Result<> take_folder(const Path& folder, size_t depth) { // NOLINT(misc-no-recursion): bounded by mod_folder_depth
        if (depth > limits::mod_folder_depth) {
            return fail(ErrorCode::bad_input, "{}: a mod's folders may be at most {} deep", folder.string(),
                        limits::mod_folder_depth);
        }
        const std::vector<Path> entries = FARVOX_TRY(list_folder(folder));
        for (const Path& entry : entries) {
            FARVOX_TRY(check_entry(entry));
            if (std::error_code ignored; fs::is_directory(entry, ignored)) {
                FARVOX_TRY(take_folder(entry, depth + 1));
            } else if (has_extension(entry,
                                     {".toml", ".lua", ".png", ".ogg", ".gltf", ".glb", ".bin", ".json", ".txt"}) ||
                       has_build_extension(entry)) {
                FARVOX_TRY(take_file(entry));
            }
        }
        return {};
    }

private:
    Result<> check_entry(const Path& entry) {
        if (++entries_ > limits::mod_files) {
            return fail(ErrorCode::bad_input, "{} holds more than {} files", mod_.folder.string(), limits::mod_files);
        }
        if (std::error_code ignored;
            fs::is_symlink(entry, ignored) && !mod_.is_base() && !is_within(entry, mod_.folder)) {
            return fail(ErrorCode::not_allowed, "{} is a link that leads out of the mod's folder; copy the file in",
                        entry.string());
        }
        return {};
    }

    Result<> take_file(const Path& path) {
        if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
            return fail(ErrorCode::bad_input, "{} is not a plain file", path.string());
        }
        const bool is_data = has_extension(path, {".toml"});
        std::string bytes = FARVOX_TRY(read_file(path, is_data ? limits::data_file_bytes : limits::mod_file_bytes));
        bytes_ += bytes.size();
        if (bytes_ > limits::mod_bytes) {
            return fail(ErrorCode::bad_input, "{}: a mod's files may be at most {} MiB in all", mod_.folder.string(),
                        limits::mod_bytes / limits::mib);
        }
        Path relative = path.lexically_relative(mod_.folder);
        relative.replace_extension(fold_case(relative.extension().string())); // some programs write ".PNG"
        mod_.files.emplace(relative.generic_string(), std::move(bytes));
        return {};
    }

    Mod& mod_;
    size_t entries_ = 0;
    size_t bytes_ = 0;
};

// Unpacking an archive often puts the mod's folder inside another.
Result<Path> folder_with_manifest(const Path& folder) {
    const auto has_manifest = [](const Path& path) {
        std::error_code ignored;
        return fs::is_regular_file(path / manifest_name, ignored);
    };
    if (has_manifest(folder)) {
        return folder;
    }
    std::vector<Path> entries = FARVOX_TRY(list_folder(folder));
    for (const Path& entry : entries) {
        if (const std::string name = entry.filename().string(); fold_case(name).starts_with(manifest_name)) {
            return fail(ErrorCode::bad_input, "{}: it must be a plain file, named exactly mod.toml", entry.string());
        }
    }
    std::erase_if(entries, [&](const Path& entry) { return !has_manifest(entry) || !is_within(entry, folder); });
    if (entries.size() > 1) {
        return fail(ErrorCode::bad_input, "{} holds {} mods; move each of them up, beside it", folder.string(),
                    entries.size());
    }
    if (entries.empty()) {
        return fail(ErrorCode::not_found, "{} has no mod.toml, which gives a mod's name, version and api",
                    folder.string());
    }
    return entries.front();
}

std::string read_line_of_text(const DataValue& value, size_t max_bytes) {
    std::string text = value.text();
    if (text.size() > max_bytes || !is_plain_text(text)) {
        value.reject(fmt::format("must be one line of at most {} bytes", max_bytes));
    }
    return text;
}

std::vector<std::string> read_dependencies(const DataValue& list, const std::string& own) {
    std::vector<std::string> names;
    for (const DataValue& entry : list ? list.items(0, limits::mods) : std::vector<DataValue>()) {
        const std::string name = entry.name();
        if (name == own) {
            entry.reject("a mod cannot depend on itself");
        } else if (name != base_mod_name && std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return names;
}

Result<> read_manifest(Mod& mod, bool is_base) {
    const std::string text = FARVOX_TRY(read_file(mod.folder / manifest_name, limits::data_file_bytes));
    DataFile file(mod.path_of(manifest_name), text);
    if (const int api = file["api"].integer(1, file["api"] ? INT16_MAX : mod_api_version); api > mod_api_version) {
        file["api"].reject(
            fmt::format("the mod needs api {}, and this Farvox has {}; update it", api, mod_api_version));
    }
    const std::string name = file["name"].name();
    if (name.size() > limits::mod_name_bytes) {
        file["name"].reject(fmt::format("must be at most {} letters long", limits::mod_name_bytes));
    } else if ((name == base_mod_name) != is_base) {
        file["name"].reject("\"base\" is the name of the base game, and of no other mod");
    } else if (is_bare_name(name)) {
        mod.name = name;
    }
    mod.version = read_line_of_text(file["version"], limits::mod_name_bytes);
    mod.depends = read_dependencies(file["depends"], name);
    if (const DataValue description = file["description"]) {
        mod.description = read_line_of_text(description, limits::mod_description_bytes);
    }
    for (const std::string_view key : {"author", "license", "homepage"}) { // for people only
        if (const DataValue value = file[key]) {
            read_line_of_text(value, limits::mod_description_bytes);
        }
    }
    return file.check();
}

// After a failure, `mod` has its name if mod.toml gave a good one.
Result<> read_into(Mod& mod, const Path& folder, bool is_base) {
    mod.folder = FARVOX_TRY(folder_with_manifest(folder));
    if (!is_base && !is_within(mod.folder / manifest_name, mod.folder)) {
        return fail(ErrorCode::not_allowed, "{} is a link that leads out of the mod's folder; copy the file in",
                    mod.path_of(manifest_name));
    }
    FARVOX_TRY(read_manifest(mod, is_base));
    return SnapshotTaker(mod).take_folder(mod.folder, 0);
}

Result<ModPtr> read_whole(const Path& folder, bool is_base) {
    Mod mod;
    FARVOX_TRY(read_into(mod, folder, is_base));
    return std::make_shared<const Mod>(std::move(mod));
}

// Whether it can join those that are in `set`.
Result<> check_room_for(const Mod& mod, const ModSet& set) {
    if (const ModPtr twin = set.find(mod.name)) {
        return fail("{}: {} is named {} too; remove one of them", mod.path_of(manifest_name), twin->folder.string(),
                    mod.name);
    }
    if (set.loaded.size() > limits::mods) {
        return fail("{}: a server has at most {} mods", mod.folder.string(), limits::mods);
    }
    return {};
}

void add_mod(const Path& folder, const std::set<std::string>& disabled, ModSet& set) {
    Mod mod{.name = escape_controls(folder.filename().string()), .folder = folder};
    const Result<> read = read_into(mod, folder, false);
    const Result<> fit = read ? check_room_for(mod, set) : read;
    if (disabled.contains(mod.name)) {
        mod.files.clear();
        set.disabled.push_back(std::make_shared<const Mod>(std::move(mod)));
    } else if (fit) {
        set.loaded.push_back(std::make_shared<const Mod>(std::move(mod)));
    } else {
        set.failed.push_back({mod.name, mod.folder, fit.error().message});
    }
}

// Any other file, such as a note, may lie among the mods.
void note_stray_file(const Path& path, ModSet& set) {
    const auto note = [&](std::string_view cause) {
        set.failed.push_back(
            {escape_controls(path.filename().string()), path, fmt::format("{} {}", path.string(), cause)});
    };
    if (has_extension(path, {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"})) {
        note("is an archive; unpack it there, and remove it");
    } else if (path.filename() == manifest_name) {
        note("lies loose among the mods; give each mod a folder of its own");
    } else if (std::error_code ignored; !fs::exists(path, ignored)) {
        note("is a link to nothing");
    }
}

} // namespace

Path mods_folder(const Path& world_folder) {
    return world_folder / "mods";
}

Result<ModPtr> read_mod(const Path& folder) {
    return read_whole(folder.has_filename() ? folder : folder.parent_path(), false);
}

Result<ModPtr> read_base_mod() {
    return read_whole(shared_path("assets"), true);
}

Result<ModSet> find_mods_in(const Path& folder, const std::set<std::string>& disabled) {
    const ModPtr base = FARVOX_TRY(read_base_mod());
    ModSet set{.loaded = {base}};
    std::error_code ignored;
    if (!fs::exists(folder, ignored)) {
        return set;
    }
    const Result<std::vector<Path>> entries = list_folder(folder);
    if (!entries) {
        set.failed.push_back({folder.filename().string(), folder, entries.error().message});
        return set;
    }
    for (const Path& entry : *entries) {
        if (fs::is_directory(entry, ignored)) {
            add_mod(entry, disabled, set);
        } else {
            note_stray_file(entry, set);
        }
    }
    set.sort();
    return set;
}

Result<ModSet> find_mods(const Path& world_folder) {
    const std::set<std::string> disabled = FARVOX_TRY(read_disabled_mods(world_folder));
    return find_mods_in(mods_folder(world_folder), disabled);
}

Result<ModSet> find_mod_with_dependencies(const Path& folder, const std::optional<Path>& others) {
    const ModPtr base = FARVOX_TRY(read_base_mod());
    if (std::error_code ignored; fs::equivalent(folder, base->folder, ignored)) {
        return ModSet{.loaded = {base}};
    }
    const ModPtr mod = FARVOX_TRY(read_mod(folder));
    ModSet set{.loaded = {mod, base}};
    if (!mod->depends.empty()) {
        const ModSet around = FARVOX_TRY(find_mods_in(others.value_or((folder / "..").lexically_normal())));
        for (size_t next = 0; next < set.loaded.size(); ++next) {
            const ModPtr dependent = set.loaded[next];
            for (const std::string& name : dependent->depends) {
                const auto failure = std::ranges::find(around.failed, name, &ModFailure::name);
                if (!around.find(name) && failure != around.failed.end()) {
                    return fail(ErrorCode::bad_input, "{}", failure->cause);
                }
                if (around.find(name) && !set.find(name)) {
                    set.loaded.push_back(around.find(name));
                }
            }
        }
    }
    set.sort();
    if (!set.failed.empty()) {
        return fail(ErrorCode::bad_input, "{}", set.failed.front().cause);
    }
    return set;
}

Result<std::set<std::string>> read_disabled_mods(const Path& world_folder) {
    std::set<std::string> names;
    if (std::error_code ignored; !fs::exists(world_folder / disabled_list_name, ignored)) {
        return names;
    }
    const std::string text = FARVOX_TRY(read_text_file(world_folder / disabled_list_name, limits::data_file_bytes));
    for (const std::string_view line : split(text, '\n')) {
        if (!trim(line).empty()) {
            names.emplace(trim(line));
        }
    }
    return names;
}

Result<> write_disabled_mods(const Path& world_folder, const std::set<std::string>& names) {
    return write_file(world_folder / disabled_list_name, fmt::format("{}\n", fmt::join(names, "\n")));
}

} // namespace farvox::server
