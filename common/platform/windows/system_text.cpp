#include "common/platform/system_text.hpp"

#include "common/platform/windows/system.hpp"

#include <cwchar>
#include <locale>

namespace farvox {

std::wstring to_utf16(std::string_view text, UINT code_page) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(size == 0 ? 0 : MultiByteToWideChar(code_page, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    constexpr int max_growth = 3;
    const auto size = static_cast<int>(text.size());
    std::string narrow(max_growth * text.size(), '\0');
    narrow.resize(size == 0 ? 0
                            : WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), max_growth * size,
                                                  nullptr, nullptr));
    return narrow;
}

std::optional<std::string> convert_to_utf8(std::string_view bytes, Encoding encoding) {
    constexpr UINT western_code_page = 1252;
    if (encoding == Encoding::windows_1252) {
        return to_utf8(to_utf16(bytes, western_code_page));
    }
    const size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
    std::wstring units;
    for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<wchar_t>(static_cast<uint8_t>(bytes[at + high]) << 8U |
                                      static_cast<uint8_t>(bytes[at + 1 - high]));
    }
    return bytes.size() % 2 == 0 ? std::optional(to_utf8(units)) : std::nullopt;
}

// Windows' own matcher ignores case, and gives dots and semicolons meanings.
bool matches_wildcards(const std::string& pattern, const std::string& text) {
    size_t in_pattern = 0;
    size_t star = std::string::npos;
    size_t after_star = 0; // where the text goes on if the last star takes nothing more
    for (size_t at = 0; at < text.size();) {
        if (pattern[in_pattern] == '*') {
            star = in_pattern++;
            after_star = at;
        } else if (in_pattern < pattern.size() && (pattern[in_pattern] == '?' || pattern[in_pattern] == text[at])) {
            ++in_pattern;
            ++at;
        } else if (star != std::string::npos) {
            in_pattern = star + 1;
            at = ++after_star;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', in_pattern) == std::string::npos;
}

} // namespace farvox

// GCC 12's path::string() gives UTF-8, but its constructors read each byte as a character, through
// codecvt<wchar_t, char>::do_in. The linker sends that function here instead (CMakeLists.txt).
extern "C" [[gnu::used]] std::codecvt_base::result
read_as_utf8(const void* facet, std::mbstate_t& state, const char* from, const char* from_end, const char*& from_next,
             wchar_t* to, wchar_t* to_end, wchar_t*& to_next) asm("__wrap_" FARVOX_WIDENING_FUNCTION);

std::codecvt_base::result read_as_utf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                       const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                       wchar_t*& to_next) {
    const std::wstring wide = farvox::to_utf16({from, from_end});
    const bool fits = std::ssize(wide) <= to_end - to;
    from_next = fits ? from_end : from;
    to_next = fits ? to + wide.copy(to, wide.size()) : to;
    return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}
