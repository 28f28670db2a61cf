#include "client/play/completion.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

class Completion : public testing::Test {
protected:
    const ArgumentSyntax place{"X Y Z", ArgumentKind::position};
    const ArgumentSyntax player{"PLAYER", ArgumentKind::player};
    const std::vector<CommandSyntax> commands{
        {"give", "Give items", {player, {"ITEM", ArgumentKind::item}, {"COUNT", ArgumentKind::number, true}}},
        {"setblock", "", {place, {"BLOCK", ArgumentKind::block}}},
        {"time", "", {{"WHEN", ArgumentKind::word, true, {"night", "noon"}}}},
        {"tp", "", {place}},
        {"tp", "", {player}}};
    const Vocabulary words{commands, {"Ada", "Steve", "Жанна", "Жора"}, {"stone", "stone_brick"}, {"stick"}};
};

TEST_F(Completion, GoesAsFarAsTheChoicesAgree) {
    EXPECT_EQ(completed("/TI", words), "/time ");
    EXPECT_EQ(completed("/t", words), "/t");
    EXPECT_EQ(completed("/tp", words), "/tp ") << "two forms are one command";
    EXPECT_EQ(completed("hello ж", words), "hello Ж") << "and never to half a letter";
    EXPECT_EQ(completed("hello sto", words), "hello sto");
    EXPECT_EQ(completed("", words), "");
}

TEST_F(Completion, OffersWhatTheCommandTakesInThatPlace) {
    EXPECT_EQ(completed("/give st", words), "/give Steve ");
    EXPECT_EQ(completed("/give @a", words), "/give @Ada ");
    EXPECT_EQ(completed("/give Ada st", words), "/give Ada stick ");
    EXPECT_EQ(completed("/give Ada stick st", words), "/give Ada stick st");
    EXPECT_EQ(completed("/setblock 1, 2, 3 st", words), "/setblock 1, 2, 3 stone");
    EXPECT_EQ(completed("/setblock 1 st", words), "/setblock 1 st");
    EXPECT_EQ(completed("/tp a", words), "/tp Ada ");
    EXPECT_EQ(completions_of("/time ", words), (std::vector<std::string_view>{"night", "noon"}));
}

TEST_F(Completion, HintsAtEveryFormOfTheCommand) {
    EXPECT_EQ(usage_hint("/give Ada", words), "/give PLAYER ITEM [COUNT]: Give items");
    EXPECT_EQ(usage_hint("/TP", words), "/tp X Y Z   /tp PLAYER");
    EXPECT_EQ(usage_hint("/giv", words), "");
    EXPECT_EQ(usage_hint("give", words), "");
}

} // namespace
} // namespace farvox::client
