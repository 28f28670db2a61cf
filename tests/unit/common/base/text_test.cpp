#include "common/base/bytes.hpp"
#include "common/base/files.hpp"
#include "common/base/limits.hpp"
#include "common/base/normal_form.hpp"
#include "common/base/rate_limit.hpp"
#include "common/base/text.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

TEST(Text, RefusesBrokenEncodingsAndControls) {
    EXPECT_TRUE(is_plain_text("Ελένη строит café 🙂"));
    for (const char* bad : {"a\nb", "\x1b[2J", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\x80",
                            "\xe2\x80\xa8", "\xc2\x9b"}) {
        EXPECT_FALSE(is_plain_text(bad)) << escape_controls(bad);
    }
    EXPECT_EQ(escape_controls("é\n\xff"), "é\\x0a\\xff");
}

TEST(Text, NamesTakeAlphabetsAndFoldTheirCase) {
    EXPECT_TRUE(check_player_name("Łucja_Ω-Жук7"));
    for (const char* bad : {"", "two words", "a/b", "abcdefghijklmnopqrstuvwxy", "×"}) {
        EXPECT_FALSE(check_player_name(bad)) << bad;
    }
    EXPECT_EQ(fold_case("ŁÉŽ_ΆΣς-ЁЖ"), "łéž_άσσ-ёж");
}

TEST(Text, NamesTakeVietnameseChineseJapaneseAndKoreanButNothingInvisible) {
    for (const char* name : {"Nguyễn", "Đặng_Phương", "王小明", "佐々木", "さくら", "ルーク", "김민준"}) {
        EXPECT_TRUE(check_player_name(name)) << name;
    }
    // A filler, a lone jamo, a radical, full and half widths, a joiner, a variation selector, a loose accent, a space.
    for (const char* bad :
         {"김\u3164", "\u1100", "\u2f00", "ｍason", "ｶ", "a\u200db", "葛\ufe00", "q\u0301", "王\u3000明"}) {
        EXPECT_FALSE(check_player_name(bad)) << bad;
    }
}

TEST(Text, ANameIsOneWhetherItIsTypedComposedOrNot) {
    for (const auto& [whole, apart] : {std::pair("Nguyễn", "NGUYE\u0302\u0303N"),
                                       {"Việt", "Vie\u0302\u0323t"},
                                       {"Việt", "Viê\u0323t"},
                                       {"한", "\u1112\u1161\u11ab"},
                                       {"ガ", "カ\u3099"},
                                       {"金", "\uf90a"}}) {
        EXPECT_TRUE(check_player_name(apart)) << whole;
        EXPECT_EQ(fold_case(apart), fold_case(whole));
    }
    EXPECT_EQ(composed("e\u0302\xff"), "e\u0302\xff");
}

TEST(Text, LimitsCountCharactersRatherThanBytes) {
    std::string line;
    for (size_t n = 0; n < limits::sign_line_characters; ++n) {
        line += "я";
    }
    EXPECT_TRUE(check_sign_text(line + "\n\n\n" + line));
    EXPECT_FALSE(check_sign_text(line + "я"));
    EXPECT_FALSE(check_sign_text("\n\n\n\n"));
    EXPECT_FALSE(check_chat_text("  "));
}

TEST(Text, SuggestsOnlyAWordThatIsClose) {
    EXPECT_EQ(nearest_word("stoen", {"sand", "stone"}), "stone");
    EXPECT_EQ(nearest_word("elephant", {"sand", "stone"}), std::nullopt);
}

TEST(RateLimit, AllowsABurstAndThenTheRate) {
    RateLimit limit(10, 3);
    int taken = 0;
    for (int ms = 0; ms <= 1000; ++ms) {
        taken += limit.take(TimePoint(std::chrono::hours(1) + std::chrono::milliseconds(ms))) ? 1 : 0;
    }
    EXPECT_EQ(taken, 13);
}

// They are the keys of world.db's players, so a change would part people from what they own.
TEST(Names, FoldAsRelease1StoredThem) {
    std::string all;
    for (unsigned c = 1; c < 0x800; ++c) {
        const std::string letter =
            c < 0x80 ? std::string{static_cast<char>(c)}
                     : std::string{static_cast<char>(0xc0U | c >> 6U), static_cast<char>(0x80U | (c & 0x3fU))};
        const bool is_later_letter = (c >= 0x180 && c < 0x386) || composed(letter) != letter;
        all += !is_later_letter && check_player_name(letter) ? fold_case(letter) : "";
    }
    EXPECT_EQ(hash_bytes(bytes_of(all)), 0x2017463d08a0d84fU);
}

TEST(Names, LookTheSameAcrossScriptsAndCases) {
    for (const auto& [name, twin] : {std::pair("mason", "mаson"),
                                     {"MASON", "ΜАЅΟΝ"},
                                     {"bill", "BiII"},
                                     {"zoë", "zoё"},
                                     {"bob", "b0b"},
                                     {"mason", "rnason"},
                                     {"Will", "VVill"},
                                     {"happy", "НАРРУ"},
                                     {"Đan", "Ðan"},
                                     {"Nguyễn", "Nguуễn"},
                                     {"Đức", "Ðức"},
                                     {"カエデ", "力工デ"},
                                     {"山口", "山ロ"},
                                     {"ルーク", "ル一ク"},
                                     {"a-b", "aーb"},
                                     {"ベル", "べル"},
                                     {"黄", "黃"},
                                     {"bill", "bi丨丨"}}) {
        EXPECT_EQ(look_of_name(name), look_of_name(twin)) << name;
    }
    for (const auto& [name, other] : {std::pair("jose", "josé"),
                                      {"bot1", "bot2"},
                                      {"mason", "масон"},
                                      {"hat", "nat"},
                                      {"Nguyễn", "Nguyên"},
                                      {"カ", "ガ"},
                                      {"민준", "민지"}}) {
        EXPECT_NE(look_of_name(name), look_of_name(other)) << name;
    }
}

TEST(TextFiles, AreUtf8AndOtherEncodingsAreNamedAsTheCause) {
    EXPECT_EQ(*as_utf8_text("f", "\xEF\xBB\xBFé\r\n"), "é\r\n");
    EXPECT_EQ(as_utf8_text("f", "a\n\xEF\xE0\xF0\n").error().message,
              "f:2: this is not UTF-8 text; save the file as UTF-8");
    EXPECT_FALSE(as_utf8_text("f", std::string_view("a\0b\0", 4)));
    EXPECT_FALSE(as_utf8_text("f", std::string_view("\xFF\xFE"
                                                    "a\0",
                                                    4)));
}

} // namespace
} // namespace farvox
