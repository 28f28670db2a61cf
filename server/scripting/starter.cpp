// `mod new`: a copy of the starter in mods/, under another name.

#include "common/base/text.hpp"
#include "server/content/limits.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/scripting/mod_tools.hpp"

namespace farvox::server {
namespace {

constexpr std::string_view starter_name = "starter";

constexpr std::string_view editor_settings = R"({
    "runtime.version": "Lua 5.4",
    "runtime.builtin": { "debug": "disable", "io": "disable", "os": "disable" },
    "workspace.library": ["types"]
}
)";

std::string renamed(std::string text, std::string_view name) {
    for (size_t at = text.find(starter_name); at != std::string::npos; at = text.find(starter_name, at + name.size())) {
        text.replace(at, starter_name.size(), name);
    }
    return text;
}

// "My Mod" and "my-mod" are my_mod.
std::string name_after(const Path& folder) {
    std::string name = fold_case((absolute(folder) / "").lexically_normal().parent_path().filename().string());
    std::ranges::replace_if(
        name, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
    return name;
}

} // namespace

Result<> write_starter_mod(const Path& folder) {
    const std::string name = name_after(folder);
    if (!is_bare_name(name) || name.size() > limits::mod_name_bytes || name == base_mod_name) {
        return fail(ErrorCode::bad_input,
                    "a mod is named after its folder, with up to {} of a-z, 0-9 and _, so it cannot be \"{}\"",
                    limits::mod_name_bytes, name);
    }
    if (std::error_code ignored;
        exists(folder, ignored) && (!is_directory(folder, ignored) || !is_empty(folder, ignored))) {
        return fail(ErrorCode::bad_input, "{} exists and is not an empty folder; nothing was written", folder.string());
    }
    const ModPtr starter = FARVOX_TRY(read_mod(shared_path("mods") / starter_name));
    for (const auto& [path, bytes] : starter->files) {
        const bool is_text = path.ends_with(".toml") || path.ends_with(".lua");
        FARVOX_TRY(write_file(folder / path, is_text ? renamed(bytes, name) : bytes, Durability::cached));
    }
    FARVOX_TRY(write_file(folder / "types/farvox.lua", api_types(), Durability::cached));
    FARVOX_TRY(write_file(folder / ".luarc.json", editor_settings, Durability::cached));
    fmt::print("Wrote the mod {0} in {1}. Next:\n"
               "  farvox-server mod test {2}{1}{2}\n"
               "In a world's mods folder it loads at the start, or at once with the command `reload {0}`.\n",
               name, folder.string(), folder.string().find(' ') != std::string::npos ? "\"" : "");
    return {};
}

} // namespace farvox::server
