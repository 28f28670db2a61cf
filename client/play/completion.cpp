#include "client/play/completion.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

size_t start_of_last_word(std::string_view line) {
    const size_t space = line.rfind(' ');
    if (space != std::string_view::npos) {
        return space + 1;
    }
    return line.starts_with('/') ? 1 : 0;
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
    const auto search = [&](const std::vector<std::string>& words) {
        std::ranges::copy_if(words, std::back_inserter(found),
                             [&](const std::string& each) { return fold_case(each).starts_with(word); });
    };

    const bool is_command = line.starts_with('/');
    if (is_command && line.find(' ') == std::string_view::npos) {
        search(vocabulary.commands);
    } else if (!word.empty()) {
        search(vocabulary.players);
        if (is_command) {
            search(vocabulary.things);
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

} // namespace farvox::client
