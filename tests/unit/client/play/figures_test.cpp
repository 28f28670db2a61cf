// How heads turn, and what a player's figure does with what it holds and wears.
#include "client/play/figures/head_turn.hpp"
#include "client/play/figures/player_figure.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::Contains;

TEST(Heads, FollowWhatIsWatchedAsFarAsANeckGoesAndGlanceOnlyWhileIdle) {
    HeadTurn head(7);
    const auto towards = [&](glm::dvec3 way) { return glm::round(head.advance({Gaze::from_degrees(90, 0), way}, 5)); };
    EXPECT_EQ(towards({1, 0, 1}), glm::vec2(45, 0));
    EXPECT_EQ(towards({0, 9, -1}), glm::vec2(-70, 45));
    EXPECT_EQ(towards({-1, 0, 0}), glm::vec2(0));

    const auto widest_turn = [&](bool is_idle) {
        float widest = 0;
        for (int second = 0; second < 60; ++second) {
            widest = std::max(widest, std::abs(head.advance({.is_idle = is_idle}, 1).x));
        }
        return widest;
    };
    EXPECT_LT(widest_turn(false), 0.1);
    EXPECT_GT(widest_turn(true), 20);
}

TEST(Figures, PlayWhatTheirItemCallsForAndShowEveryPieceOfArmour) {
    const server::Content content =
        *server::load_content({.loaded = {*server::read_base_mod()}}, {.decodes_assets = false});
    const ItemBook& items = *content.items;
    const EntityModel& model = (*content.entity_kinds)[*content.entity_kinds->find(player_kind_name)].model;
    DrawnEntity drawn;
    const auto played = [&](std::string_view item, PlayerFigure::State state) {
        PlayerFigure figure;
        state.held = items.find(item);
        figure.advance({.held = state.held}, model, items, 1, drawn);
        figure.advance(state, model, items, 0.05, drawn);
        figure.advance(state, model, items, 0.05, drawn);
        std::vector<std::string> names;
        for (const PlayingAnimation& playing : drawn.animations) {
            names.push_back(playing.weight > 0.9 ? model.animations[playing.animation].name : "");
        }
        return names;
    };
    EXPECT_THAT(played("iron_sword", {.activity = {.swing = 0.1F}}), Contains("strike"));
    EXPECT_THAT(played("iron_spear", {.activity = {.swing = 0.1F}}), Contains("thrust"));
    EXPECT_THAT(played("iron_pickaxe", {.activity = {.swing = 0.1F}}), Contains("swing"));
    EXPECT_THAT(played("bow", {.raises_item = true}), Contains("draw"));
    EXPECT_THAT(played("shield", {.raises_item = true}), Contains("block"));
    for (const char* name : {"swing", "eat", "hurt", "die"}) {
        const ShownPlayerAction action{{1, name}, 0.1};
        EXPECT_THAT(played("bread", {.action = &action}), Contains(name));
    }

    for (const ItemType& item : items.items()) {
        if (item.armour) {
            played("bread", {.armour = {items.find(item.name)}});
            EXPECT_GT(std::popcount(drawn.options), 0) << item.name;
            EXPECT_EQ(std::popcount(drawn.options), std::ssize(item.worn.show)) << item.name;
        }
    }
}

} // namespace
} // namespace farvox::client
