#include "client/ui/screens/inventory_screen.hpp"

#include <gtest/gtest.h>

namespace farvox::client::ui {
namespace {

using Click = Carry::Click;

constexpr ItemId wood = 1;
constexpr ItemId coal = 2;

class Carrying : public testing::Test {
protected:
    Carrying() {
        stock.inventory[0] = {wood, 7};
        stock.inventory[1] = {coal, 3};
    }

    std::optional<MoveRequest> click(Click kind, Slot slot) {
        EXPECT_EQ(carry.click(Click::end_of_drag, last_clicked, stock), std::nullopt);
        last_clicked = slot;
        return carry.click(kind, slot, stock);
    }

    Stock stock;
    Carry carry;
    Slot last_clicked = 0;
};

TEST_F(Carrying, ADragOrTwoClicksMoveAStack) {
    EXPECT_EQ(click(Click::left, 0), std::nullopt);
    EXPECT_TRUE(carry.left_in(0, stock).empty());
    EXPECT_EQ(carry.click(Click::end_of_drag, 5, stock), (MoveRequest{0, 5, 7}));

    EXPECT_EQ(click(Click::left, 1), std::nullopt);
    EXPECT_EQ(click(Click::left, the_ground), (MoveRequest{1, the_ground, 3}));
    EXPECT_TRUE(carry.items().empty());
}

TEST_F(Carrying, ARightClickTakesHalfAndPutsOne) {
    click(Click::right, 0);
    EXPECT_EQ(carry.items(), (ItemStack{wood, 4}));
    EXPECT_EQ(carry.left_in(0, stock), (ItemStack{wood, 3}));
    EXPECT_EQ(click(Click::right, 5), (MoveRequest{0, 5, 1}));
    EXPECT_EQ(click(Click::left, 1), std::nullopt) << "a part of a stack cannot swap with coal";
    EXPECT_EQ(click(Click::left, 6), (MoveRequest{0, 6, 3}));
}

TEST_F(Carrying, AShiftClickSendsAStackAcross) {
    EXPECT_EQ(click(Click::quick, 1), (MoveRequest{1, other_side, 3}));
    EXPECT_EQ(click(Click::quick, 9), std::nullopt);
}

TEST_F(Carrying, WhatSomeoneElseTakesFromTheChestLeavesThePointer) {
    stock.container = {{coal, 9}};
    click(Click::left, first_container_slot);
    stock.container = {{coal, 2}};
    carry.follow(stock);
    EXPECT_TRUE(carry.items().empty());
}

} // namespace
} // namespace farvox::client::ui
