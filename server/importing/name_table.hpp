// Numbers for the names of another game's blocks and biomes, so that each is translated once.
#pragma once

#include "common/base/result.hpp"

#include <deque>
#include <unordered_map>

namespace farvox::server::importing {

using NameId = uint32_t;

// A cell that the source has not generated.
constexpr NameId no_name = 0;

// One thread's.
class NameTable {
public:
    struct Name {
        std::string text; // as in a ForeignBuild's palette, and plain
        int32_t data_version = 0;
    };

    // Gives no_name once the table is full, which check() then reports.
    NameId intern(std::string_view text, int32_t data_version = 0);

    // "legacy:ID:DATA", from the id above the four bits of data.
    NameId legacy_block(uint16_t id_and_data);

    // "NAME[param2=N]"
    NameId with_param2(NameId name, uint8_t param2);

    const Name& operator[](NameId id) const { return names_[id]; }
    size_t size() const { return names_.size(); }

    Result<> check() const;

private:
    using Key = std::pair<std::string_view, int32_t>;

    struct KeyHash {
        size_t operator()(const Key& key) const {
            return std::hash<std::string_view>()(key.first) + static_cast<uint32_t>(key.second);
        }
    };

    std::deque<Name> names_{Name()};    // a deque, so that the keys' views stay good
    std::deque<std::string> spellings_; // of the names that had to be made plain
    std::unordered_map<Key, NameId, KeyHash> ids_;
    std::unordered_map<uint16_t, NameId> legacy_;
    std::unordered_map<uint32_t, NameId> with_param2_;
    size_t bytes_ = 0;
    bool is_full_ = false;
};

} // namespace farvox::server::importing
