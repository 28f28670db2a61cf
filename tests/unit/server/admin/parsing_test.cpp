#include "server/admin/parsing/names.hpp"
#include "server/admin/parsing/positions.hpp"
#include "server/admin/parsing/times.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string_view, std::string_view>>;

// The position and what is left of the line, or the error.
std::string position_in(std::string_view line) {
    Words words(line);
    const Result<BlockPos> pos = read_position(words, {glm::dvec3(10.5, 64, -0.5), "/home/ada"});
    return pos ? fmt::format("{}|{}", format_position(*pos), words.rest()) : pos.error().message;
}

std::string duration_in(std::string_view line) {
    Words words(line);
    const Result<int64_t> seconds = read_duration(words);
    return seconds ? fmt::format("{}|{}", *seconds, words.rest()) : seconds.error().message;
}

TEST(Positions, EveryUsualSpellingGivesTheSameCell) {
    for (const std::string_view line : {"10 64 -1",
                                        "10,64,-1",
                                        "10, 64, -1",
                                        "10 , 64 , -1",
                                        "10;64;-1",
                                        "10\uff0c64\uff0c-1",
                                        "(10, 64, -1)",
                                        "[10,64,-1]",
                                        "\"10 64 -1\"",
                                        "10.9 64.0 -0.001",
                                        "+10 64 \u22121",
                                        "x=10 y=64 z=-1",
                                        "X: 10, Y: 64, Z: -1",
                                        "10.5 / 64.00000 / -0.5",
                                        "~ ~ ~",
                                        "~~~",
                                        "~,~,~",
                                        "~0.4 ~+0 ~-0.5",
                                        "10\u00a064\u00a0-1",
                                        "/home/ada 64 /home/ada",
                                        "10 64 -1,"}) {
        EXPECT_EQ(position_in(line), "10 64 -1|") << line;
    }
    EXPECT_EQ(position_in("~5 ~-4 ~.5 stone"), "15 60 0|stone");
    EXPECT_EQ(position_in("0.5,0.5,0.5"), "0 0 0|");
    EXPECT_EQ(position_in("1 2 3 ;)"), "1 2 3|;)");
    EXPECT_EQ(position_in("1,2,3,4,5,6"), "1 2 3|4,5,6");
    EXPECT_EQ(position_in("(1,2,3), (4,5,6)"), "1 2 3|(4,5,6)");
}

TEST(Positions, WhatIsWrongOrAmbiguousIsNamed) {
    for (const auto& [line, cause] : Cases{{"1 2", "Z is missing"},
                                           {"1 2 stone", "Z must be a number, not \"stone\""},
                                           {"1 nan 3", "Y must be a number"},
                                           {"1e3 2 3", "X must be a number"},
                                           {"1 4096 3", "Y must be inside the world"},
                                           {"~999999999 0 0", "X must be inside the world"},
                                           {"1,5 64 3", "comma"},
                                           {"1 64 3,5", "comma"},
                                           {"1,000,000 64 3", "comma"},
                                           {"(1 2 3", "closing )"},
                                           {"^ ^ ^1", "no ^"},
                                           {"/home/bob 1 2", "your shell"}}) {
        EXPECT_THAT(position_in(line), HasSubstr(cause)) << line;
    }
    EXPECT_THAT(parse_block_pos("~,~,~").error().message, HasSubstr("where a player stands"));
}

TEST(Durations, TheyEndWhereAReasonBegins) {
    for (const auto& [line, read] : Cases{{"1h30m", "5400|"},
                                          {"1H 30M spam", "5400|spam"},
                                          {"1.5h", "5400|"},
                                          {"90min", "5400|"},
                                          {"1 hour and 30 minutes", "5400|"},
                                          {"\"1 hr 30 mins\" spam", "5400|spam"},
                                          {"1w", "604800|"},
                                          {"a week and then some", "604800|and then some"},
                                          {"1h 3d printer", "3600|3d printer"},
                                          {"7d 2 hours of spam", "604800|2 hours of spam"}}) {
        EXPECT_EQ(duration_in(line), read) << line;
    }
    for (const std::string_view line : {"10", "-5m", "0s", "1h30", "5ms", "h", "1000000d", "30m1h", "a griefer", ""}) {
        EXPECT_THAT(duration_in(line), HasSubstr("not a duration")) << line;
    }
}

TEST(TimesOfDay, TheyAreReadFromEitherClockOrByName) {
    for (const auto& [typed, time] : Cases{{"6:05", "06:05"},
                                           {"6PM", "18:00"},
                                           {"6:30 pm", "18:30"},
                                           {"6 p.m.", "18:00"},
                                           {"12am", "00:00"},
                                           {"12pm", "12:00"},
                                           {"24:00", "00:00"},
                                           {"Night", "22:00"}}) {
        EXPECT_EQ(format_time_of_day(*parse_time_of_day(typed)), time) << typed;
    }
    for (const std::string_view typed : {"12", "6000", "25:00", "13pm", "6:5", "pm", ""}) {
        EXPECT_FALSE(parse_time_of_day(typed)) << typed;
    }
}

TEST(CatalogueNames, TheyComeOutInTheCataloguesSpelling) {
    const auto is_known = [](std::string_view name) {
        return name == "oak_stairs" || name == "stone" || name == "stone_brick";
    };
    for (const std::string_view line :
         {"oak_stairs[facing=north,half=top] next", "Minecraft:OAK_STAIRS[ Facing = North , half=top ] next",
          "oak-stairs [facing=north half=top] next", "oak stairs[\"facing\":\"north\", \"half\":\"top\",] next",
          "'oak stairs [facing=north, half=top]' next"}) {
        Words words(line);
        EXPECT_EQ(read_catalogue_name(words, is_known).as_state(), "oak_stairs[facing=north,half=top]") << line;
        EXPECT_EQ(words.rest(), "next");
    }
    Words suffixed("farvox:stone_block");
    EXPECT_EQ(read_catalogue_name(suffixed, is_known).name, "stone");
    Words two_blocks("stone brick");
    EXPECT_EQ(read_catalogue_name(two_blocks, is_known).name, "stone");
}

TEST(Words, QuotesGoOnlyFromAroundAWholeText) {
    for (const auto& [typed, text] : Cases{{"\" a  b\"", " a  b"},
                                           {"“it's mine”", "it's mine"},
                                           {"'it's mine'", "it's mine"},
                                           {"\"a\" or \"b\"", "\"a\" or \"b\""},
                                           {"\"open", "\"open"},
                                           {"\"\"", ""}}) {
        EXPECT_EQ(Words(typed).take_rest(), text);
    }
}

} // namespace
} // namespace farvox::server
