#include "server/admin/parsing/words.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace farvox::server {
namespace {

// Phones and word processors put in the curly ones.
constexpr auto quote_pairs = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}});

struct Quoted {
    std::string_view inside;
    size_t bytes = 0; // with the quotes
};

// A quote closes only at the end of a word, so an apostrophe within one is a letter.
std::optional<Quoted> quoted_at(std::string_view text) {
    for (const auto& [open, close] : quote_pairs) {
        size_t end = text.starts_with(open) ? text.find(close, open.size()) : std::string_view::npos;
        for (; end != std::string_view::npos; end = text.find(close, end + 1)) {
            const std::string_view after = text.substr(end + close.size());
            if (after.empty() || after.starts_with(',') || space_at(after) > 0) {
                return Quoted{text.substr(open.size(), end - open.size()), end + close.size()};
            }
        }
    }
    return std::nullopt;
}

size_t length_of_any(std::string_view text, std::initializer_list<std::string_view> marks) {
    const auto* found = std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
    return found != marks.end() ? found->size() : 0;
}

} // namespace

size_t space_at(std::string_view text) {
    return length_of_any(text, {" ", "\u00a0", "\u202f", "\u3000"});
}

size_t comma_at(std::string_view text) {
    return length_of_any(text, {",", "\uff0c", "\u3001"});
}

std::string with_plain_marks(std::string_view word) {
    std::string plain;
    while (!word.empty()) {
        const size_t comma = comma_at(word);
        const size_t colon = length_of_any(word, {"\uff1a"});
        plain += comma > 0 ? ',' : (colon > 0 ? ':' : word.front());
        word.remove_prefix(std::max<size_t>(comma + colon, 1));
    }
    return plain;
}

void Words::skip(size_t bytes) {
    rest_.remove_prefix(bytes);
    while (const size_t space = space_at(rest_)) {
        rest_.remove_prefix(space);
    }
}

std::string_view Words::take() {
    if (const std::optional<Quoted> quoted = quoted_at(rest_)) {
        skip(quoted->bytes + (rest_.substr(quoted->bytes).starts_with(',') ? 1 : 0));
        return quoted->inside;
    }
    size_t end = 0;
    for (bool in_brackets = false; end < rest_.size() && (in_brackets || space_at(rest_.substr(end)) == 0); ++end) {
        in_brackets = rest_[end] == '[' || (in_brackets && rest_[end] != ']');
    }
    const std::string_view word = rest_.substr(0, end > 1 && rest_[end - 1] == ',' ? end - 1 : end);
    skip(end);
    return word;
}

bool Words::take_if(std::string_view word) {
    const bool matches = fold_case(peek()) == word;
    if (matches) {
        take();
    }
    return matches;
}

std::string_view Words::take_rest() {
    const std::string_view all = std::exchange(rest_, {});
    const std::optional<Quoted> quoted = quoted_at(all);
    return quoted && quoted->bytes == all.size() ? quoted->inside : all;
}

} // namespace farvox::server
