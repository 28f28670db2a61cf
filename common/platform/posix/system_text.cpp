#include "common/platform/system_text.hpp"

#include <fnmatch.h>
#include <iconv.h>

#include <cstdint>

namespace farvox {

std::optional<std::string> convert_to_utf8(std::string_view bytes, Encoding encoding) {
    constexpr size_t max_growth = 3;
    iconv_t converter = iconv_open("UTF-8", encoding == Encoding::windows_1252 ? "WINDOWS-1252" : "UTF-16");
    if (reinterpret_cast<intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string input(bytes);
    std::string output(max_growth * bytes.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    size_t unread = input.size();
    size_t room = output.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    return unread == 0 ? std::optional(output.substr(0, output.size() - room)) : std::nullopt;
}

bool matches_wildcards(const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

} // namespace farvox
