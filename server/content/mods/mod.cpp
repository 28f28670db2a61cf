#include "server/content/mods/mod.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

ModPtr mod_named(const std::vector<ModPtr>& mods, std::string_view name) {
    const auto found = std::ranges::find(mods, name, &Mod::name);
    return found == mods.end() ? nullptr : *found;
}

// Empty if every dependency is loaded.
std::string_view unmet_dependency(const Mod& mod, const ModSet& set) {
    const auto unmet = std::ranges::find_if(mod.depends, [&](const std::string& name) { return !set.find(name); });
    return unmet == mod.depends.end() ? std::string_view() : *unmet;
}

// `left_out` are the mods that found no place in the order.
std::string_view why_unmet(const Mod& mod, const ModSet& set, const std::vector<ModPtr>& left_out) {
    std::string_view name = unmet_dependency(mod, set);
    if (mod_named(set.disabled, name)) {
        return "is switched off";
    }
    if (!mod_named(left_out, name) && std::ranges::count(set.failed, name, &ModFailure::name) == 0) {
        return "is not installed";
    }
    for (size_t step = 0; step < left_out.size() && mod_named(left_out, name); ++step) {
        if (name == mod.name) {
            return "depends on it in turn";
        }
        name = unmet_dependency(*mod_named(left_out, name), set);
    }
    return "did not load";
}

} // namespace

bool Mod::may_name(std::string_view other) const {
    return other == name || other == base_mod_name || std::ranges::count(depends, other) != 0;
}

const std::string* Mod::file(std::string_view path) const {
    const auto found = files.find(path);
    return found == files.end() ? nullptr : &found->second;
}

std::vector<std::string> Mod::files_in(std::string_view subfolder, std::string_view extension) const {
    const std::string prefix = std::string(subfolder) + '/';
    std::vector<std::string> paths;
    for (auto entry = files.lower_bound(prefix); entry != files.end() && entry->first.starts_with(prefix); ++entry) {
        if (entry->first.ends_with(extension)) {
            paths.push_back(entry->first);
        }
    }
    return paths;
}

ModPtr ModSet::find(std::string_view name) const {
    return mod_named(loaded, name);
}

void ModSet::sort() {
    std::vector<ModPtr> waiting = std::exchange(loaded, {});
    std::ranges::sort(waiting, {}, [](const ModPtr& mod) { return std::pair(!mod->is_base(), mod->name); });
    const auto is_ready = [&](const ModPtr& mod) { return unmet_dependency(*mod, *this).empty(); };
    for (auto next = std::ranges::find_if(waiting, is_ready); next != waiting.end();
         next = std::ranges::find_if(waiting, is_ready)) {
        loaded.push_back(*next);
        waiting.erase(next);
    }
    for (const ModPtr& mod : waiting) {
        failed.push_back({mod->name, mod->folder,
                          fmt::format("{}: depends on {}, which {}", mod->path_of("mod.toml"),
                                      unmet_dependency(*mod, *this), why_unmet(*mod, *this, waiting))});
    }
}

void ModSet::reject(ModPtr mod, std::string cause) {
    FARVOX_ASSERT(!mod->is_base());
    failed.push_back({mod->name, mod->folder, std::move(cause)});
    std::erase(loaded, mod);
    sort();
}

} // namespace farvox::server
