#include "server/store/world/generator_file_encoding.hpp"

#include "common/base/files.hpp"
#include "common/platform/system_text.hpp"

#include <map>

namespace farvox::server {
namespace {

std::string as_utf8(std::string_view bytes) {
    constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
    bytes.remove_prefix(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    if (as_utf8_text("", bytes)) {
        return std::string(bytes);
    }
    const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    return convert_to_utf8(bytes, is_utf16 ? Encoding::utf16_with_mark : Encoding::windows_1252)
        .value_or(std::string(bytes));
}

// A line may have ended in CRLF, or in CR alone.
std::string with_line_feeds(std::string_view text) {
    std::string converted;
    char previous = '\0';
    for (const char character : text) {
        if (character != '\n' || previous != '\r') {
            converted += character == '\r' ? '\n' : character;
        }
        previous = character;
    }
    return converted;
}

} // namespace

Result<> convert_generator_files(sql::Database& database) {
    std::map<std::string, std::string> files;
    FARVOX_TRY(database.run("SELECT name, content FROM generator_files", {},
                            [&](const sql::Row& row) { files[row.text(0)] = with_line_feeds(as_utf8(row.text(1))); }));
    for (const auto& [name, text] : files) {
        FARVOX_TRY(database.run("UPDATE generator_files SET content = ? WHERE name = ?", {bytes_of(text), name}));
    }
    return {};
}

} // namespace farvox::server
