// Reads a TOML data file so that every mistake in it is reported with the file, the line and the cause.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/block_state.hpp"
#include "server/content/mods/mod.hpp"
#include "server/content/mods/mod_names.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <optional>

namespace farvox::server {

class DataFile;
struct DataNode;

// Where a value is written.
struct DataLine {
    uint32_t number = 1;
    const std::string* origin = nullptr; // "FILE:LINE" of the template that it was copied from, if it was
};

// A value in a DataFile, or the absence of one. A read that fails notes the mistake in the file and gives a harmless
// value within the bounds asked for, so a reader runs straight to its end and checks once.
class DataValue {
public:
    // Whether the value is there.
    explicit operator bool() const { return node_ != nullptr; }

    bool is_text() const;
    bool is_flag() const;
    bool is_list() const;
    bool is_table() const;
    DataValue operator[](std::string_view key) const;

    // Of a table whose keys are the writer's choice.
    std::vector<std::string> keys() const;

    // This table, but that each key of `change` takes the place of its own. `change` may be of another file.
    DataValue changed_by(const DataValue& change) const;

    // The items of a list; none if it is absent.
    std::vector<DataValue> items() const;

    // The items of a list that must be there, with from `min_count` to `max_count` of them.
    std::vector<DataValue> items(size_t min_count, size_t max_count) const;

    std::string text() const;
    std::string name() const; // lower-case letters, digits and `_`

    // The name of what is defined here, with its mod's prefix.
    std::string own_name() const;

    // The full name of what is named here, as resolve_name finds it. The caller checks that it exists.
    std::string reference(const NameExists& exists) const;

    // Likewise for a name within this value's text.
    std::string reference(std::string_view typed, const NameExists& exists) const;

    size_t choice(const std::vector<std::string_view>& choices) const;
    bool flag() const;
    int integer(int min, int max) const;
    float number(float min, float max) const;
    Rgb colour() const; // "#rrggbb"

    bool flag_or(bool fallback) const { return *this ? flag() : fallback; }
    int integer_or(int fallback, int min, int max) const { return *this ? integer(min, max) : fallback; }
    float number_or(float fallback, float min, float max) const { return *this ? number(min, max) : fallback; }

    // Notes a mistake that the reader has found in this value.
    void reject(std::string_view cause) const;

    // Copies a table of any file to the end of a list of this value's file, as if it were written on this value's line.
    // Each of its texts goes through `rewrite`. Values that were read before stay good.
    DataValue append_to_file(std::string_view list, const DataValue& table,
                             const std::function<std::string(std::string_view)>& rewrite) const;

    // Itself and all that it holds.
    size_t value_count() const;

    // The keys within it are not refused as unknown.
    void leave_unchecked() const;

    // "FILE:LINE".
    std::string place() const;

    // Whose file this is in. Null for a file of no mod, whose names are the base game's.
    const Mod* mod() const;
    std::string_view mod_name() const { return mod() != nullptr ? std::string_view(mod()->name) : base_mod_name; }

private:
    friend class DataFile;

    DataValue(DataFile& file, DataNode* node, std::string key, DataLine line);

    DataValue own_member(std::string_view key) const;

    template <typename T>
    T* as(std::string_view expected) const;

    // Notes that it is missing, is no T, or is a T out of bounds.
    template <typename T>
    void refuse(std::string_view expected) const;

    DataFile* file_;
    DataNode* node_;
    std::string key_;
    DataLine line_;
    std::vector<std::pair<DataFile*, DataNode*>> changes_; // tables; the last that has a key gives its value
};

class DataFile {
public:
    // `name` is what messages call the file.
    DataFile(std::string name, std::string_view text, const Mod* mod = nullptr);

    // One that the mod lacks is empty. The mod must outlive this.
    DataFile(const Mod& mod, std::string_view path);
    ~DataFile();

    DataFile(const DataFile&) = delete;
    DataFile& operator=(const DataFile&) = delete;

    DataValue operator[](std::string_view key) { return root()[key]; }
    DataValue root();

    // The first mistake. A key that the reader never asked for is one, so call this last.
    Result<> check() const;

    // Only a mistake of syntax, or in a value that was read.
    Result<> check_values() const { return bad_value_ ? *bad_value_ : Result<>(); }

private:
    friend class DataValue;

    Error mistake(DataLine line, std::string_view cause) const;
    Result<> check_keys(const DataNode& node) const;

    std::string name_;
    const Mod* mod_;
    std::unique_ptr<DataNode> root_;
    std::deque<std::string> origins_;
    std::optional<Error> bad_value_;
    std::optional<Error> missing_value_;
};

} // namespace farvox::server
