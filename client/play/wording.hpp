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

// "oak_stairs" is "oak stairs", and "ruby:ore" is "ore (ruby)".
inline std::string in_words(std::string_view name) {
    const size_t colon = name.find(':');
    std::string words(colon == std::string_view::npos ? name : name.substr(colon + 1));
    if (colon != std::string_view::npos) {
        words.append(" (").append(name.substr(0, colon)).append(")");
    }
    std::ranges::replace(words, '_', ' ');
    return words;
}

inline std::string display_name(std::string_view name) {
    return as_sentence(in_words(name));
}

// "iron_pickaxe" is "an iron pickaxe".
inline std::string with_article(std::string_view name) {
    const std::string words = in_words(name);
    return (words.find_first_of("aeiou") == 0 ? "an " : "a ") + words;
}

} // namespace farvox::client
