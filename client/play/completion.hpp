// Completes the last word of a line of chat: a command, a player's name, or in a command a block or an item.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace farvox::client {

struct Vocabulary {
    std::vector<std::string> commands;
    std::vector<std::string> players;
    std::vector<std::string> things;
};

// In order, whatever the case of what was typed.
std::vector<std::string_view> completions_of(std::string_view line, const Vocabulary& vocabulary);

// `line` carried on as far as all completions agree, and past a space if there is only one.
std::string completed(std::string_view line, const Vocabulary& vocabulary);

} // namespace farvox::client
