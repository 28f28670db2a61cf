#include "tests/unit/server/entities/entity_yard.hpp"

namespace farvox::server {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

class DroppedItems : public EntityYard {
protected:
    int collect_at(BlockPos feet) {
        drops().collect("ada", {feet_in(feet)}, pockets, now);
        int count = 0;
        for (const ItemStack& carried : pockets) {
            count += carried.count;
        }
        return count;
    }

    BlockPos cell_of_first() { return cell_of_drop(all().at(0)->body.position); }

    std::vector<ItemStack> pockets = std::vector<ItemStack>(inventory_slots);
    const Cause ada{"ada"};
    const Cause thief{"thief", 7, true};
};

TEST_F(DroppedItems, AThrownOneFliesBouncesAndRestsOutOfReach) {
    drops().throw_from({feet_in(yard_at(5, 0, 5))}, Gaze::from_degrees(90, 0), stack("brick"), ada, {});
    int rises = 0;
    for (double speed = 0; all().at(0)->moving; tick()) {
        const double before = std::exchange(speed, all().at(0)->body.velocity.y);
        rises += before <= 0 && speed > 0 ? 1 : 0;
        ASSERT_LT(ticks, 60U);
    }
    EXPECT_GE(rises, 2) << "the throw, and a bounce";
    EXPECT_EQ(cell_of_first(), yard_at(9, 0, 5));
    EXPECT_TRUE(entities().awake().empty());
    EXPECT_EQ(collect_at(yard_at(5, 0, 5)), 0);
}

TEST_F(DroppedItems, LootStaysAboveItsCellHoweverFarItFalls) {
    set(yard_at(5, 0, 5), "glass");
    for (int n = 0; n < 20; ++n) {
        drops().add(yard_at(5, 300, 5), stack("brick"), ada);
    }
    run_for(12s);
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(cell_of_first(), yard_at(5, 1, 5));
    EXPECT_THAT(stored(), ElementsAre("brick 20"));
}

TEST_F(DroppedItems, OneFloatsUpRestsOnTheWaterAndFallsWhenThatGoes) {
    fill(yard_at(5, 0, 5), yard_at(5, 3, 5), "water");
    drops().add(yard_at(5, 0, 5), stack("brick"), ada);
    run_for(6s);
    EXPECT_EQ(cell_of_first(), yard_at(5, 4, 5));
    EXPECT_TRUE(all().at(0)->body.swimming);
    EXPECT_TRUE(entities().awake().empty());

    fill(yard_at(5, 0, 5), yard_at(5, 3, 5), "air");
    run_for(3s);
    EXPECT_EQ(cell_of_first(), yard_at(5, 0, 5));
}

TEST_F(DroppedItems, OneThatIsBuiltOverComesOutOnTopOrBeside) {
    drops().add(yard_at(5, 0, 5), stack("brick"), ada);
    run_for(2s);
    set(yard_at(5, 0, 5), "stone");
    run_for(1s);
    EXPECT_EQ(cell_of_first(), yard_at(5, 1, 5));

    fill(yard_at(5, 1, 5), yard_at(5, 9, 5), "stone");
    run_for(2s);
    EXPECT_EQ(cell_of_first(), yard_at(4, 0, 5));

    fill(yard_at(3, 0, 4), yard_at(5, 9, 6), "stone");
    run_for(3s);
    EXPECT_GE(cell_of_first().y, yard_at(0, 10, 0).y);
}

TEST_F(DroppedItems, TheyMergeOnlyInOneCellWithOneCauseAndTheSameData) {
    for (const auto& [x, item, cause] : {std::tuple{5, "brick", ada},
                                         {5, "brick", ada},
                                         {5, "brick", thief},
                                         {5, "brick[name=Mine]", ada},
                                         {7, "brick", ada}}) {
        drops().add(yard_at(x, 0, 5), stack(item, 3), cause);
    }
    run_for(2s);
    EXPECT_THAT(stored(), UnorderedElementsAre("brick 6", "brick 3", "brick 3", testing::HasSubstr("Mine")));
}

TEST_F(DroppedItems, ItsIdCauseAndDataSurviveARestartAndNoIdIsUsedAgain) {
    drops().add(yard_at(5, 0, 5), stack("brick[name=Mine]", 3), thief);
    drops().add(yard_at(20, 0, 5), stack("glass"), thief);
    run_for(2s);
    const EntityId kept = all().at(0)->id;
    const EntityId taken = all().at(1)->id;
    EXPECT_EQ(collect_at(yard_at(20, 0, 5)), 1);
    save();

    restart();
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(all()[0]->id, kept);
    EXPECT_EQ(all()[0]->cause, thief);
    EXPECT_EQ(all()[0]->items, stack("brick[name=Mine]", 3));
    EXPECT_GT(entities().take_id(), taken);
}

TEST_F(DroppedItems, NoneIsPickedUpThroughAWallOrBeforeItsTimeButOneInAHoleIs) {
    fill(yard_at(6, 0, 0), yard_at(6, 5, 10), "glass");
    drops().add(yard_at(7, 0, 5), stack("brick"), ada);
    set(yard_at(4, -2, 5), "stone");
    set(yard_at(4, -1, 5), "air");
    drops().add(yard_at(4, -1, 5), stack("glass", 2), ada, now + 3s);
    run_for(2s);
    EXPECT_EQ(collect_at(yard_at(5, 0, 5)), 0);
    run_for(1s);
    EXPECT_EQ(collect_at(yard_at(5, 0, 5)), 2);
    set(yard_at(6, 1, 5), "air");
    EXPECT_EQ(collect_at(yard_at(5, 0, 5)), 3);
}

TEST_F(DroppedItems, AListenerHearsWhatIsAddedAndTheShareThatIsPickedUp) {
    struct Listener final : DropListener {
        void drop_added(const DropAdded& drop) override {
            heard.push_back(fmt::format("{} {} {}", drop.cause.player, drop.items.count, drop.is_loot));
        }
        void drop_picked_up(const DropPickedUp& drop) override {
            heard.push_back(
                fmt::format("{} {} of {} at {}", drop.player, drop.items.count, drop.cause.player, drop.cell.x));
        }
        std::vector<std::string> heard;
    } listener;
    drops().add_listener(listener);
    drops().add_loot(yard_at(20, 0, 5), run->world.registry()[*run->world.registry().parse("brick")], ada);
    drops().add(yard_at(5, 0, 5), stack("brick", 10), thief);
    pockets = {stack("brick", 60)};
    tick();
    collect_at(yard_at(5, 0, 5));
    tick();
    EXPECT_THAT(listener.heard, ElementsAre("ada 1 true", "thief 10 false", "ada 4 of thief at 5"));
    EXPECT_THAT(stored(), ElementsAre("brick 1", "brick 6"));
}

TEST_F(DroppedItems, ASpilledChestKeepsItemsThatTheServerDoesNotKnow) {
    set(yard_at(5, 0, 5), "chest");
    run->world.set_data(yard_at(5, 0, 5), BlockData{BlockDataKind::items, "0 brick 3\n1 moonstone 2\n0 glass 4\n"}, {});
    set(yard_at(5, 0, 5), "air", thief);
    save();
    restart();
    run_for(2s);
    EXPECT_EQ(all().at(0)->cause, thief);
    EXPECT_EQ(collect_at(yard_at(5, 0, 5)), 7);
    save();
    EXPECT_THAT(stored(), ElementsAre("moonstone 2"));
}

TEST_F(DroppedItems, TakingBackLoadsThemAndTakesOnlyWhatMatches) {
    drops().add(yard_at(5, 0, 5), stack("brick", 5), thief);
    drops().add(yard_at(9, 0, 5), stack("brick", 5), thief);
    drops().add(yard_at(9, 0, 5), stack("brick", 9), ada);
    drops().add(yard_at(9, 0, 5), stack("glass", 9), thief);
    run_for(2s);
    watcher.position.x = 1000;
    restart();
    ASSERT_EQ(entities().size(), 0U);

    const auto of_thief = [&](const Cause& cause) { return cause == thief; };
    EXPECT_EQ(drops().take_back(yard_at(64, 0, 0), stack("brick", 7), of_thief, now), 0);
    EXPECT_EQ(drops().take_back(yard_at(63, 0, -32), stack("brick", 7), of_thief, now), 7);
    save();
    EXPECT_THAT(stored(), UnorderedElementsAre("brick 3", "brick 9", "glass 9"));
    EXPECT_EQ(drops().take_back(yard_at(0, 0, 0), stack("brick", 7), of_thief, now), 3);
}

} // namespace
} // namespace farvox::server
