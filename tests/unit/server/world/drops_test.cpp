#include "server/world/drops.hpp"

#include "server/world/world_folder.hpp"
#include "tests/support/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr BlockPos in_the_sky{5, 2000, 7};

class DroppedItems : public testing::Test {
protected:
    void set(BlockPos pos, std::string_view state) {
        ASSERT_TRUE(world.load_now(chunk_of(pos), {}));
        world.set_block(pos, *world.registry().parse(state), {});
    }

    std::string saved_text() {
        world.commit({});
        EXPECT_TRUE(folder->store->wait_until_saved(std::chrono::seconds(60)));
        return folder->store->load_drops()->at(0).text;
    }

    TemporaryFolder files;
    std::unique_ptr<WorldFolder> folder = *WorldFolder::open(files.path(), 1);
    std::unique_ptr<Executor> executor = make_inline_executor();
    Jobs jobs{*executor};
    World world{*folder->source, *folder->store, jobs, {}};
};

TEST_F(DroppedItems, ASpilledChestKeepsItemsThatTheServerDoesNotKnow) {
    const Drops drops(world, *folder->items, {}, 1);
    set(in_the_sky, "chest");
    world.set_data(in_the_sky, BlockData{BlockDataKind::chest, "0 brick 3\n1 moonstone 2\n0 glass 4\n"}, {});
    set(in_the_sky, "air");
    EXPECT_EQ(saved_text(), "5 2000 7 brick 3\n5 2000 7 glass 4\n5 2000 7 moonstone 2\n");
}

TEST_F(DroppedItems, LinesThatCannotBeReadAreKeptAsTheyAre) {
    const std::string unread = "5 2000 7 moonstone 2\n5 2000 7 brick 70000\n5 9999 7 brick 1\n5 x\n";
    Drops drops(world, *folder->items, std::array{StoredDrops{{}, unread + "5 2000 7 brick 1\n"}}, 1);
    drops.add(in_the_sky, {folder->items->find("brick"), 1});
    EXPECT_EQ(saved_text(), "5 2000 7 brick 2\n" + unread);
}

TEST_F(DroppedItems, TheyFallThroughEmptyChunksAndRiseOutOfWhatIsBuilt) {
    Drops drops(world, *folder->items, {}, 1);
    set({5, 1023, 7}, "glass");
    set({6, 1500, 7}, "glass");
    drops.add(in_the_sky, {folder->items->find("brick"), 1});
    drops.settle();
    EXPECT_THAT(drops.in({}), ElementsAre(Field(&Drop::cell, BlockPos{5, 1024, 7})));

    set({5, 1024, 7}, "stone");
    drops.settle();
    EXPECT_THAT(drops.in({}), ElementsAre(Field(&Drop::cell, BlockPos{5, 1025, 7})));
}

} // namespace
} // namespace farvox::server
