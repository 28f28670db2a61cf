// The base game's own places: the same in any order, seen from afar, and a beacon before every spawn.
#include "server/terrain/generator.hpp"
#include "server/terrain/places/places.hpp"
#include "server/terrain/sources/noise_source.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <cmath>
#include <future>
#include <queue>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace farvox::server {
namespace {

const GeneratorPtr& world_of_places() {
    static const GeneratorPtr generator = *load_generator(1);
    return generator;
}

// With the same data, which is read once, and with nothing remembered.
std::unique_ptr<TerrainSource> fresh_source(uint64_t seed) {
    return std::make_unique<NoiseSource>(seed, world_of_places()->data(), world_of_places()->registry());
}

std::vector<PlacePtr> one_place_of_each_kind() {
    const Places& places = world_of_places()->places();
    std::vector<PlacePtr> found;
    for (const PlaceKind& kind : places.kinds()) {
        const PlacePtr place =
            places.nearest(kind.name, {}, 100'000, [&](const Place& each) { return each.kind.name == kind.name; });
        EXPECT_TRUE(place) << "no " << kind.name << " is to be found";
        found.insert(found.end(), place ? 1 : 0, place);
    }
    return found;
}

TEST(BasePlaces, AreTheSameInAnyOrderOnAnyThreadAndChunkByChunk) {
    std::vector<ChunkKey> keys;
    for (const PlacePtr& place : one_place_of_each_kind()) {
        keys.push_back(chunk_of(place->origin));
        keys.push_back(chunk_of(place->pieces.back().box.high));
        keys.push_back(chunk_of(place->origin, 1 + static_cast<int>(keys.size() / 3 % 5)));
    }
    ASSERT_GE(keys.size(), 3 * 12U);

    const std::unique_ptr<TerrainSource> other = fresh_source(1);
    const auto make = [&](auto some_keys) {
        std::map<ChunkKey, ChunkPtr> chunks;
        for (const ChunkKey key : some_keys) {
            chunks[key] = other->chunk(key);
        }
        return chunks;
    };
    auto meanwhile = std::async(std::launch::async, make, std::span(keys).subspan(keys.size() / 2));
    const std::array made{make(std::views::reverse(keys)), meanwhile.get()};
    for (const ChunkKey key : keys) {
        const ChunkPtr in_column = world_of_places()->column(key.column(), {key.y, key.y}).find(key.y);
        for (const auto& chunks : made) {
            EXPECT_TRUE(!chunks.contains(key) || *chunks.at(key) == (in_column ? *in_column : Chunk(air)));
        }
    }
}

TEST(BasePlaces, TheRecordHoldsTheHighestCellThatBlocksTheSky) {
    const BlockRegistry& blocks = *world_of_places()->registry();
    for (const PlacePtr& place : one_place_of_each_kind()) {
        for (const int level : {0, 3}) {
            const Column column = world_of_places()->column(column_of(place->origin, level));
            for (LocalPos cell{0, 0, local_of(place->origin, level).z}; cell.x < chunk_size; ++cell.x) {
                int32_t y = (column.chunks.back().y + 1) * chunk_size;
                while (
                    !blocks[column.at(y >> chunk_shift, {cell.x, y & (chunk_size - 1), cell.z}).value()].blocks_sky) {
                    --y;
                }
                ASSERT_EQ(column.record->sky_height[cell.column_index()], y) << place->kind.name;
            }
        }
    }
}

// Daylight reaches 15 blocks sideways, so what is wide and high up must be of the blocks that cast no shade.
TEST(BasePlaces, NoneLeavesTheLandUnderItInTheDark) {
    constexpr int high = 40;
    constexpr int step = 3;
    constexpr int reach = 5 * step;
    Explorer cells(world_of_places(), 0);
    for (const PlacePtr& place : one_place_of_each_kind()) {
        if (place->box.high.y < place->origin.y + high) {
            continue;
        }
        std::vector<BlockPos> points;
        for (int32_t z = place->box.low.z; z <= place->box.high.z; z += step) {
            for (int32_t x = place->box.low.x; x <= place->box.high.x; x += step) {
                points.push_back(cells.top(x, z));
            }
        }
        const std::vector<float> ground = world_of_places()->places().ground_heights(points);
        std::set<std::pair<int32_t, int32_t>> shaded;
        for (size_t at = 0; at < points.size(); ++at) {
            if (static_cast<float>(points[at].y) > ground[at] + high) {
                shaded.emplace(points[at].x, points[at].z);
            }
        }
        const auto is_dark = [&](std::pair<int32_t, int32_t> point) {
            for (int32_t z = -reach; z <= reach; z += step) {
                for (int32_t x = std::abs(z) - reach; x <= reach - std::abs(z); x += step) {
                    if (!shaded.contains({point.first + x, point.second + z})) {
                        return false;
                    }
                }
            }
            return true;
        };
        EXPECT_EQ(std::ranges::count_if(shaded, is_dark), 0) << place->kind.name;
    }
}

// Level 6 is where a view of 8,192 blocks ends on the lowest preset.
TEST(BasePlaces, ALandmarkStandsOnTheGroundWithItsHeightAtEveryLevelOfAWideView) {
    for (const PlacePtr& place : one_place_of_each_kind()) {
        for (int level = 1; level <= 6 && place->kind.is("beacon"); ++level) {
            Explorer cells(world_of_places(), level);
            const auto cell_of = [&](BlockPos pos) { return BlockPos{pos.x >> level, pos.y >> level, pos.z >> level}; };
            const Cuboid box = Cuboid{cell_of(place->box.low), cell_of(place->box.high)}.grown(1);

            // What hangs together with the ground under it, along edges too.
            int32_t highest = box.low.y;
            const BlockPos ground{cell_of(place->origin).x, cell_of(place->origin).y - 1, cell_of(place->origin).z};
            std::set<BlockPos> reached{ground};
            const auto is_lower = [](BlockPos one, BlockPos other) { return one.y < other.y; };
            std::priority_queue<BlockPos, std::vector<BlockPos>, decltype(is_lower)> open;
            const int32_t wanted = place->origin.y + (place->box.high.y - place->origin.y) * 4 / 5 - (1 << level) / 2;
            for (open.push(ground); !open.empty() && (highest + 1) << level < wanted;) {
                const BlockPos pos = open.top();
                open.pop();
                highest = std::max(highest, pos.y);
                for (int near = 0; near < 27; ++near) {
                    const BlockPos next{pos.x + near % 3 - 1, pos.y + near / 3 % 3 - 1, pos.z + near / 9 - 1};
                    if (box.contains(next) && cells.at(next).solid && reached.insert(next).second) {
                        open.push(next);
                    }
                }
            }
            EXPECT_GE((highest + 1) << level, wanted) << place->kind.name << " at level " << level;
        }
    }
}

TEST(BasePlaces, EachLargePlaceShowsAt2000Blocks) {
    constexpr int level = 3;
    Explorer without(generator_of(terrain_without_places(), 1), level);
    Explorer with(world_of_places(), level);
    for (const PlacePtr& place : one_place_of_each_kind()) {
        const BoxSize size = place->pieces[0].box.size();
        int changed = 0;
        with.for_each_top({place->origin.x >> level, 0, place->origin.z >> level}, 6, [&](BlockPos top) {
            changed += top.y > without.top(top.x, top.z).y || with.at(top).name != without.at(top).name ? 1 : 0;
        });
        const bool is_large =
            std::min(size.x, size.z) >= 16 && place->pieces[0].box.high.y >= std::max(place->origin.y, 0) + 12;
        EXPECT_TRUE(changed > 0 || !is_large) << place->kind.name;
    }
}

// A new player, among the real blocks.
class Newcomer {
public:
    explicit Newcomer(const TerrainSource& source) : source_(source), spawn_(source.spawn()) {}

    BlockPos spawn() const { return spawn_; }

    // Whether the first thing on the line from the eyes is the place.
    bool sees(const Place& place, BlockPos target) {
        constexpr int steps = 1500;
        for (int step = 0; step <= steps; ++step) {
            const auto along = [&](double from, double to) {
                return static_cast<int32_t>(std::floor(from + (to - from) * step / steps));
            };
            const BlockPos pos{along(spawn_.x + 0.5, target.x + 0.5), along(spawn_.y + 1.6, target.y),
                               along(spawn_.z + 0.5, target.z + 0.5)};
            if (place.box.contains(pos) || at(pos).solid) {
                return place.box.contains(pos);
            }
        }
        return false;
    }

    // The length of a way on which they jump up one block or drop three at most, stay dry and dig nothing.
    std::optional<int> walk_to(BlockPos goal, int radius) {
        using Step = std::tuple<int, int, BlockPos>;
        std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
        std::unordered_set<BlockPos, KeyHash> seen{spawn_};
        for (open.emplace(0, 0, spawn_); !open.empty() && columns_.size() < 1000;) {
            const auto [estimate, walked, pos] = open.top();
            open.pop();
            if (std::hypot(pos.x - goal.x, pos.z - goal.z) <= radius && std::abs(pos.y - goal.y) <= 1) {
                return walked;
            }
            for (const Face side : {Face::north, Face::east, Face::south, Face::west}) {
                if (const std::optional<BlockPos> next = step(pos, side); next && seen.insert(*next).second) {
                    open.emplace(walked + static_cast<int>(8 * std::hypot(next->x - goal.x, next->z - goal.z)),
                                 walked + 1, *next);
                }
            }
        }
        return std::nullopt;
    }

private:
    const BlockState& at(BlockPos pos) {
        const ColumnKey key{0, pos.x >> chunk_shift, pos.z >> chunk_shift};
        if (last_ == nullptr || last_->key.x != key.x || last_->key.z != key.z) {
            const auto [entry, is_new] = columns_.try_emplace(key);
            if (is_new) {
                entry->second = source_.column(key, {});
            }
            last_ = &entry->second;
        }
        return blocks_[last_->at(pos.y >> chunk_shift, local_of(pos)).value_or(buried_)];
    }

    bool is_free(BlockPos pos) { return !at(pos).solid && !at(pos).is_wet(); }

    std::optional<BlockPos> step(BlockPos from, Face side) {
        const auto above = [](BlockPos pos, int32_t up) { return BlockPos{pos.x, pos.y + up, pos.z}; };
        const BlockPos ahead = from.beside(side);
        if (!is_free(above(ahead, 1))) {
            return std::nullopt;
        }
        if (at(ahead).solid) {
            return is_free(above(ahead, 2)) && is_free(above(from, 2)) ? std::optional(above(ahead, 1)) : std::nullopt;
        }
        for (int32_t drop = 0; drop <= 3 && is_free(above(ahead, -drop)); ++drop) {
            if (at(above(ahead, -drop - 1)).solid) {
                return above(ahead, -drop);
            }
        }
        return std::nullopt;
    }

    const BlockRegistry& blocks_ = *world_of_places()->registry();
    StateId buried_ = world_of_places()->data().underground.rock;
    const TerrainSource& source_;
    BlockPos spawn_;
    std::unordered_map<ColumnKey, Column, KeyHash> columns_;
    const Column* last_ = nullptr;
};

TEST(BasePlaces, OnFiftySeedsTheFirstBeaconIsInTheFirstViewAndWithinATenMinuteWalk) {
    constexpr int ten_minutes_in_blocks = 2700;
    constexpr int foot_radius = 24;
    const uint64_t seeds = std::getenv("FARVOX_LONG") != nullptr ? 250 : 50;
    for (uint64_t seed = 1; seed <= seeds; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const std::unique_ptr<TerrainSource> source = fresh_source(seed);
        Newcomer player(*source);
        const BlockPos spawn = player.spawn();
        const PlacePtr beacon = source->places().nearest("beacon", spawn, 1000, [&](const Place& place) {
            return 2 * std::abs(place.origin.x - spawn.x) < spawn.z - place.origin.z; // 27 degrees from north
        });
        ASSERT_TRUE(beacon);
        EXPECT_EQ(source->places().nearest("lair", spawn, 900, {}), nullptr);
        const BlockPos origin = beacon->origin;
        const auto shows = [&](int percent) {
            return player.sees(*beacon,
                               {origin.x, origin.y + (beacon->box.high.y - origin.y) * percent / 100, origin.z});
        };
        EXPECT_GE(std::ranges::count_if(std::array{55, 65, 75, 85}, shows), 3);
        EXPECT_LE(player.walk_to(origin, foot_radius).value_or(INT_MAX), ten_minutes_in_blocks);
    }
}

} // namespace
} // namespace farvox::server
