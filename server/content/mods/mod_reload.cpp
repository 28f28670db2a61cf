#include "server/content/mods/mod_reload.hpp"

#include "common/base/text.hpp"
#include "common/platform/file_system.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

void add_loaded(ModSet& mods, const ModPtr& mod) {
    std::erase_if(mods.failed, [&](const ModFailure& failure) {
        return failure.name == mod->name && is_within(mod->folder, failure.folder);
    });
    std::erase_if(mods.disabled, [&](const ModPtr& other) { return other->name == mod->name; });
    mods.loaded.push_back(mod);
}

// A mod whose mod.toml is broken goes by the name of its folder, before or after the reload.
bool is_meant(const ModSet& running, std::string_view name, std::string_view its_name, const Path& its_folder) {
    const ModPtr before = running.find(name);
    const auto failed_before = std::ranges::find(running.failed, name, &ModFailure::name);
    return its_name == name || (before && its_folder.filename() == its_name && is_within(before->folder, its_folder)) ||
           (!before && failed_before != running.failed.end() && is_within(its_folder, failed_before->folder));
}

void add_with_dependencies(ModSet& mods, const ModSet& found, const ModPtr& mod) {
    std::vector<ModPtr> wanted{mod};
    while (!wanted.empty()) {
        const ModPtr next = wanted.back();
        wanted.pop_back();
        if (!mods.find(next->name)) {
            add_loaded(mods, next);
            for (const std::string& name : next->depends) {
                wanted.push_back(found.find(name));
            }
        }
    }
}

// Sorts them, and fails if that leaves one out.
Result<ModSet> in_order(ModSet mods, std::string_view reread) {
    for (const ModPtr& mod : mods.loaded) {
        if (mod->may_name(reread) && !mods.find(reread)) {
            return fail(ErrorCode::not_allowed, "{0} depends on {1}; remove or disable {0}, and reload that first",
                        mod->name, reread);
        }
    }
    const size_t failed_before = mods.failed.size();
    mods.sort();
    if (mods.failed.size() > failed_before) {
        return fail(ErrorCode::bad_input, "{}", mods.failed[failed_before].cause);
    }
    return mods;
}

} // namespace

Result<ModSet> with_mod_reread(const ModSet& running, const ModSet& found, std::string_view name) {
    ModSet mods = running;
    const auto has_the_name = [&](const ModPtr& mod) { return mod->name == name; };
    const size_t known = std::erase_if(mods.loaded, has_the_name) + std::erase_if(mods.disabled, has_the_name) +
                         std::erase_if(mods.failed, [&](const ModFailure& failure) { return failure.name == name; });

    const auto fresh = std::ranges::find_if(
        found.loaded, [&](const ModPtr& mod) { return is_meant(running, name, mod->name, mod->folder); });
    const auto failure = std::ranges::find_if(
        found.failed, [&](const ModFailure& each) { return is_meant(running, name, each.name, each.folder); });
    const auto disabled = std::ranges::find_if(found.disabled, has_the_name);
    if (failure != found.failed.end()) {
        return fail(ErrorCode::bad_input, "{}", failure->cause);
    }
    if (fresh != found.loaded.end()) {
        add_with_dependencies(mods, found, *fresh);
    } else if (disabled != found.disabled.end()) {
        mods.disabled.push_back(*disabled);
    } else if (known == 0) {
        return fail(ErrorCode::not_found, "no mod is named '{}'; `mods` lists them", escape_controls(name));
    }
    return in_order(std::move(mods), name);
}

ModSet with_waiting_dependents(ModSet mods, const ModSet& found, std::string_view name) {
    std::vector<std::string_view> arrived{name};
    for (const ModPtr& mod : found.loaded) {
        const auto has_arrived = [&](const std::string& other) { return std::ranges::count(arrived, other) != 0; };
        const auto is_loaded = [&](const std::string& other) { return mods.find(other) != nullptr; };
        if (!mods.find(mod->name) && std::ranges::count(mods.failed, mod->name, &ModFailure::name) != 0 &&
            std::ranges::any_of(mod->depends, has_arrived) && std::ranges::all_of(mod->depends, is_loaded)) {
            add_loaded(mods, mod);
            arrived.push_back(mod->name);
        }
    }
    mods.sort();
    return mods;
}

} // namespace farvox::server
