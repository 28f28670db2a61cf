// A few blocks of every kind, and a small world of level 0 that tests can edit.
#pragma once

#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/sky_height.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace farvox::client::testing_world {

enum : StateId {
    stone = 1,
    dirt,
    grass,
    leaves,
    glass,
    water,
    stream,
    slab,
    top_slab,
    stairs,
    fern,
    red_lamp,
    blue_lamp,
    torch,
    first_paint
};

// Enough to need two bytes for each place in a palette.
constexpr int paint_count = 300;

constexpr StateId wet_fern = first_paint + paint_count;
constexpr StateId red_glass = wet_fern + 1;
constexpr StateId lattice = wet_fern + 2; // a model of more than 32 faces

inline MeshTablesPtr make_tables() {
    const std::vector<Box> cube{Box{}};
    std::vector<BlockState> states{
        {.name = "air", .shape = Shape::none, .look = Look::invisible, .solid = false, .blocks_sky = false},
        {.name = "stone", .boxes = cube},
        {.name = "dirt", .boxes = cube},
        {.name = "grass", .boxes = cube, .tint = Tint::grass},
        {.name = "leaves", .look = Look::cutout, .boxes = cube, .tint = Tint::foliage},
        {.name = "glass", .look = Look::translucent, .boxes = cube, .blocks_sky = false},
        {.name = "water", .shape = Shape::liquid, .look = Look::translucent, .boxes = cube, .solid = false},
        {.name = "water",
         .shape = Shape::liquid,
         .look = Look::translucent,
         .boxes = {Box{.max = {16, 8, 16}}},
         .is_default = false,
         .solid = false},
        {.name = "slab", .shape = Shape::model, .boxes = {Box{.max = {16, 8, 16}}}},
        {.name = "top_slab", .shape = Shape::model, .boxes = {Box{.min = {0, 8, 0}}}},
        {.name = "stairs", .shape = Shape::model, .boxes = {Box{.max = {16, 8, 16}}, Box{{0, 8, 0}, {16, 16, 8}}}},
        {.name = "fern", .shape = Shape::cross, .look = Look::cutout, .solid = false, .blocks_sky = false},
        {.name = "red_lamp", .boxes = cube, .light = {15, 0, 0}},
        {.name = "blue_lamp", .boxes = cube, .light = {0, 0, 15}},
        {.name = "torch",
         .shape = Shape::model,
         .look = Look::cutout,
         .boxes = {Box{{7, 0, 7}, {9, 10, 9}}},
         .light = {14, 11, 6},
         .solid = false,
         .blocks_sky = false},
    };
    for (int n = 0; n < paint_count; ++n) {
        states.push_back({.name = "paint" + std::to_string(n), .boxes = cube});
    }
    states.push_back(
        {.name = "wet_fern", .shape = Shape::cross, .look = Look::cutout, .solid = false, .liquid = "water"});
    states.push_back(
        {.name = "red_glass", .look = Look::translucent, .boxes = cube, .colour = {240, 130, 60}, .blocks_sky = false});
    states.push_back({.name = "lattice", .shape = Shape::model, .look = Look::cutout, .blocks_sky = false});
    for (uint8_t y = 0; y < box_units; y += 2) {
        states.back().boxes.push_back({{0, y, 0}, {box_units, static_cast<uint8_t>(y + 1), box_units}});
    }
    for (BlockState& state : states) {
        state.text = state.name + (state.is_default ? "" : "[level=4]");
    }

    const std::array<Biome, 3> biomes{{{"red", {240, 0, 0}, {200, 0, 0}, {0, 0, 99}},
                                       {"green", {0, 240, 0}, {0, 200, 0}, {0, 0, 99}},
                                       {"blue", {0, 0, 240}, {0, 0, 200}, {0, 0, 99}}}};
    return std::make_shared<const MeshTables>(std::make_shared<const BlockRegistry>(std::move(states)), biomes);
}

inline const MeshTablesPtr& tables() {
    static const MeshTablesPtr shared = make_tables();
    return shared;
}

// The quarters of a side that a block of this world fills: bits 0 and 1 are the lower two, and 0 and 2 the northern.
inline unsigned filled_quarters(StateId state, Face side) {
    constexpr std::array<std::array<unsigned, face_count>, 3> of_models{
        {{3, 3, 15, 0, 3, 3}, {12, 12, 0, 15, 12, 12}, {7, 7, 15, 5, 15, 3}}};
    return state >= slab && state <= stairs ? of_models[state - slab][static_cast<size_t>(side)] : 0;
}

class Dice {
public:
    explicit Dice(uint32_t seed) : random_(seed) {}

    // Both ends are included.
    int between(int low, int high) { return low + static_cast<int>(random_() % static_cast<uint32_t>(high - low + 1)); }
    bool one_in(int chances) { return between(1, chances) == 1; }
    BlockPos within(BlockPos low, BlockPos high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }

    template <typename Items>
    void shuffle(Items& items) {
        std::shuffle(items.begin(), items.end(), random_);
    }

private:
    std::mt19937 random_;
};

// The columns within `radius` of the origin's. It starts as air, and as buried stone below chunk `floor`.
class World {
public:
    explicit World(int radius = 1, int32_t floor = -1, int level = 0) : level_(level) {
        auto record = std::make_shared<ColumnRecord>();
        record->sky_height.fill(static_cast<int16_t>(floor * chunk_size - 1));
        for (int z = -radius; z <= radius; ++z) {
            for (int x = -radius; x <= radius; ++x) {
                columns[{level, x, z}] = share(Column{.key = {level, x, z}, .record = record, .floor = floor});
            }
        }
    }

    std::map<ColumnKey, ColumnPtr> columns;

    // Positions are in cells. Nothing where the column is missing.
    std::optional<StateId> at(BlockPos pos) const {
        const auto found = columns.find(key_of(pos));
        if (found == columns.end()) {
            return std::nullopt;
        }
        return found->second->at(chunk_of(pos).y, local_of(pos)).value_or(stone);
    }

    // Whether slabs or stairs close that side of a cell.
    bool is_closed(BlockPos pos, Face side) const {
        return (filled_quarters(at(pos).value_or(air), side) |
                filled_quarters(at(pos.beside(side)).value_or(air), opposite(side))) == 15;
    }

    int sky_height(BlockPos pos) const {
        return columns.at(key_of(pos))->record->sky_height[local_of(pos).column_index()];
    }

    // Takes effect at the next commit().
    void set(BlockPos pos, StateId state) {
        if (columns.contains(key_of(pos))) {
            pending_[key_of(pos).chunk(chunk_of(pos).y)].push_back(
                {static_cast<uint16_t>(local_of(pos).index()), state});
        }
    }

    void fill(BlockPos low, BlockPos high, StateId state) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int z = low.z; z <= high.z; ++z) {
                for (int x = low.x; x <= high.x; ++x) {
                    set({x, y, z}, state);
                }
            }
        }
    }

    // Gives one change for each chunk that was edited.
    std::vector<ColumnChange> commit() {
        std::vector<ColumnChange> changes;
        for (const auto& [key, edits] : pending_) {
            Column column = *columns.at(key.column());
            const ChunkPtr before = column.find(key.y);
            column.put(key.y,
                       share((before ? *before : Chunk(key.y < column.floor ? StateId{stone} : air)).with(edits)));
            update_sky(column, key.y, edits, tables()->registry());

            columns[key.column()] = share(std::move(column));
            changes.push_back({key.column(), columns[key.column()]});
            for (const CellEdit& edit : edits) {
                changes.back().edited.push_back(key.block(LocalPos::from_index(edit.cell)));
            }
        }
        pending_.clear();
        return changes;
    }

    // `biome_at(x, z)` gives a place in the tables' biomes.
    template <typename BiomeAt>
    void set_biomes(BiomeAt biome_at) {
        for (auto& [key, column] : columns) {
            auto record = std::make_shared<ColumnRecord>(*column->record);
            for (int n = 0; n < chunk_area; ++n) {
                record->biome[n] = static_cast<uint8_t>(
                    biome_at(key.x * chunk_size + n % chunk_size, key.z * chunk_size + n / chunk_size));
            }
            Column changed = *column;
            changed.record = record;
            column = share(std::move(changed));
        }
    }

    // Boxes, walls, lines and specks of every kind of block, between `low` and `high`.
    void scatter(Dice& dice, int count, BlockPos low, BlockPos high) {
        for (int n = 0; n < count; ++n) {
            const auto state = static_cast<StateId>(dice.one_in(4) ? air : dice.between(stone, torch));
            const int largest = state <= water ? 24 : state >= slab && state <= stairs ? 6 : 2;
            const auto size = [&] { return dice.one_in(3) ? 0 : dice.between(0, largest); };
            const BlockPos from = dice.within(low, high);
            fill(from, {from.x + size(), from.y + size(), from.z + size()}, state);
        }
    }

    ColumnsAround around_origin() const {
        ColumnsAround around;
        for (int place = 0; place < 9; ++place) {
            const auto found = columns.find({level_, place % 3 - 1, place / 3 - 1});
            around.columns[place] = found == columns.end() ? nullptr : found->second;
        }
        return around;
    }

private:
    ColumnKey key_of(BlockPos pos) const { return {level_, column_of(pos).x, column_of(pos).z}; }

    int level_;
    std::map<ChunkKey, std::vector<CellEdit>> pending_;
};

} // namespace farvox::client::testing_world
