#include "protocol/wire/command_syntax.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox {
namespace {

// The words before the last one. Commas part words as spaces do, and nothing parts them between square brackets.
size_t count_finished_words(std::string_view text) {
    size_t count = 0;
    bool in_word = false;
    bool in_brackets = false;
    for (const char c : text) {
        in_brackets = c == '[' || (in_brackets && c != ']');
        const bool parts = !in_brackets && (c == ' ' || c == ',');
        count += in_word && parts ? 1 : 0;
        in_word = !parts;
    }
    return count;
}

const ArgumentSyntax* argument_after(const CommandSyntax& command, size_t words) {
    for (const ArgumentSyntax& argument : command.arguments) {
        const size_t width = argument.kind == ArgumentKind::position ? 3 : 1;
        if (words < width || argument.kind == ArgumentKind::text) {
            return &argument;
        }
        words -= width;
    }
    return nullptr;
}

} // namespace

std::string usage_of(const CommandSyntax& command) {
    std::string usage = command.name;
    for (const ArgumentSyntax& argument : command.arguments) {
        usage += argument.is_optional ? " [" + argument.label + "]" : " " + argument.label;
    }
    return usage;
}

std::vector<const ArgumentSyntax*> arguments_at_end(std::span<const CommandSyntax> commands, std::string_view line) {
    std::vector<const ArgumentSyntax*> found;
    const size_t space = line.find(' ');
    if (space == std::string_view::npos) {
        return found;
    }
    const std::string name = fold_case(line.substr(0, space));
    const size_t words = count_finished_words(line.substr(space));
    for (const CommandSyntax& command : commands) {
        if (const ArgumentSyntax* argument = command.name == name ? argument_after(command, words) : nullptr) {
            found.push_back(argument);
        }
    }
    return found;
}

} // namespace farvox
