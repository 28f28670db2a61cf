#include "common/base/text.hpp"

#include "common/base/limits.hpp"
#include "common/base/normal_form.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace farvox {
namespace {

constexpr bool within(char32_t c, char32_t first, char32_t last) {
    return c >= first && c <= last;
}

bool is_plain(std::optional<char32_t> c) {
    return c && *c >= U' ' && !within(*c, 0x7f, 0x9f) && !within(*c, 0x2028, 0x202e) && !within(*c, 0x2066, 0x2069);
}

// Only whole characters in their usual form: no radicals, single jamo, fillers, or half-width and full-width twins.
bool is_east_asian_letter(char32_t c) {
    const bool han = within(c, U'\u3400', U'\u4db5') || within(c, U'\u4e00', U'\u9fef') || c == U'々';
    const bool kana = within(c, U'ぁ', U'ゖ') || within(c, U'ゝ', U'ゞ') || within(c, U'ァ', U'ヺ') || c == U'ー';
    return han || kana || within(c, U'가', U'힣');
}

bool is_name_character(char32_t c) {
    const bool ascii =
        within(c, U'a', U'z') || within(c, U'A', U'Z') || within(c, U'0', U'9') || c == U'_' || c == U'-';
    const bool latin = within(c, U'À', U'ž') && c != U'×' && c != U'÷';
    const bool greek = c == U'Ά' || within(c, U'Έ', U'ώ');
    const bool cyrillic = within(c, U'Ѐ', U'џ') || within(c, U'Ґ', U'ґ');
    const bool vietnamese = within(c, U'Ơ', U'ơ') || within(c, U'Ư', U'ư') || within(c, U'Ạ', U'ỹ');
    return ascii || latin || greek || cyrillic || vietnamese || is_east_asian_letter(c);
}

char32_t translate(char32_t c, std::u32string_view from, std::u32string_view to) {
    const size_t found = from.find(c);
    return found == std::u32string_view::npos ? c : to[found];
}

// Folded names are keys in world.db, so the result for a name's letters never changes. In these three it differs from
// Unicode's lower case.
char32_t to_lower(char32_t c) {
    const char32_t fixed = translate(c, U"İς\u03a2", U"ıσς");
    return fixed != c ? fixed : static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(c)));
}

// Each of a group looks like its first: a kana or a Han character and another, a stroke and a Latin letter, or the
// forms that one character has in different countries.
constexpr std::u32string_view east_asian_twins =
    U"-ー一 i丨 t丅 y丫 x乂メ㐅 カ力 エ工 ロ口囗 ニ二 タ夕 ト卜 ハ八 オ才 チ千 ヘへ リり ミ彡 ノ丿 イ亻 ヒ匕 ム厶 "
    U"ネ礻 日曰 土士 未末 己已巳 人入 説說 戸戶户 内內 黄黃 呉吳吴 悦悅 青靑 清淸 真眞 温溫 緑綠 姫姬 彦彥 歩步 毎每 "
    U"徳德 黒黑 晩晚 虚虛 鋭銳 脱脫 税稅 絶絕 教敎 強强 別别 研硏 尚尙 巻卷 頼賴 産產 高髙 薫薰 瑶瑤 遥遙 鎮鎭 慎愼";

char32_t first_of_twins(char32_t c) {
    const size_t found = c < U'ぁ' ? std::u32string_view::npos : east_asian_twins.find(c);
    return found == std::u32string_view::npos ? c : east_asian_twins[east_asian_twins.rfind(U' ', found) + 1];
}

// One letter for each group that looks alike in some letter case. A few Greek capitals belong to another group than
// their small letters do.
char32_t to_look(char32_t c) {
    const char32_t lower = to_lower(translate(first_of_twins(c), U"ΗΝΥΓ", U"hnyг"));
    return translate(lower, U"авекмнорстухѕіјьαβεζηικμνορτυχγωπφλĸıl0đ", U"abekmhopctyxsijbabeznikmvoptuxywпфлkiioð");
}

void append_character(std::string& text, char32_t c) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(c), bytes.data()));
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
    utf8proc_int32_t c = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &c);
    text.remove_prefix(length > 0 ? static_cast<size_t>(length) : 1);
    return length > 0 ? std::optional(static_cast<char32_t>(c)) : std::nullopt;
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

Result<> check_player_name(std::string_view typed) {
    const std::string name = composed(typed);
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
    const std::string whole = composed(name);
    std::string folded;
    for (name = whole; !name.empty();) {
        const std::string_view before = name;
        if (const std::optional<char32_t> c = take_character(name)) {
            append_character(folded, to_lower(*c));
        } else {
            folded += before.front();
        }
    }
    return folded;
}

std::string look_of_name(std::string_view name) {
    std::string look;
    while (!name.empty()) {
        // Apart from its accents, ё is е, and so looks as ë does.
        constexpr size_t most_parts = 4;
        std::array<utf8proc_int32_t, most_parts> parts{};
        const auto c = static_cast<utf8proc_int32_t>(take_character(name).value_or(U'?'));
        const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
        utf8proc_decompose_char(c, parts.data(), most_parts, options, nullptr);
        for (const utf8proc_int32_t part : parts) {
            if (const char32_t letter = to_look(static_cast<char32_t>(part)); letter == U'm' || letter == U'w') {
                look += letter == U'm' ? "rn" : "vv";
            } else if (letter != 0) {
                append_character(look, letter);
            }
        }
    }
    return look;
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
        // A word that names no mod is compared with what follows the "mod:" of a choice.
        const size_t colon = word.find(':') == std::string_view::npos ? choice.find(':') : std::string_view::npos;
        const std::string_view compared = colon == std::string_view::npos ? choice : choice.substr(colon + 1);
        if (word.size() >= compared.size() + too_far) {
            continue;
        }
        if (const size_t distance = edit_distance(word, compared); distance < too_far) {
            too_far = distance;
            nearest = choice;
        }
    }
    return nearest;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& choices) {
    const std::optional<std::string_view> nearest = nearest_word(word, choices);
    return nearest ? fmt::format("; did you mean '{}'?", *nearest) : "";
}

} // namespace farvox
