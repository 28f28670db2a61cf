#include "client/play/completion.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

TEST(Completion, GoesAsFarAsTheChoicesAgree) {
    const Vocabulary words{{"time", "tp"}, {"Ada", "Жанна", "Жора"}, {"stone", "stone_brick", "stick"}};
    EXPECT_EQ(completed("/ti", words), "/time ");
    EXPECT_EQ(completed("/t", words), "/t");
    EXPECT_EQ(completed("/tp a", words), "/tp Ada ");
    EXPECT_EQ(completed("/fill 0 0 0 1 1 1 sto", words), "/fill 0 0 0 1 1 1 stone");
    EXPECT_EQ(completed("hello ж", words), "hello Ж") << "and never to half a letter";
    EXPECT_EQ(completed("hello sto", words), "hello sto");
    EXPECT_EQ(completed("", words), "");
}

} // namespace
} // namespace farvox::client
