// What one block holds besides its state: named fields of bytes, such as a sign's text and a container's items.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace farvox::server {

// The fields that the engine itself reads. A behaviour may keep others.
constexpr std::string_view text_field = "text";   // lines of UTF-8
constexpr std::string_view items_field = "items"; // as StoredStacks writes them
constexpr std::string_view lock_field = "lock";   // as server/land/locks.cpp writes it

// How the fields are laid out in the bytes. Stored in world.db and in the history.
enum class BlockDataKind : uint8_t {
    text = 1, // that field, and no other
    items,    // likewise
    fields,   // names and values in turn, each after its length as a u32
};

// It stays in its stored form, since there may be millions. Equal fields have equal bytes.
struct BlockData {
    using Fields = std::map<std::string_view, std::string_view>;

    BlockDataKind kind = BlockDataKind::text;
    std::string bytes;

    // An empty value counts as none. Nothing if no field is left.
    static std::optional<BlockData> of(Fields fields);

    // Both are views of `bytes`. A field that it lacks is empty.
    std::string_view field(std::string_view name) const;
    Fields fields() const;

    bool operator==(const BlockData&) const = default;
};

// For a pointer or an optional, either of which may stand for no data.
template <typename MaybeData>
std::string_view field_of(const MaybeData& data, std::string_view name) {
    return data ? data->field(name) : std::string_view();
}

// `data`, which may be null, with one field changed. An empty value removes it.
std::optional<BlockData> with_field(const BlockData* data, std::string_view name, std::string_view value);

} // namespace farvox::server
