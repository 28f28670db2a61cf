// Lua's patterns, matched under the sandbox's budget. Lua's own matcher cannot be interrupted, and can take years.
#pragma once

#include <lua.h>

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

namespace farvox::server {

// The pattern is parsed into a list of items, which are then matched by backtracking. Each try is charged, and a
// mistake in the pattern is raised as a Lua error.
class Pattern {
public:
    struct Capture {
        size_t start = 0;
        size_t end = 0;
        bool is_position = false; // written ()
    };

    // Unless `may_anchor`, a leading ^ is a plain character.
    Pattern(lua_State* lua, std::string_view pattern, bool may_anchor = true);

    bool is_anchored() const { return is_anchored_; }

    // Where a match that starts at `start` ends.
    std::optional<size_t> match(std::string_view text, size_t start);

    // Of the last match.
    const std::vector<Capture>& captures() const { return captures_; }

private:
    using ByteSet = std::bitset<256>;

    struct Item {
        enum class Kind : uint8_t { bytes, open, close, repeated_capture, balanced, frontier, end };

        Kind kind = Kind::bytes;
        ByteSet set;
        char repeat = 0;    // one of *+-? or nothing
        size_t capture = 0; // for the kinds that name one
        std::string_view brackets;
    };

    Item parse_item(std::string_view& rest, std::vector<size_t>& open);
    ByteSet parse_bytes(std::string_view& rest) const;
    ByteSet parse_set(std::string_view& rest) const;
    char take(std::string_view& rest, const char* missing) const;

    std::optional<size_t> match_from(size_t index, size_t at);
    std::optional<size_t> match_repeated(size_t index, size_t at);
    std::optional<size_t> step_over(const Item& item, size_t at);
    bool has(const Item& item, size_t at) const {
        return at < text_.size() && item.set[static_cast<uint8_t>(text_[at])];
    }

    lua_State* lua_;
    bool is_anchored_;
    std::vector<Item> items_;
    std::vector<Capture> captures_;
    std::string_view text_;
};

} // namespace farvox::server
