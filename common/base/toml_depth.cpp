#include "common/base/toml_depth.hpp"

#include "common/base/limits.hpp"

#include <algorithm>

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

} // namespace

Result<> check_toml_depth(std::string_view file_name, std::string_view text) {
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

} // namespace farvox
