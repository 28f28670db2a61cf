#include "server/content/content_files.hpp"

#include "common/base/text.hpp"
#include "server/content/blocks/families.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A file that nothing reads would otherwise do nothing, in silence.
Result<> check_file_names(const Mod& mod) {
    const std::vector<std::string_view> known{"mod.toml",
                                              "main.lua",
                                              "block_basics.toml",
                                              "blocks.toml",
                                              "items.toml",
                                              "recipes.toml",
                                              "creatures.toml",
                                              "particles.toml",
                                              "nature.toml",
                                              "mapping.toml",
                                              "sounds.toml",
                                              "terrain/land.toml",
                                              "terrain/biomes.toml",
                                              "terrain/features.toml",
                                              "terrain/underground.toml"};
    for (const auto& [path, bytes] : mod.files) {
        for (const std::string_view name : known) {
            const std::string folded = fold_case(path);
            const std::string_view singular = name.substr(0, name.rfind("s.toml"));
            const bool is_meant = folded == name || folded == fmt::format("{}.txt", name) ||
                                  folded == fmt::format("{}.toml", singular) || "terrain/" + folded == name;
            if (is_meant && mod.file(name) == nullptr) {
                return fail(ErrorCode::bad_input, "{}: no file of this name is read; did you mean {}?",
                            mod.path_of(path), name);
            }
        }
    }
    return {};
}

// Likewise for where the base game, or another engine, would have it.
Result<> check_file_places(const Mod& mod) {
    constexpr auto misplaced = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"entities/", "creatures.toml"},
        {"entities.toml", "creatures.toml"},
        {"creatures/", "creatures.toml"},
        {"recipes/", "recipes.toml or items/"},
        {"loot.toml", "items.toml or items/"},
        {"place/", "places/"},
        {"places.toml", "places/"},
        {"structure/", "structures/"},
        {"structures.toml", "structures/"},
    });
    for (const auto& [path, bytes] : mod.files) {
        for (const auto& [start, place] : misplaced) {
            if (path.starts_with(start) && path.ends_with(".toml")) {
                return fail(ErrorCode::bad_input, "{}: no file there is read; what it holds belongs in {}",
                            mod.path_of(path), place);
            }
        }
    }
    if (mod.file("init.lua") != nullptr && mod.file("main.lua") == nullptr) {
        return fail(ErrorCode::bad_input, "{}: a mod's code starts in main.lua", mod.path_of("init.lua"));
    }
    return {};
}

// In the order of reading. That is also the order of the recipe book, which starts with recipes.toml.
std::vector<std::string> content_paths(const Mod& mod) {
    std::vector<std::string> paths{"block_basics.toml", "blocks.toml", "items.toml", "recipes.toml"};
    std::erase_if(paths, [&](const std::string& path) { return mod.file(path) == nullptr; });
    for (const std::string_view folder : {"items", "blocks"}) {
        std::ranges::move(mod.files_in(folder, ".toml"), std::back_inserter(paths));
    }
    return paths;
}

} // namespace

Result<DataFiles> parse_content_files(std::span<const ModPtr> mods) {
    DataFiles files;
    for (const ModPtr& mod : mods) {
        if (!mod->is_base()) {
            FARVOX_TRY(check_file_names(*mod));
            FARVOX_TRY(check_file_places(*mod));
        }
        for (const std::string& path : content_paths(*mod)) {
            files.add(*mod, path);
        }
    }
    expand_families(files);
    FARVOX_TRY(files.check_values());
    return files;
}

} // namespace farvox::server
