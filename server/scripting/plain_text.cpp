#include "server/scripting/plain_text.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {

std::string as_plain_line(std::string_view text, size_t max_bytes) {
    constexpr std::string_view ellipsis = "…";
    std::string line(text.substr(0, max_bytes + 1));
    std::ranges::replace_if(
        line, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
    line = escape_controls(line);
    if (line.size() <= max_bytes) {
        return line;
    }
    std::string_view rest = line;
    size_t kept = 0;
    for (; line.size() - rest.size() + ellipsis.size() <= max_bytes; take_character(rest)) {
        kept = line.size() - rest.size();
    }
    return line.substr(0, kept).append(ellipsis);
}

} // namespace farvox::server
