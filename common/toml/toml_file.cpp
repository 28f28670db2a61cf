#include "common/toml/toml_file.hpp"

#include "common/base/limits.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace farvox {
namespace {

// Just past the string that opens at `start`.
size_t end_of_string(std::string_view text, size_t start) {
    const std::string triple(3, text[start]);
    const std::string_view quote = text.substr(start, text.substr(start).starts_with(triple) ? triple.size() : 1);
    size_t at = start + quote.size();
    while (at < text.size() && !text.substr(at).starts_with(quote)) {
        at += quote[0] == '"' && text[at] == '\\' ? 2 : 1;
    }

    // The text between triple quotes may end with quotes of its own.
    return quote.size() == 1 ? at + 1 : text.find_first_not_of(quote[0], at);
}

// toml++ bounds the nesting of values, but not that of dotted keys, and overflows the stack on a long one.
Result<> check_key_depth(std::string_view file_name, std::string_view text) {
    size_t parts = 1;
    for (size_t at = 0; at < text.size();) {
        const char character = text[at];
        if (character == '"' || character == '\'') {
            at = end_of_string(text, at);
        } else {
            at = character == '#' ? text.find('\n', at) : at + 1;
        }

        if (character == '\n' || character == '=' || character == ',') {
            parts = 1;
        } else if (character == '.' && ++parts > limits::toml_key_parts) {
            return fail("{}:{}: a key has more than {} parts", file_name,
                        std::ranges::count(text.substr(0, at), '\n') + 1, limits::toml_key_parts);
        }
    }
    return {};
}

// For what a word processor or a web page puts into a line, and the parser's own words do not explain.
std::string_view advice_for(std::string_view text, size_t line_number) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::string_view line = trim(lines[std::clamp<size_t>(line_number, 1, lines.size()) - 1]);
    constexpr auto advice = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"\r", "; save the file with LF or CRLF line ends"},
        {"“", "; write straight quotes, not curly ones"},
        {"”", "; write straight quotes, not curly ones"},
        {"‘", "; write straight quotes, not curly ones"},
        {"\u00A0", "; the line has a no-break space, so type its spaces again"},
        {"```", "; remove the line of backticks"},
    });
    const auto found =
        std::ranges::find_if(advice, [&](const auto& each) { return line.find(each.first) != std::string_view::npos; });
    if (found != advice.end()) {
        return found->second;
    }
    const std::vector<std::string_view> sides = split(line, '=');
    const std::string_view value = trim(sides.back());
    const bool is_bare_word = sides.size() == 2 && !value.empty() &&
                              std::isalpha(static_cast<uint8_t>(value[0])) != 0 && !value.starts_with("true") &&
                              !value.starts_with("false");
    return is_bare_word ? "; put text in quotes, as in key = \"text\"" : "";
}

} // namespace

Result<toml::table> parse_toml(std::string_view file_name, std::string_view bytes) {
    const std::string_view text = FARVOX_TRY(as_utf8_text(file_name, bytes));
    FARVOX_TRY(check_key_depth(file_name, text));
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const size_t line = error.source().begin.line;
        return fail(ErrorCode::bad_input, "{}:{}: {}{}", file_name, line, error.description(), advice_for(text, line));
    }
}

Result<toml::table> read_toml(const Path& path, size_t max_bytes) {
    const std::string bytes = FARVOX_TRY(read_file(path, max_bytes));
    return parse_toml(path.string(), bytes);
}

} // namespace farvox
