#include "common/base/limits.hpp"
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

TEST(Text, NamesTakeThreeScriptsAndFoldTheirCase) {
    EXPECT_TRUE(check_player_name("Łucja_Ω-Жук7"));
    for (const char* bad : {"", "two words", "a/b", "abcdefghijklmnopqrstuvwxy", "×"}) {
        EXPECT_FALSE(check_player_name(bad)) << bad;
    }
    EXPECT_EQ(fold_case("ŁÉŽ_ΆΣς-ЁЖ"), "łéž_άσσ-ёж");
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

} // namespace
} // namespace farvox
