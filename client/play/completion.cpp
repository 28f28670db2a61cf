#include "client/play/completion.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// The slash of a command and the @ of a name are not part of the word.
size_t start_of_last_word(std::string_view line) {
    const size_t before = line.find_last_of(" ,@");
    if (before != std::string_view::npos) {
        return before + 1;
    }
    return line.starts_with('/') ? 1 : 0;
}

// Free text may name a player, but most of its words do not, so it is offered none before the first letter.
std::span<const std::string> names_for(ArgumentKind kind, bool has_letters, const Vocabulary& vocabulary) {
    switch (kind) {
    case ArgumentKind::block:
        return vocabulary.blocks;
    case ArgumentKind::item:
        return vocabulary.items;
    case ArgumentKind::player:
        return vocabulary.players;
    case ArgumentKind::text:
        return has_letters ? vocabulary.players : std::span<const std::string>();
    default:
        return {};
    }
}

// In whole characters.
std::string_view common_start(std::string_view first, std::string_view second) {
    size_t length = 0;
    for (std::string_view rest = first; !rest.empty() && !second.empty(); length = first.size() - rest.size()) {
        if (take_character(rest) != take_character(second)) {
            break;
        }
    }
    return first.substr(0, length);
}

} // namespace

std::vector<std::string_view> completions_of(std::string_view line, const Vocabulary& vocabulary) {
    const std::string word = fold_case(line.substr(start_of_last_word(line)));
    std::vector<std::string_view> found;
    const auto search = [&](std::span<const std::string> words) {
        std::ranges::copy_if(words, std::back_inserter(found),
                             [&](const std::string& each) { return fold_case(each).starts_with(word); });
    };

    if (!line.starts_with('/')) {
        search(names_for(ArgumentKind::text, !word.empty(), vocabulary));
    } else if (start_of_last_word(line) == 1) {
        for (const CommandSyntax& command : vocabulary.commands) {
            search({&command.name, 1});
        }
    } else {
        for (const ArgumentSyntax* argument : arguments_at_end(vocabulary.commands, line.substr(1))) {
            search(argument->choices);
            search(names_for(argument->kind, !word.empty(), vocabulary));
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::string completed(std::string_view line, const Vocabulary& vocabulary) {
    const std::vector<std::string_view> words = completions_of(line, vocabulary);
    const size_t start = start_of_last_word(line);
    const std::string_view agreed = words.empty() ? "" : common_start(words.front(), words.back());
    if (words.empty() || agreed.size() < line.size() - start) {
        return std::string(line);
    }
    return std::string(line.substr(0, start)).append(agreed).append(words.size() == 1 ? " " : "");
}

std::string completed_in_turn(std::string_view line, size_t turn, const Vocabulary& vocabulary) {
    const std::vector<std::string_view> words = completions_of(line, vocabulary);
    return words.empty() ? std::string(line)
                         : std::string(line.substr(0, start_of_last_word(line))).append(words[turn % words.size()]);
}

std::string usage_hint(std::string_view line, const Vocabulary& vocabulary) {
    const std::string name = line.starts_with('/') ? fold_case(line.substr(1, line.find(' ') - 1)) : "";
    const auto forms = std::ranges::count(vocabulary.commands, name, &CommandSyntax::name);
    std::string hint;
    for (const CommandSyntax& command : vocabulary.commands) {
        if (command.name == name) {
            hint += (hint.empty() ? "/" : "   /") + usage_of(command) + (forms == 1 ? ": " + command.summary : "");
        }
    }
    return hint;
}

} // namespace farvox::client
