#include "common/base/edited_text.hpp"

#include "common/base/text.hpp"
#include "common/platform/system_text.hpp"

namespace farvox {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

// Text that cannot be converted is left as it is, for its parser to point at.
std::string convert(std::string_view bytes, const char* encoding) {
    return convert_to_utf8(bytes, encoding).value_or(std::string(bytes));
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return convert(bytes, "UTF-16");
    }
    for (std::string_view rest = bytes; !rest.empty();) {
        if (!take_character(rest)) {
            return convert(bytes, "WINDOWS-1252");
        }
    }
    return std::string(bytes);
}

} // namespace

std::string normalise_text(std::string_view bytes) {
    const std::string utf8 = to_utf8(bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0));
    std::string text;
    text.reserve(utf8.size());
    char previous = '\0';
    for (const char character : utf8) {
        if (character != '\n' || previous != '\r') {
            text += character == '\r' ? '\n' : character;
        }
        previous = character;
    }
    return text;
}

Result<std::string> read_edited_text(const Path& path, size_t max_bytes) {
    const Result<std::string> bytes = read_file(path, max_bytes);
    FARVOX_TRY(bytes);
    return normalise_text(*bytes);
}

} // namespace farvox
