#include "client/mesh/light_flood.hpp"
#include "tests/unit/client/test_world.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace farvox::client::testing_world {
namespace {

enum Channel : uint8_t { sky, red, green, blue };

// A flood with a queue, a block at a time, over more of the world than the chunk at the origin can depend on.
class QueueFlood {
public:
    QueueFlood(const World& world, Channel channel) {
        for (int y = low; y < low + size; ++y) {
            for (int z = low; z < low + size; ++z) {
                for (int x = low; x < low + size; ++x) {
                    seed(world, {x, y, z}, channel);
                }
            }
        }
        for (; !queue_.empty(); queue_.pop_front()) {
            for (const Face face : all_faces) {
                const BlockPos next = queue_.front().beside(face);
                if (inside(next) && at(queue_.front()) - costs_[index(next)] > at(next) &&
                    !world.is_closed(queue_.front(), face)) {
                    raise(next, at(queue_.front()) - costs_[index(next)]);
                }
            }
        }
    }

    int at(BlockPos pos) const { return levels_[index(pos)]; }

private:
    static constexpr int low = -18;
    static constexpr int size = chunk_size - 2 * low;

    static bool inside(BlockPos pos) {
        return std::min({pos.x, pos.y, pos.z}) >= low && std::max({pos.x, pos.y, pos.z}) < low + size;
    }
    static size_t index(BlockPos pos) { return ((pos.y - low) * size + pos.z - low) * size + pos.x - low; }

    void seed(const World& world, BlockPos pos, Channel channel) {
        const std::optional<StateId> id = world.at(pos);
        if (!id) {
            return;
        }
        const BlockState& state = tables()->registry()[*id];
        constexpr std::array costs_of_red_glass{1, 1, 5, 9};
        costs_[index(pos)] = state.is_opaque_cube() ? max_light : *id == red_glass ? costs_of_red_glass[channel] : 1;
        if (channel != sky) {
            raise(pos, channel == red ? state.light.r : channel == green ? state.light.g : state.light.b);
        } else if (pos.y > world.sky_height(pos)) {
            raise(pos, max_light);
        } else if (state.name == "water" && world.sky_height(pos) == sea_top) {
            raise(pos, shade_light);
        }
    }

    void raise(BlockPos pos, int level) {
        if (level > at(pos)) {
            levels_[index(pos)] = level;
            queue_.push_back(pos);
        }
    }

    std::vector<int> levels_ = std::vector<int>(size_t{size} * size * size);
    std::vector<int> costs_ = std::vector<int>(size_t{size} * size * size, max_light); // of a step into each cell
    std::deque<BlockPos> queue_;
};

class Light : public testing::Test {
protected:
    void light(World& world, int32_t y = 0) {
        world.commit();
        flood_->light(Neighbourhood(world.around_origin(), y, *tables()), *tables(), *field_);
    }

    int at(BlockPos pos, Channel channel) const {
        return ((*field_)[padded_index(pos.x, pos.y, pos.z)] >> (4 * channel)) & max_light;
    }

    std::unique_ptr<LightFlood> flood_ = std::make_unique<LightFlood>();
    std::unique_ptr<LightField> field_ = std::make_unique<LightField>();
};

TEST_F(Light, EqualsAFloodWithAQueue) {
    for (uint32_t seed = 0; seed < 10; ++seed) {
        Dice dice(seed);
        World world;
        world.fill({-20, -9, -20}, {dice.between(0, 50), sea_top, 50}, water);
        if (seed % 2 == 0) {
            world.fill({-20, 36, -20}, {50, 36, dice.between(20, 50)}, stone);
        }
        world.scatter(dice, dice.between(10, 200), {-20, -20, -20}, {48, 48, 48});
        for (int walls = dice.between(0, 20); walls > 0; --walls) {
            const BlockPos from = dice.within({-20, -20, -20}, {40, 40, 40});
            world.fill(from, {from.x + dice.between(0, 1) * 20, from.y + 20, from.z + dice.between(0, 2)}, red_glass);
        }
        world.commit();
        std::erase_if(world.columns, [&](const auto& entry) { return entry.first != ColumnKey{} && dice.one_in(8); });
        light(world);

        for (const Channel channel : {sky, red, green, blue}) {
            const QueueFlood expected(world, channel);
            for (int n = 0; n < padded_volume; ++n) {
                const BlockPos pos{n % padded_size - 1, n / padded_area - 1, n / padded_size % padded_size - 1};
                ASSERT_EQ(at(pos, channel), expected.at(pos)) << "seed " << seed << ", channel " << int{channel}
                                                              << " at " << pos.x << "," << pos.y << "," << pos.z;
            }
        }
    }
}

TEST_F(Light, ReachesThePaddingFromFourteenBlocksBeyondIt) {
    World world;
    world.set({-15, 5, 5}, red_lamp);
    world.set({5, 46, 5}, red_lamp);
    world.set({5, 5, -15}, blue_lamp);
    world.set({20, 5, 46}, blue_lamp);
    light(world);
    EXPECT_EQ(at({-1, 5, 5}, red), 1);
    EXPECT_EQ(at({5, 32, 5}, red), 1);
    EXPECT_EQ(at({5, 5, -1}, blue), 1);
    EXPECT_EQ(at({20, 5, 32}, blue), 1);
}

TEST_F(Light, LeavesACaveDarkUntilItIsOpened) {
    World world(1, 1);
    world.fill({2, 2, 2}, {29, 4, 4}, air);
    light(world);
    EXPECT_EQ(at({3, 3, 3}, sky), 0);

    world.fill({2, 5, 3}, {2, 31, 3}, air);
    light(world);
    EXPECT_EQ(at({2, 3, 3}, sky), max_light);
    EXPECT_EQ(at({12, 3, 3}, sky), 5);
    EXPECT_EQ(at({20, 3, 3}, sky), 0);
}

TEST_F(Light, StopsAtAClosedRoofOfSlabsOrStairs) {
    const std::vector<std::function<std::pair<int, StateId>(int)>> height_and_block_by_z{
        [](int) { return std::pair(10, slab); },
        [](int) { return std::pair(10, top_slab); },
        [](int z) { return std::pair(16 - z, stairs); },
        [](int z) { return std::pair(10 + z / 2, z % 2 == 0 ? slab : top_slab); },
    };
    for (const auto& roof : height_and_block_by_z) {
        World world(1, 1);
        for (int z = 2; z <= 9; ++z) {
            const auto [y, block] = roof(z);
            world.fill({2, 2, z}, {9, 31, z}, air);
            world.fill({2, y, z}, {9, y, z}, block);
        }
        world.set({5, 3, 5}, red_lamp);
        light(world);
        for (int z = 2; z <= 9; ++z) {
            const int y = roof(z).first;
            EXPECT_EQ(at({5, y - 1, z}, sky), 0);
            EXPECT_GT(at({5, y - 1, z}, red), 0);
            EXPECT_EQ(at({5, y + 1, z}, sky), max_light);
            EXPECT_EQ(at({5, y + 1, z}, red), 0);
        }
    }
}

TEST_F(Light, MixesRedAndBlueLampsIntoPurple) {
    World world(1, 1);
    world.fill({2, 2, 2}, {12, 4, 4}, air);
    world.set({4, 3, 3}, red_lamp);
    world.set({10, 3, 3}, blue_lamp);
    light(world);
    EXPECT_EQ(at({7, 3, 3}, red), 12);
    EXPECT_EQ(at({7, 3, 3}, green), 0);
    EXPECT_EQ(at({7, 3, 3}, blue), 12);
}

TEST_F(Light, TakesTheColourOfTintedGlassAndNotOfClearGlass) {
    World world(1, 1);
    world.fill({2, 3, 3}, {12, 3, 3}, air);
    world.set({7, 3, 3}, torch);
    world.set({6, 3, 3}, glass);
    world.set({8, 3, 3}, red_glass);
    light(world);
    const auto colour_at = [&](BlockPos pos) { return std::array{at(pos, red), at(pos, green), at(pos, blue)}; };
    EXPECT_EQ(colour_at({5, 3, 3}), (std::array{12, 9, 4}));
    EXPECT_EQ(colour_at({9, 3, 3}), (std::array{12, 5, 0}));
}

TEST_F(Light, ReachesTheSeaBedAtAnyDepth) {
    World world;
    world.fill({-32, -32, -32}, {63, sea_top, 63}, water);
    light(world, -1);
    EXPECT_EQ(at({5, 0, 5}, sky), shade_light);
    EXPECT_EQ(at({5, chunk_size, 5}, sky), max_light);
}

} // namespace
} // namespace farvox::client::testing_world
