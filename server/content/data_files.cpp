#include "server/content/data_files.hpp"

#include <algorithm>

namespace farvox::server {

DataFiles::DataFiles(std::span<const ModPtr> mods, std::string_view path) {
    for (const ModPtr& mod : mods) {
        if (mod->is_base() || mod->file(path) != nullptr) {
            add(*mod, path);
        }
    }
}

DataFile& DataFiles::add(const Mod& mod, std::string_view path) {
    return *files_.emplace_back(std::make_unique<DataFile>(mod, path));
}

DataFile& DataFiles::add(std::string name, std::string_view text, const Mod* mod) {
    return *files_.emplace_back(std::make_unique<DataFile>(std::move(name), text, mod));
}

std::vector<DataValue> DataFiles::list(std::string_view key) {
    std::vector<DataValue> items;
    for (const auto& file : files_) {
        std::ranges::move((*file)[key].items(), std::back_inserter(items));
    }
    return items;
}

std::vector<DataValue> DataFiles::changes_of(std::string_view key) {
    std::vector<DataValue> changes = list("change");
    std::erase_if(changes, [&](const DataValue& change) { return !change[key]; });
    return changes;
}

DataValue DataFiles::operator[](std::string_view key) {
    FARVOX_ASSERT(!files_.empty());
    DataValue root = files_.front()->root();
    for (const auto& file : std::span(files_).subspan(1)) {
        root = root.changed_by(file->root());
    }
    return root[key];
}

Result<> DataFiles::check_values() const {
    for (const auto& file : files_) {
        FARVOX_TRY(file->check_values());
    }
    return {};
}

Result<> DataFiles::check() const {
    for (const auto& file : files_) {
        FARVOX_TRY(file->check());
    }
    return {};
}

std::vector<Definition> read_definitions(DataFiles& files, std::string_view key, size_t max_count,
                                         std::vector<Definition> definitions) {
    const auto find = [&](std::string_view name) { return std::ranges::find(definitions, name, &Definition::name); };
    const auto exists = [&](std::string_view name) { return find(name) != definitions.end(); };
    for (const DataValue& table : files.list(key)) {
        std::string name = table["name"].own_name();
        if (definitions.size() >= max_count) {
            table.reject(fmt::format("must be a list of at most {} items, with those of other mods", max_count));
            break;
        }
        if (exists(name)) {
            table["name"].reject(fmt::format("there is a {} of this name already", key));
        }
        definitions.push_back({std::move(name), table, {}});
    }
    for (const DataValue& change : files.changes_of(key)) {
        const auto changed = find(change[key].reference(exists));
        if (changed == definitions.end()) {
            change[key].reject(fmt::format("no {} is named '{}'", key, change[key].text()));
            continue;
        }
        change["name"].reject("a change cannot rename");
        changed->table = changed->table.changed_by(change);
        changed->changes.push_back(change);
    }
    return definitions;
}

} // namespace farvox::server
