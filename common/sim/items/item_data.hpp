// The named values that a stack of items may carry, such as its wear or a name.
#pragma once

#include "common/base/result.hpp"

#include <memory>
#include <string_view>

namespace farvox {

namespace limits {

constexpr size_t item_data_bytes = 512; // of ItemData::text()

} // namespace limits

// Immutable and cheap to copy. Equal values have the same text, whatever order they were set in.
class ItemData {
public:
    // Reads "name=Old Faithful, wear=3", and what text() gives. A key is lower-case letters, digits, `_` and `:`. A
    // value is plain text, in which %2C stands for a comma and %25 for a percent sign.
    static Result<ItemData> parse(std::string_view text);

    // One word, such as "name=Old%20Faithful,wear=3". This is what is saved and sent.
    std::string_view text() const { return text_ ? std::string_view(*text_) : ""; }
    bool empty() const { return !text_; }

    // Empty if there is none of that key.
    std::string value(std::string_view key) const;

    // An empty value removes the key.
    Result<ItemData> with(std::string_view key, std::string_view value) const;

    bool operator==(const ItemData& other) const { return text() == other.text(); }

private:
    std::shared_ptr<const std::string> text_; // null rather than empty
};

} // namespace farvox
