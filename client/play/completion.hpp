// Completes the last word of a line of chat: a command, or whatever the command takes in that place, or a player's
// name.
#pragma once

#include "protocol/wire/command_syntax.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farvox::client {

struct Vocabulary {
    std::span<const CommandSyntax> commands;
    std::vector<std::string> players;
    std::vector<std::string> blocks;
    std::vector<std::string> items;
};

// In order, whatever the case of what was typed.
std::vector<std::string_view> completions_of(std::string_view line, const Vocabulary& vocabulary);

// `line` carried on as far as all completions agree, and past a space if there is only one.
std::string completed(std::string_view line, const Vocabulary& vocabulary);

// `line` with one of its completions, which `turn` counts round and round. So a name can be given that the keyboard
// has no letters for.
std::string completed_in_turn(std::string_view line, size_t turn, const Vocabulary& vocabulary);

// How the command that `line` starts with is typed. Empty if it starts with none.
std::string usage_hint(std::string_view line, const Vocabulary& vocabulary);

} // namespace farvox::client
