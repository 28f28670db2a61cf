#include "server/nature/nature.hpp"

#include "common/base/temporary_folder.hpp"
#include "common/sim/body.hpp"
#include "server/content/data_files.hpp"
#include "server/nature/limits.hpp"
#include "server/nature/nature_events.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/terrain_data.hpp"
#include "server/world/world_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// High in the empty sky, and on a border between chunks.
constexpr int32_t ground = 2048;

// One run of a server's world, with nothing but nature in it.
class Garden final : public WorldListener {
public:
    explicit Garden(const std::string& path, TerrainType terrain = TerrainType::noise)
        : folder(*WorldFolder::open(path, 1, terrain)),
          world(*folder->source, *folder->store, jobs_, *folder->store->list_chunks()),
          nature(world, folder->generator, *load_nature_rules(*folder), *folder->store->load_pending_updates(),
                 events) {
        events.follow<LoosenEvent>([this](const LoosenEvent& event) { dropped.push_back(event.block.name); });
        events.guard<BuryEvent>([this](const BuryEvent& event) {
            const auto is_inside = [&](const glm::dvec3& at) {
                return event.pos == block_at(at) || event.pos == block_at(at).beside(Face::up);
            };
            return std::ranges::any_of(feet, is_inside) ? Outcome::body_in_the_way : Outcome::accepted;
        });
        world.add_listener(*this);
    }

    void set(BlockPos pos, std::string_view state, const Cause& cause = {}) {
        FARVOX_ASSERT(world.load_now(chunk_of(pos), {}));
        world.set_block(pos, *world.registry().parse(state), cause);
    }

    void fill(BlockPos low, BlockPos high, std::string_view text) {
        const StateId state = *world.registry().parse(text);
        std::map<ChunkKey, std::vector<CellEdit>> edits;
        for_each(low, high, [&](BlockPos pos) {
            edits[chunk_of(pos)].push_back({static_cast<uint16_t>(local_of(pos).index()), state});
        });
        for (const auto& [key, cells] : edits) {
            FARVOX_ASSERT(world.load_now(key, {}));
            world.edit(key, cells, {});
        }
    }

    void lay_floor(int radius, std::string_view text = "stone") {
        fill({-radius, ground - 1, -radius}, {radius, ground - 1, radius}, text);
    }

    const std::string& at(BlockPos pos) {
        FARVOX_ASSERT(world.load_now(chunk_of(pos), {}));
        return world.registry()[*world.block(pos)].text;
    }

    int count(BlockPos low, BlockPos high, std::string_view prefix) {
        int found = 0;
        for_each(low, high, [&](BlockPos pos) { found += at(pos).starts_with(prefix) ? 1 : 0; });
        return found;
    }

    void run(int ticks) {
        for (int count = 0; count < ticks; ++count) {
            changes_in_tick = 0;
            nature.tick(++tick_, {});
            most_changes_in_a_tick = std::max(most_changes_in_a_tick, changes_in_tick);
        }
    }

    void run_until_still() {
        for (int ticks = 0; nature.pending() > 0; ++ticks) {
            ASSERT_LT(ticks, 100'000) << "it never comes to rest";
            run(1);
        }
    }

    void deliver_loads() { jobs_.deliver(); }

    void save() {
        world.commit({});
        FARVOX_ASSERT(folder->store->wait_until_saved(std::chrono::seconds(60)));
    }

    void blocks_edited(const BlocksEdited& edit) override {
        last_cause = edit.cause;
        changes_in_tick += edit.changed.edits.size();
    }

    template <typename Visit>
    static void for_each(BlockPos low, BlockPos high, Visit visit) {
        for (int32_t y = low.y; y <= high.y; ++y) {
            for (int32_t z = low.z; z <= high.z; ++z) {
                for (int32_t x = low.x; x <= high.x; ++x) {
                    visit(BlockPos{x, y, z});
                }
            }
        }
    }

private:
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    Jobs jobs_{*executor_};
    uint64_t tick_ = 0;

public:
    std::unique_ptr<WorldFolder> folder;
    World world;
    EventBus events;
    Nature nature;
    std::vector<std::string> dropped;
    std::vector<glm::dvec3> feet;
    Cause last_cause;
    size_t changes_in_tick = 0;
    size_t most_changes_in_a_tick = 0;
};

class LivingWorld : public testing::Test {
protected:
    TemporaryFolder folder;
    std::unique_ptr<Garden> garden = std::make_unique<Garden>(folder.path());
};

TEST_F(LivingWorld, WaterSpreadsAcrossChunksAndDrainsWithItsSource) {
    garden->lay_floor(10);
    garden->set({0, ground, 0}, "water");
    garden->run_until_still();
    EXPECT_EQ(garden->at({-3, ground, 0}), "water[level=3]");
    EXPECT_EQ(garden->at({4, ground, -3}), "water[level=7]");
    EXPECT_EQ(garden->count({-10, ground, -10}, {10, ground + 1, 10}, "water"), 113);

    garden->set({0, ground, 0}, "air");
    garden->run_until_still();
    EXPECT_EQ(garden->count({-10, ground, -10}, {10, ground + 1, 10}, "water"), 0);
}

TEST_F(LivingWorld, AFlowTakesTheBrinkAndAHoleInAPoolHeals) {
    garden->fill({-10, ground - 4, -10}, {10, ground - 1, 10}, "stone");
    garden->fill({3, ground - 3, 0}, {3, ground - 1, 0}, "air");
    garden->fill({-9, ground, -1}, {9, ground, 1}, "glass");
    garden->fill({0, ground, 0}, {8, ground, 0}, "air");
    garden->set({0, ground, 0}, "water");
    garden->run_until_still();
    EXPECT_EQ(garden->at({3, ground - 3, 0}), "water[level=1]");
    EXPECT_EQ(garden->at({4, ground, 0}), "air");

    garden->fill({-8, ground - 1, 4}, {-6, ground - 1, 6}, "water");
    garden->set({-7, ground - 1, 5}, "air");
    garden->run_until_still();
    EXPECT_EQ(garden->at({-7, ground - 1, 5}), "water[level=0]");
}

TEST_F(LivingWorld, LavaRunsShortAndHardensInWater) {
    garden->lay_floor(20);
    garden->set({0, ground, 0}, "lava");
    garden->run_until_still();
    EXPECT_EQ(garden->at({3, ground, 0}), "lava[level=6]");
    EXPECT_EQ(garden->at({4, ground, 0}), "air");

    garden->set({0, ground + 1, 0}, "water");
    garden->run_until_still();
    EXPECT_EQ(garden->at({0, ground, 0}), "obsidian");
    EXPECT_EQ(garden->at({1, ground, 0}), "cobblestone");
}

// The same random basin is built four times, each turned a quarter further and lying differently in its chunks.
TEST_F(LivingWorld, NoDirectionIsPreferredAtAnyTick) {
    constexpr int radius = 8;
    constexpr int height = 6;
    const auto turned = [](BlockPos pos, int quarters) {
        for (int quarter = 0; quarter < quarters; ++quarter) {
            pos = {-pos.z, pos.y, pos.x};
        }
        return BlockPos{pos.x + quarters * 69, pos.y + ground - quarters, pos.z + quarters * 3};
    };
    const auto for_each_cell = [](auto visit) {
        Garden::for_each({-radius, 0, -radius}, {radius, height, radius}, visit);
    };

    for (int quarters = 0; quarters < 4; ++quarters) {
        Dice dice(7);
        for_each_cell([&](BlockPos pos) {
            const int roll = dice.integer(0, 199);
            const bool is_wall = pos.y == 0 || std::max(std::abs(pos.x), std::abs(pos.z)) == radius;
            const char* loose = roll < 50   ? "stone"
                                : roll < 58 ? "sand"
                                : roll < 60 ? "water"
                                : roll < 62 ? "lava"
                                            : "air";
            garden->set(turned(pos, quarters), is_wall ? "stone" : loose);
        });
    }

    int moving_ticks = 0;
    for (int tick = 0; tick < 120; ++tick) {
        garden->run(1);
        moving_ticks += garden->changes_in_tick > 0 ? 1 : 0;
        for_each_cell([&](BlockPos pos) {
            for (int quarters = 1; quarters < 4 && garden->changes_in_tick > 0; ++quarters) {
                ASSERT_EQ(garden->at(turned(pos, quarters)), garden->at(turned(pos, 0))) << "tick " << tick;
            }
        });
    }
    EXPECT_GT(moving_ticks, 10);
}

TEST_F(LivingWorld, AfterRandomEditsNoCellIsLeftWaitingUnseen) {
    constexpr std::array blocks{"stone", "stone", "air", "air", "air", "air", "sand", "water", "lava", "stone"};
    garden->fill({-7, ground - 4, -7}, {7, ground + 3, 7}, "glass");
    garden->fill({-6, ground - 3, -6}, {6, ground + 3, 6}, "air");
    const NatureRulesPtr rules = *load_nature_rules(*garden->folder);
    Dice dice(3);
    for (int round = 0; round < 150; ++round) {
        for (int edit = 0; edit < 5; ++edit) {
            const BlockPos pos{dice.integer(-6, 6), ground + dice.integer(-3, 2), dice.integer(-6, 6)};
            garden->set(pos, blocks[dice.integer(0, blocks.size() - 1)]);
            garden->run(dice.integer(0, 5));
        }
        garden->run_until_still();
        ProtectedAreas none(garden->world);
        WildTerrain wild(*garden->folder->generator);
        Surroundings world(garden->world, *rules, none, wild, {});
        Garden::for_each({-6, ground - 3, -6}, {6, ground + 3, 6}, [&](BlockPos pos) {
            ASSERT_FALSE(rules->next_change(world, pos, false)) << "round " << round;
        });
    }
}

TEST_F(LivingWorld, AFlowGoesOnAfterARestartUnderThePlayerWhoCausedIt) {
    garden->lay_floor(10);
    garden->set({0, ground, 0}, "water", {.player = "mason", .operation = 9});
    garden->run(9);
    ASSERT_EQ(garden->at({7, ground, 0}), "air");
    garden->save();

    garden.reset();
    garden = std::make_unique<Garden>(folder.path());
    garden->run_until_still();
    EXPECT_EQ(garden->count({-10, ground, -10}, {10, ground, 10}, "water"), 113);
    EXPECT_EQ(garden->last_cause, (Cause{.player = "mason", .operation = 9, .indirect = true}));

    garden->save();
    EXPECT_TRUE(garden->folder->store->load_pending_updates()->empty());
}

TEST_F(LivingWorld, ACollapseKeepsToTheBudgetAndLosesNoBlock) {
    garden->fill({-30, ground - 4, -30}, {30, ground - 4, 30}, "stone");
    garden->fill({-30, ground, -30}, {30, ground + 1, 30}, "gravel");
    ASSERT_GT(garden->nature.pending(), limits::nature_work_per_tick);
    garden->run_until_still();
    EXPECT_LE(garden->most_changes_in_a_tick, limits::nature_work_per_tick);
    EXPECT_EQ(garden->count({-30, ground - 3, -30}, {30, ground - 2, 30}, "gravel"), 2 * 61 * 61);
    EXPECT_EQ(garden->count({-30, ground - 1, -30}, {30, ground + 1, 30}, "gravel"), 0);
}

TEST_F(LivingWorld, SandWaitsAboveAPlayer) {
    garden->lay_floor(2);
    garden->feet = {{0.5, ground, 0.5}};
    garden->set({0, ground + 6, 0}, "sand");
    garden->run(100);
    EXPECT_EQ(garden->at({0, ground + 2, 0}), "sand");

    garden->feet.clear();
    garden->run_until_still();
    EXPECT_EQ(garden->at({0, ground, 0}), "sand");
}

TEST_F(LivingWorld, PlantsAndTorchesDropWhenTheirSupportGoesOrWaterComes) {
    garden->lay_floor(20);
    garden->set({0, ground, 0}, "poppy");
    garden->set({0, ground - 1, 0}, "air");
    garden->set({5, ground + 3, 0}, "brick");
    garden->set({6, ground + 3, 0}, "torch");
    garden->set({6, ground + 2, 0}, "brick");
    garden->set({6, ground + 2, 0}, "air");
    garden->run_until_still();
    EXPECT_THAT(garden->dropped, ElementsAre("poppy"));

    garden->set({5, ground + 3, 0}, "air");
    garden->set({12, ground, 0}, "fern");
    garden->set({10, ground, 0}, "water");
    garden->run_until_still();
    EXPECT_THAT(garden->dropped, ElementsAre("poppy", "torch", "fern"));
    EXPECT_EQ(garden->at({6, ground + 3, 0}), "air");
    EXPECT_EQ(garden->at({12, ground, 0}), "water[level=2]");
}

TEST_F(LivingWorld, GrassSpreadsWhereTheSunReaches) {
    garden->lay_floor(3, "dirt");
    garden->set({3, ground + 9, 3}, "stone");
    garden->set({-3, ground + 9, 3}, "oak_leaves");
    garden->set({0, ground - 1, 0}, "grass");
    garden->run_until_still();
    EXPECT_EQ(garden->count({-3, ground - 1, -3}, {3, ground - 1, 3}, "grass"), 48);
    EXPECT_EQ(garden->at({3, ground - 1, 3}), "dirt");

    garden->set({3, ground + 9, 3}, "air");
    garden->run_until_still();
    EXPECT_EQ(garden->at({3, ground - 1, 3}), "grass");
}

TEST(FlatWorld, ASaplingGrowsOnItsGrass) {
    const TemporaryFolder files;
    Garden garden(files.path(), TerrainType::flat);
    garden.set({5, 0, 5}, "oak_sapling");
    garden.run_until_still();
    EXPECT_THAT(garden.at({5, 0, 5}), HasSubstr("oak_log"));
}

TEST_F(LivingWorld, EverySaplingGrowsOnSoilAndOverwritesNothing) {
    int32_t x = 0;
    for (const BlockState& state : garden->world.registry().states()) {
        if (state.name.ends_with("_sapling") && !state.name.starts_with("potted_")) {
            x += 32;
            garden->set({x, ground - 1, 0}, "grass");
            garden->set({x, ground, 0}, state.name);
            garden->set({x, ground + 5, 1}, "glass");
            garden->run_until_still();
            EXPECT_THAT(garden->at({x, ground, 0}), HasSubstr("_log")) << state.name;
            EXPECT_EQ(garden->at({x, ground + 5, 1}), "glass");
            EXPECT_LT(garden->count({x - 8, ground + 3, -8}, {x + 8, ground + 25, 8}, "air"), 17 * 17 * 23 - 30);
        }
    }
    EXPECT_GE(x, 6 * 32);
    EXPECT_TRUE(garden->dropped.empty());

    garden->lay_floor(1);
    garden->set({0, ground, 0}, "oak_sapling");
    EXPECT_EQ(garden->nature.pending(), 0);
}

TEST_F(LivingWorld, ATreeAtTheTopOfTheWorldEndsThere) {
    garden->set({5, limits::world_top - 3, 5}, "grass");
    garden->set({5, limits::world_top - 2, 5}, "oak_sapling");
    garden->run_until_still();
    EXPECT_THAT(garden->at({5, limits::world_top, 5}), HasSubstr("oak_l"));
    EXPECT_EQ(garden->world.find({})->saved.column.find(highest_chunk(0) + 1), nullptr);
}

TEST_F(LivingWorld, NothingFromOutsideAProtectedAreaChangesWhatIsInside) {
    garden->lay_floor(20);
    garden->nature.protect({{{3, ground, -3}, {9, ground + 20, 3}}});
    garden->set({8, ground, 0}, "poppy");
    garden->set({6, ground, 3}, "sand");
    garden->set({1, ground, 0}, "water");
    garden->set({5, ground + 21, 0}, "lava");
    garden->set({4, ground + 25, 2}, "gravel");
    garden->set({8, ground - 1, 0}, "air");
    garden->set({6, ground - 1, 3}, "air");
    garden->set({10, ground - 1, 2}, "grass");
    garden->set({10, ground, 2}, "oak_sapling");
    garden->run_until_still();

    EXPECT_EQ(garden->at({2, ground, 0}), "water[level=1]");
    EXPECT_EQ(garden->at({4, ground + 21, 2}), "gravel");
    EXPECT_THAT(garden->at({10, ground, 2}), HasSubstr("_log"));
    EXPECT_EQ(garden->at({8, ground, 0}), "poppy");
    EXPECT_EQ(garden->at({6, ground, 3}), "sand");
    EXPECT_EQ(garden->count({3, ground, -3}, {9, ground + 20, 3}, "air"), 7 * 21 * 7 - 2);
}

TEST_F(LivingWorld, WhatStartsInsideAProtectedAreaFlowsAsUsualAndOutOfIt) {
    garden->lay_floor(10);
    garden->nature.protect({{{-2, ground, -2}, {2, ground + 5, 2}}});
    garden->set({0, ground, 0}, "water");
    garden->run_until_still();
    EXPECT_EQ(garden->count({-10, ground, -10}, {10, ground + 1, 10}, "water"), 113);
}

TEST_F(LivingWorld, AWorkerLoadsTheColumnThatAFlowIsHeadingFor) {
    garden->fill({20, ground - 1, 12}, {28, ground - 1, 20}, "stone");
    garden->set({24, ground, 16}, "water");
    garden->run(5);
    ASSERT_EQ(garden->world.find({0, 1, 0}), nullptr);
    garden->deliver_loads();
    EXPECT_NE(garden->world.find({0, 1, 0}), nullptr);
}

TEST_F(LivingWorld, LoadingTerrainStirsNothing) {
    const BlockPos spawn = garden->folder->generator->spawn();
    for (int step = 0; step < 20; ++step) {
        garden->world.request_around({spawn.x, spawn.y - step * 8, spawn.z - step * 32}, {});
        garden->at({spawn.x, 0, spawn.z - step * 32});
        garden->run(20);
    }
    garden->save();
    EXPECT_EQ(garden->nature.pending(), 0);
    EXPECT_TRUE(garden->folder->store->list_chunks()->empty());
}

TEST_F(LivingWorld, AMistakeInTheRulesNamesItsLine) {
    DataFiles files;
    files.add("nature.toml", "[[liquid]]\nticks = 1\nstep = 1\nblock = 'stone'");
    const Result<NatureRulesPtr> rules = read_nature_rules(std::move(files), garden->world.registry());
    EXPECT_THAT(rules.error().message, HasSubstr("nature.toml:4: block: a liquid needs the property \"level\""));
}

TEST(Withering, TakesTheWholeCrownOfEachTreeAndOnlyWithItsLastLogs) {
    const TemporaryFolder files;
    Garden garden(files.file("world"));
    const NatureRules& rules = garden.nature.rules();
    std::vector<FeatureData> trees = garden.folder->generator->data().features;
    std::ranges::copy(rules.planted_trees(), std::back_inserter(trees));
    std::erase_if(trees, [](const FeatureData& tree) { return tree.leaves == air; });
    ASSERT_GT(trees.size(), 10);

    for (const FeatureData& tree : trees) {
        std::vector<BlockPos> logs;
        std::vector<BlockPos> leaves;
        for (const auto& [offset, state] : blocks_of(tree, 1)) {
            const BlockPos pos{offset.x + 16, offset.y + ground, offset.z + 16};
            garden.set(pos, garden.world.registry()[rules[state].grown].text);
            (rules[state].is_trunk ? logs : leaves).push_back(pos);
        }
        const auto standing = [&] {
            return std::ranges::count_if(leaves, [&](BlockPos pos) { return garden.at(pos) != "air"; });
        };
        if (logs.size() > 4) {
            garden.set(logs.front(), "air");
            garden.run_until_still();
            EXPECT_EQ(standing(), leaves.size()) << tree.name;
        }
        garden.dropped.clear();
        for (const BlockPos log : logs) {
            garden.set(log, "air", {"ada"});
        }
        garden.run_until_still();
        EXPECT_EQ(standing(), 0) << tree.name;
        EXPECT_EQ(garden.dropped.size(), leaves.size());
        ASSERT_EQ(garden.last_cause, (Cause{"ada", 0, true}));
        garden.fill({8, ground, 8}, {24, ground + 43, 24}, "air");
    }
}

// Eight blocks under the first crown.
BlockPos tree_east_of(BlockPos pos, const Generator& generator) {
    for (;; pos.x += chunk_size) {
        const Column column = generator.column(column_of(pos));
        for (int index = 0; index < chunk_area; ++index) {
            for (const PlacedChunk& placed : column.chunks) {
                const int y = column.record->sky_height[index];
                const LocalPos cell = LocalPos::from_index((y & (chunk_size - 1)) * chunk_area + index);
                if (placed.y == y >> chunk_shift &&
                    (*generator.registry())[placed.chunk->at(cell)].name.ends_with("_leaves")) {
                    return {(pos.x & -chunk_size) + cell.x, y - 8, (pos.z & -chunk_size) + cell.z};
                }
            }
        }
    }
}

TEST(Withering, SparesWhatAPlayerPlacedEvenInTheCellOfAWildLeaf) {
    const TemporaryFolder files;
    Garden garden(files.file("world"));
    const BlockPos spawn = tree_east_of(garden.folder->generator->spawn(), *garden.folder->generator);
    std::vector<BlockPos> logs;
    std::vector<BlockPos> wild;
    Garden::for_each({spawn.x - 32, spawn.y - 8, spawn.z - 32}, {spawn.x + 32, spawn.y + 40, spawn.z + 32},
                     [&](BlockPos pos) {
                         if (garden.at(pos).find("_log") != std::string::npos) {
                             logs.push_back(pos);
                         } else if (garden.at(pos).ends_with("_leaves") && std::abs(pos.x - spawn.x) < 22 &&
                                    std::abs(pos.z - spawn.z) < 22) {
                             wild.push_back(pos);
                         }
                     });
    ASSERT_GT(wild.size(), 10);

    const std::string kind = garden.at(wild.front());
    const BlockPos put_back = wild.front();
    const BlockPos hedge = wild.back().beside(Face::up);
    garden.set(put_back, "air", {"ada"});
    garden.set(put_back, kind, {"ada"});
    garden.set(hedge, kind, {"ada"});
    for (const BlockPos log : logs) {
        garden.set(log, "air", {"bob"});
    }
    garden.run_until_still();
    std::erase_if(wild, [&](BlockPos pos) { return garden.at(pos) == "air"; });
    EXPECT_THAT(wild, ElementsAre(put_back));
    EXPECT_EQ(garden.at(hedge), kind);
}

} // namespace
} // namespace farvox::server
