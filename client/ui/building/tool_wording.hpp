// What the screens say of the tool in hand: its keys, its box and its blocks.
#pragma once

#include "client/play/building/builder.hpp"

namespace farvox::client::ui {

struct KeyHint {
    std::string keys;
    std::string does;
};

// The keys that do something just now, the most needed first.
std::vector<KeyHint> key_hints(const ToolState& state, const Bindings& keys);

// "12,345".
std::string with_commas(int64_t number);

// "7 × 3 × 5": from west to east, in height, and from north to south.
std::string size_text(BoxSize size);

// "Stone", or "75% stone, 25% gravel".
std::string mix_words(const Mix& mix, const BlockRegistry& blocks);

} // namespace farvox::client::ui
