#include "server/importing/imported_spawn.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::server::importing {
namespace {

constexpr size_t searched_tiles = 64;
constexpr size_t searched_columns = 512;
constexpr int32_t longest_drop = 3; // from a spawn to its floor

int64_t squared_distance(BlockPos from, int64_t x, int64_t z) {
    return (x - from.x) * (x - from.x) + (z - from.z) * (z - from.z);
}

void sort_by_distance(std::vector<ColumnKey>& keys, BlockPos from) {
    std::ranges::stable_sort(keys, {}, [&](ColumnKey key) {
        return squared_distance(from,
                                std::clamp(from.x, key.first_block_x(), key.first_block_x() + key.width_blocks() - 1),
                                std::clamp(from.z, key.first_block_z(), key.first_block_z() + key.width_blocks() - 1));
    });
}

bool can_stand_at(const ImportPlan& plan, const Column& column, BlockPos feet) {
    const auto state_at = [&](int32_t above) -> const BlockState& {
        const BlockPos pos{feet.x, feet.y + above, feet.z};
        return plan.blocks()[column.at(chunk_of(pos).y, local_of(pos)).value_or(plan.terrain.deep()->palette()[0])];
    };
    const auto is_free = [&](int32_t above) {
        return !state_at(above).solid && !state_at(above).is_wet() && state_at(above).harm == 0;
    };
    return in_world(feet) && state_at(-1).solid && state_at(-1).harm == 0 && is_free(0) && is_free(1);
}

std::optional<BlockPos> stated_spawn(const ImportPlan& plan, BlockPos wanted) {
    const std::optional<Column> column = in_world(wanted) ? plan.terrain.stored(column_of(wanted)) : std::nullopt;
    for (BlockPos feet = wanted; column && feet.y >= wanted.y - longest_drop; --feet.y) {
        if (can_stand_at(plan, *column, feet)) {
            return feet;
        }
    }
    return std::nullopt;
}

// Not on the crown of a tree.
std::optional<BlockPos> nearest_ground(const ImportPlan& plan, ColumnKey key, BlockPos wanted) {
    const Column column = plan.terrain.column(key, {});
    std::optional<BlockPos> nearest;
    for (int index = 0; index < chunk_area; ++index) {
        BlockPos feet = key.chunk(0).block(LocalPos::from_index(index));
        feet.y = column.record->sky_height[index] + 1;
        if (nearest && squared_distance(wanted, feet.x, feet.z) >= squared_distance(wanted, nearest->x, nearest->z)) {
            continue;
        }
        const BlockPos ground = feet.beside(Face::down);
        const std::optional<StateId> below = column.at(chunk_of(ground).y, local_of(ground));
        if (below && plan.blocks()[*below].look != Look::cutout && can_stand_at(plan, column, feet)) {
            nearest = feet;
        }
    }
    return nearest;
}

BlockPos wanted_spawn(const ImportPlan& plan, const TileReport& report) {
    const std::optional<BlockPos>& stated = plan.source.facts().spawn;
    const BlockPos theirs = stated.value_or(BlockPos());
    const BlockPos ours{theirs.x + plan.offset.x, theirs.y + plan.offset.y, theirs.z + plan.offset.z};
    const bool is_well_inside = report.covers({ours.x - chunk_size, report.low.y, ours.z - chunk_size}) &&
                                report.covers({ours.x + chunk_size, report.low.y, ours.z + chunk_size});
    if (stated || is_well_inside) {
        return ours;
    }
    return {std::midpoint(report.low.x, report.high.x), 0, std::midpoint(report.low.z, report.high.z)};
}

} // namespace

BlockPos find_imported_spawn(const ImportPlan& plan, std::vector<ColumnKey> tiles, const TileReport& report) {
    const WorldFacts& facts = plan.source.facts();
    const BlockPos wanted = wanted_spawn(plan, report);
    if (const std::optional<BlockPos> stated = facts.spawn ? stated_spawn(plan, wanted) : std::nullopt) {
        return *stated;
    }

    sort_by_distance(tiles, wanted);
    tiles.resize(std::min(tiles.size(), searched_tiles));
    std::vector<ColumnKey> columns;
    for (const ColumnKey tile : tiles) {
        constexpr int32_t width = 1 << tile_level;
        for (int32_t index = 0; index < width * width; ++index) {
            const ColumnKey key{0, tile.x * width + index % width, tile.z * width + index / width};
            if (facts.coverage.has_any(plan.first_under(key), sections_per_chunk)) {
                columns.push_back(key);
            }
        }
    }
    sort_by_distance(columns, wanted);

    std::optional<BlockPos> anywhere;
    size_t searched = 0;
    for (auto key = columns.begin(); key != columns.end() && searched < searched_columns; ++key) {
        if (const Result<std::optional<Bytes>> row = plan.world.store->imported().column(*key); !row || !*row) {
            continue;
        }
        ++searched;
        if (const std::optional<BlockPos> ground = nearest_ground(plan, *key, wanted)) {
            return *ground;
        }
        anywhere = anywhere.value_or(key->chunk(0).block());
    }
    return anywhere.value_or(BlockPos());
}

} // namespace farvox::server::importing
