#include "server/app/cli/mod_tools.hpp"

#include "common/base/json_line.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/content_checks.hpp"
#include "server/mapping/translator.hpp"
#include "server/scripting/mod_tools.hpp"
#include "server/world/world_folder.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Result<> check_without_world(const Content& content) {
    FARVOX_TRY(check_terrain(content));
    return check_game_content(content);
}

Result<Content> load_for_check(const ModToolOptions& options) {
    ModSet mods = FARVOX_TRY(find_mod_with_dependencies(options.folder, options.dependencies));
    Content content = FARVOX_TRY(load_content(std::move(mods), {.check = check_without_world}));
    FARVOX_TRY(check_mod_code(content.mods));
    FARVOX_TRY(load_translator(content));
    return content;
}

Json summary_of_last_mod(const Content& content) {
    const Mod& mod = *content.mods.loaded.back();
    const auto is_own_block = [&](const BlockState& state) {
        return state.is_default && mod_of_name(state.name) == mod.name;
    };
    const auto is_own_item = [&](const ItemType& item) {
        return item.block == air && mod_of_name(item.name) == mod.name;
    };
    const auto is_own_kind = [&](const EntityKind& kind) { return mod_of_name(kind.name) == mod.name; };
    return {{"sound", true},
            {"name", mod.name},
            {"version", mod.version},
            {"blocks", std::ranges::count_if(content.blocks->states(), is_own_block)},
            {"items", std::ranges::count_if(content.items->items(), is_own_item)},
            {"creatures", std::ranges::count_if(content.entity_kinds->all(), is_own_kind)},
            {"assets", content.assets_of_each_mod.back().size()}};
}

struct ListedMod {
    std::string name;
    std::string version;
    std::string_view state; // "on", "off" or "broken"
    std::string detail;     // its description, or the cause of its failure
};

// By name, without the base game.
std::vector<ListedMod> listing_of(const ModSet& mods) {
    std::vector<ListedMod> listed;
    for (const ModPtr& mod : std::span(mods.loaded).subspan(1)) {
        listed.push_back({mod->name, mod->version, "on", mod->description});
    }
    for (const ModPtr& mod : mods.disabled) {
        listed.push_back({mod->name, mod->version, "off", mod->description});
    }
    for (const ModFailure& failure : mods.failed) {
        listed.push_back({failure.name, "", "broken", failure.cause});
    }
    std::ranges::stable_sort(listed, {}, &ListedMod::name);
    return listed;
}

Result<ModSet> find_mods_of_existing(const Path& world_folder) {
    if (!file_exists(world_folder)) {
        return fail(ErrorCode::not_found, "there is no folder {}; name the world's with --data", world_folder.string());
    }
    return find_mods(world_folder);
}

} // namespace

Result<> check_mod(const ModToolOptions& options) {
    const Result<Content> content = load_for_check(options);
    if (!content) {
        if (options.json) {
            fmt::print("{}\n", json_line({{"sound", false}, {"error", content.error().message}}));
        }
        return content.error();
    }
    const Json summary = summary_of_last_mod(*content);
    const Mod& mod = *content->mods.loaded.back();
    fmt::print("{}\n", options.json
                           ? json_line(summary)
                           : fmt::format("{} {} is sound. Blocks: {}; other items: {}; creatures: {}; assets: {}",
                                         mod.name, mod.version, summary["blocks"].dump(), summary["items"].dump(),
                                         summary["creatures"].dump(), summary["assets"].dump()));
    return {};
}

Result<> test_mod(const ModToolOptions& options) {
    const Content content = FARVOX_TRY(load_for_check(options));
    return run_mod_tests(content.mods, *content.mods.loaded.back(), options.filter);
}

Result<> draw_mod_sheet(const ModToolOptions& options) {
    ModSet mods = FARVOX_TRY(find_mod_with_dependencies(options.folder, options.dependencies));
    const Content content = FARVOX_TRY(load_content(std::move(mods)));
    return write_model_sheet(*content.entity_kinds, content.mods.loaded.back()->name, options.sheet);
}

Result<> list_mods(const Path& world_folder, bool json) {
    ModSet found = FARVOX_TRY(find_mods_of_existing(world_folder));
    const Content content = FARVOX_TRY(load_working_content(std::move(found), {.check = check_without_world}));
    Json list = Json::array();
    for (const ListedMod& mod : listing_of(content.mods)) {
        list.push_back({{"name", mod.name}, {"version", mod.version}, {"state", mod.state}, {"detail", mod.detail}});
        if (!json) {
            fmt::print("{}{}{} is {}{}{}\n", mod.name, mod.version.empty() ? "" : " ", mod.version, mod.state,
                       mod.detail.empty() ? "" : ": ", escape_controls(mod.detail));
        }
    }
    if (json) {
        fmt::print("{}\n", json_line({{"folder", mods_folder(world_folder).string()}, {"mods", list}}));
    } else if (list.empty()) {
        fmt::print("there are no mods in {}\n", mods_folder(world_folder).string());
    }
    return {};
}

Result<> switch_mod(const Path& world_folder, const std::string& name, bool on) {
    const ModSet found = FARVOX_TRY(find_mods_of_existing(world_folder));
    std::set<std::string> disabled = FARVOX_TRY(read_disabled_mods(world_folder));
    const std::vector<ListedMod> listed = listing_of(found);
    if (!disabled.contains(name) && std::ranges::count(listed, name, &ListedMod::name) == 0) {
        return fail(ErrorCode::not_found, "{} has no mod named '{}'; `mod list` names them",
                    mods_folder(world_folder).string(), name);
    }
    if (on) {
        disabled.erase(name);
    } else {
        disabled.insert(name);
    }
    FARVOX_TRY(write_disabled_mods(world_folder, disabled));
    fmt::print("{0} is {1} from the next start, or after `ctl reload {0}`\n", name, on ? "on" : "off");
    return {};
}

} // namespace farvox::server
