#include "common/base/text.hpp"

#include "common/base/limits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace farvox {
namespace {

constexpr bool within(char32_t c, char32_t first, char32_t last) {
    return c >= first && c <= last;
}

bool is_plain(std::optional<char32_t> c) {
    return c && *c >= U' ' && !within(*c, 0x7f, 0x9f) && !within(*c, 0x2028, 0x202e) && !within(*c, 0x2066, 0x2069);
}

bool is_name_character(char32_t c) {
    const bool ascii =
        within(c, U'a', U'z') || within(c, U'A', U'Z') || within(c, U'0', U'9') || c == U'_' || c == U'-';
    const bool latin = within(c, U'À', U'ž') && c != U'×' && c != U'÷';
    const bool greek = c == U'Ά' || within(c, U'Έ', U'ώ');
    const bool cyrillic = within(c, U'Ѐ', U'џ') || within(c, U'Ґ', U'ґ');
    return ascii || latin || greek || cyrillic;
}

// Covers the letters of names, and does not depend on the locale.
char32_t to_lower(char32_t c) {
    if (within(c, U'A', U'Z') || (within(c, U'À', U'Þ') && c != U'×') || within(c, U'Α', U'Ϋ') ||
        within(c, U'А', U'Я')) {
        return c + 0x20;
    }
    if (within(c, U'Ѐ', U'Џ')) {
        return c + 0x50;
    }
    if (within(c, U'Ā', U'ķ') || within(c, U'Ŋ', U'ŷ') || c == U'Ґ') {
        return c | 1U;
    }
    if (within(c, U'Ĺ', U'ň') || within(c, U'Ź', U'ž')) {
        return c + (c & 1U);
    }
    constexpr std::u32string_view irregular = U"ŸΆΈΉΊΌΎΏς";
    constexpr std::u32string_view lowered = U"ÿάέήίόύώσ";
    const size_t found = irregular.find(c);
    return found == std::u32string_view::npos ? c : lowered[found];
}

size_t count_characters(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (static_cast<uint8_t>(byte) & 0xc0U) != 0x80U; });
}

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::optional<char32_t> take_character(std::string_view& text) {
    constexpr std::array<char32_t, 5> smallest_of_length{0, 0, 0x80, 0x800, 0x10000};

    const std::string_view whole = text;
    const auto lead = static_cast<uint8_t>(whole.front());
    const auto length = static_cast<size_t>(std::countl_one(lead));
    text.remove_prefix(1);
    if (length == 0) {
        return lead;
    }
    if (length == 1 || length >= smallest_of_length.size() || length > whole.size()) {
        return std::nullopt;
    }

    char32_t c = lead & (0x7fU >> length);
    for (const char next : whole.substr(1, length - 1)) {
        if ((static_cast<uint8_t>(next) & 0xc0U) != 0x80U) {
            return std::nullopt;
        }
        c = (c << 6U) | (static_cast<uint8_t>(next) & 0x3fU);
    }
    if (c < smallest_of_length[length] || c > 0x10ffff || within(c, 0xd800, 0xdfff)) {
        return std::nullopt;
    }
    text = whole.substr(length);
    return c;
}

bool is_plain_text(std::string_view text) {
    while (!text.empty()) {
        if (!is_plain(take_character(text))) {
            return false;
        }
    }
    return true;
}

std::string escape_controls(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view before = text;
        const bool plain = is_plain(take_character(text));
        for (const char byte : before.substr(0, before.size() - text.size())) {
            escaped += plain ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
        }
    }
    return escaped;
}

Result<> check_player_name(std::string_view name) {
    if (name.empty() || count_characters(name) > limits::name_characters) {
        return fail("a name has 1 to {} characters", limits::name_characters);
    }
    for (std::string_view rest = name; !rest.empty();) {
        if (!is_name_character(take_character(rest).value_or(0))) {
            return fail("the name '{}' may only have letters, digits, _ and -", escape_controls(name));
        }
    }
    return {};
}

Result<> check_chat_text(std::string_view text) {
    if (trim(text).empty() || count_characters(text) > limits::chat_characters) {
        return fail("a chat line has 1 to {} characters", limits::chat_characters);
    }
    if (!is_plain_text(text)) {
        return fail("a chat line is UTF-8 text with no control characters");
    }
    return {};
}

Result<> check_sign_text(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const auto too_long = [](std::string_view line) { return count_characters(line) > limits::sign_line_characters; };
    if (lines.size() > limits::sign_lines || std::ranges::any_of(lines, too_long)) {
        return fail("a sign holds {} lines of {} characters", limits::sign_lines, limits::sign_line_characters);
    }
    if (!std::ranges::all_of(lines, is_plain_text)) {
        return fail("a sign holds UTF-8 text with no control characters");
    }
    return {};
}

std::string fold_case(std::string_view name) {
    std::string folded;
    while (!name.empty()) {
        const std::string_view before = name;
        const char32_t c = take_character(name).value_or(0);
        const char32_t lower = to_lower(c);
        if (lower == c) {
            folded += before.substr(0, before.size() - name.size());
        } else if (lower < 0x80) {
            folded += static_cast<char>(lower);
        } else {
            folded += static_cast<char>(0xc0U | (lower >> 6U));
            folded += static_cast<char>(0x80U | (lower & 0x3fU));
        }
    }
    return folded;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::optional<std::string_view> nearest_word(std::string_view word, const std::vector<std::string_view>& choices) {
    std::optional<std::string_view> nearest;
    size_t too_far = std::max<size_t>(2, word.size() / 3) + 1;
    for (const std::string_view choice : choices) {
        if (word.size() >= choice.size() + too_far) {
            continue;
        }
        if (const size_t distance = edit_distance(word, choice); distance < too_far) {
            too_far = distance;
            nearest = choice;
        }
    }
    return nearest;
}

} // namespace farvox
