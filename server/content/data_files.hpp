// Data files that are read as one: a later file adds to the lists of the earlier ones, and replaces their other values.
#pragma once

#include "common/base/text.hpp"
#include "server/content/data_file.hpp"

#include <span>

namespace farvox::server {

class DataFiles {
public:
    DataFiles() = default;

    // That of each mod which has one. The mods must outlive this.
    DataFiles(std::span<const ModPtr> mods, std::string_view path);

    DataFile& add(const Mod& mod, std::string_view path);
    DataFile& add(std::string name, std::string_view text, const Mod* mod = nullptr);

    // The items of this list in every file.
    std::vector<DataValue> list(std::string_view key);

    // The `[[change]]` tables that name what they change with `key`.
    std::vector<DataValue> changes_of(std::string_view key);

    // From the last file that has it. There must be a file.
    DataValue operator[](std::string_view key);

    // The first value that was refused so far. Call it before a step that would only echo such a mistake.
    Result<> check_values() const;

    // As DataFile's.
    Result<> check() const;

private:
    std::vector<std::unique_ptr<DataFile>> files_;
};

// The entry that `name` names. If there is none, that is noted with the nearest.
template <typename Entries>
auto find_named(const DataValue& name, Entries& entries, std::string_view what) {
    const auto found = entries.find(name.reference([&](std::string_view full) { return entries.contains(full); }));
    if (found == entries.end()) {
        std::vector<std::string_view> names;
        names.reserve(entries.size());
        for (const auto& entry : entries) {
            names.emplace_back(entry.first);
        }
        name.reject(fmt::format("no {} is named '{}'{}", what, name.text(), did_you_mean(name.text(), names)));
    }
    return found;
}

// A table that defines a name, as other mods have changed it.
struct Definition {
    std::string name;
    DataValue table;                // with the keys of each change in the place of its own
    std::vector<DataValue> changes; // for keys that add up
};

// The `[[key]]` tables of all files, each with the `[[change]]` tables that name it with `key`.
// They follow `definitions`, which have files of their own and can be changed too.
std::vector<Definition> read_definitions(DataFiles& files, std::string_view key, size_t max_count,
                                         std::vector<Definition> definitions = {});

} // namespace farvox::server
