// Entities sleep, leave memory and come back, however many there are, and none is lost or doubled.
#include "tests/unit/server/entities/entity_yard.hpp"

#include <random>

namespace farvox::server {
namespace {

class EntitiesByColumn : public EntityYard {
protected:
    // With causes that all differ, so that none merge.
    void scatter(int count) {
        for (int n = 0; n < count; ++n) {
            drops().add(yard_at(n % 32, 0, n / 32 % 32), stack("brick"), {"ada", n});
        }
    }

    int bricks_in_memory() {
        int count = 0;
        for (const Entity* drop : all()) {
            count += drop->items.count;
        }
        return count;
    }
};

TEST_F(EntitiesByColumn, OneFallsOnlyWhileSomeoneIsNearAndLeavesMemoryWhenNobodyIs) {
    drops().add(yard_at(5, 900, 5), stack("brick"), {});
    watcher.position.x = 1000;
    run_for(3s);
    const double height = all().at(0)->body.position.y;
    run_for(1s);
    EXPECT_EQ(all().at(0)->body.position.y, height);
    EXPECT_FALSE(run->system.is_busy());
    run_for(8s);
    EXPECT_EQ(entities().size(), 0U);

    watcher.position.x = 64 + 31;
    run_for(15s);
    EXPECT_EQ(all().at(0)->body.position.y, yard_at(0, 0, 0).y);
}

TEST_F(EntitiesByColumn, OneWhoseFloorWentWhileItWasUnloadedFallsWhenItIsBack) {
    set(yard_at(5, 4, 5), "stone");
    drops().add(yard_at(5, 5, 5), stack("brick"), {});
    run_for(2s);
    watcher.position.x = 1000;
    restart();
    set(yard_at(5, 4, 5), "air");
    watcher.position.x = 0;
    run_for(3s);
    EXPECT_EQ(all().at(0)->body.position.y, yard_at(0, 0, 0).y);
}

TEST_F(EntitiesByColumn, NoneLeavesMemoryBeforeItIsOnDisk) {
    disk_works = false;
    scatter(3);
    watcher.position.x = 1000;
    run_for(15s);
    EXPECT_EQ(entities().size(), 3U);
    disk_works = true;
    run_for(2s);
    EXPECT_EQ(entities().size(), 0U);
    EXPECT_EQ(stored().size(), 3U);
}

TEST_F(EntitiesByColumn, ThousandsInOneColumnAreAllKeptAndEachTickTakesOnlyItsShare) {
    constexpr int count = limits::entity_moves_per_tick + 500;
    disk_works = false;
    for (int n = 0; n < count; ++n) {
        entities().spawn({.kind = entities().drop_kind(),
                          .body = {feet_in(yard_at(2 + n % 28, 0, 2 + n / 28 % 28))},
                          .items = stack("brick"),
                          .cause = {"ada", n}});
    }
    tick();
    EXPECT_EQ(std::ranges::count(all(), false, [](const Entity* drop) { return drop->body.on_ground; }), 500);
    run_for(200ms);
    EXPECT_TRUE(entities().awake().empty());
    save();

    restart();
    for (size_t before = 0; entities().size() < count; tick()) {
        const size_t loaded = entities().size() - std::exchange(before, entities().size());
        ASSERT_GT(loaded, 0U);
        ASSERT_LE(loaded, limits::entity_loads_per_tick);
    }
    EXPECT_EQ(bricks_in_memory(), count);
}

// The row of one that was taken is still on disk while the rest of its new column is being read.
TEST_F(EntitiesByColumn, OneThatIsRemovedDoesNotComeBackFromItsOldRow) {
    set(yard_at(100, -1, 5), "stone");
    drops().add(yard_at(100, 0, 5), stack("glass"), {});
    watcher.position.x = 50;
    run_for(2s);
    Entity& wanderer = entities().spawn(
        {.kind = entities().drop_kind(), .body = {feet_in(yard_at(100, 0, 5))}, .items = stack("brick")});
    tick();

    disk_works = false;
    wanderer.body.position = feet_in(yard_at(5, 0, 5));
    entities().moved(wanderer);
    entities().wake(wanderer);
    watcher.position.x = 0;
    run_for(13s);
    ASSERT_EQ(entities().size(), 1U) << "the glass has been unloaded";

    entities().remove(wanderer);
    watcher.position.x = 100;
    run_for(2s);
    ASSERT_EQ(all().size(), 1U);
    EXPECT_EQ(all()[0]->items, stack("glass"));
}

TEST_F(EntitiesByColumn, EveryOneInADisturbedHeapIsWokenThoughOthersLeaveMeanwhile) {
    std::mt19937 random(1);
    scatter(8 * 32);
    run_for(2s);
    SpatialIndex& index = entities().index(Layer::drops);
    std::set<EntityId> owed;
    for (int round = 0; round < 300; ++round) {
        if (round % 100 == 0) {
            index.disturb(yard_at(0, 0, 0), yard_at(31, 0, 31));
            std::ranges::for_each(all(), [&](const Entity* drop) { owed.insert(drop->id); });
        }
        if (round % 3 == 0) {
            const EntityId id = all().at(random() % all().size())->id;
            owed.erase(id);
            entities().remove(*entities().find(id));
        }
        if (const Entity* woken = index.next_disturbed()) {
            owed.erase(woken->id);
        }
    }
    while (const Entity* woken = index.next_disturbed()) {
        owed.erase(woken->id);
    }
    EXPECT_THAT(owed, testing::IsEmpty());
}

TEST_F(EntitiesByColumn, AKindFromOneNewFileMovesIsSavedAndWaitsOutAServerThatLacksIt) {
    entities().spawn({.kind = *kinds->find("crate"), .body = {feet_in(yard_at(5, 3, 5))}, .gaze = {.yaw = 77}});
    run_for(2s);
    const EntityKindsPtr with_crate = std::exchange(kinds, base_entity_kinds());
    restart();
    run_for(1s);
    EXPECT_EQ(entities().size(), 0U);

    kinds = with_crate;
    restart();
    const Entity& crate = *all(Layer::others).at(0);
    EXPECT_EQ(crate.body.position, feet_in(yard_at(5, 0, 5)));
    EXPECT_EQ(crate.body.shape.half_width, 0.5);
    EXPECT_EQ(crate.gaze.yaw, 77);
}

} // namespace
} // namespace farvox::server
