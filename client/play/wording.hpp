// Names and errors as a player reads them.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace farvox::client {

// Errors are written as phrases, to follow a program's name; on a screen they start with a capital.
inline std::string as_sentence(std::string text) {
    if (!text.empty()) {
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    }
    return text;
}

// "oak_stairs" is "Oak stairs".
inline std::string display_name(std::string_view block_name) {
    std::string name(block_name);
    std::ranges::replace(name, '_', ' ');
    return as_sentence(std::move(name));
}

// "iron_pickaxe" is "an iron pickaxe".
inline std::string with_article(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return (name.find_first_of("aeiou") == 0 ? "an " : "a ") + name;
}

} // namespace farvox::client
