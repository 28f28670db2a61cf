#include "server/terrain/column_maker.hpp"

#include "server/terrain/underground/cave_lakes.hpp"
#include "server/terrain/underground/deposits.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

constexpr int stratum_thickness = 3;

// The knots lie no closer than the cells.
Survey::Density density_of(int level) {
    static_assert(last_level_with_models == 3);
    return level < 3 ? Survey::Density::dense : level == 3 ? Survey::Density::half_dense : Survey::Density::sparse;
}

int16_t below_the_world(int level) {
    return static_cast<int16_t>(lowest_chunk(level) * chunk_size - 1);
}

} // namespace

ColumnMaker::ColumnMaker(const Terrain& terrain, ColumnKey key) : terrain_(terrain), key_(key) {
    FARVOX_ASSERT(key.level >= 0 && key.level <= max_level);
    const Survey survey(terrain.landscape, surroundings_of(key), density_of(key.level), &places_.earthworks());
    lay_surface(terrain, survey, key, surface_);
    places_.settle_on(surface_);
    features_ = scatter_features(terrain, survey, key);
    if (key.level > 0) {
        add_far_things();
    }

    plain_rock_top_ = limits::world_top;
    surface_top_ = limits::world_bottom;
    for (int cell = 0; cell < chunk_area; ++cell) {
        const bool hollow = surface_.hollow_top[cell] > surface_.hollow_bottom[cell];
        const int rock = hollow ? std::min(surface_.hollow_bottom[cell], surface_.rock[cell]) : surface_.rock[cell];
        plain_rock_top_ = std::min(plain_rock_top_, surface_.banded[cell] != 0 ? std::min(rock, 0) : rock);
        surface_top_ = std::max<int>(surface_top_, surface_.water[cell]);
    }

    features_top_ = surface_top_ + (key.level == 0 ? 1 : 0); // plants
    for (const PlacedFeature& feature : features_) {
        features_top_ = std::max(features_top_, feature.y + feature.model->top);
    }
    for (const FarRun& run : far_runs_) {
        features_top_ = std::max(features_top_, run.note.top + 1);
    }
    features_top_ = std::max(features_top_, places_.top());
    FARVOX_ASSERT(plain_rock_top_ <= surface_top_ && surface_top_ <= features_top_);
}

void ColumnMaker::add_far_things() {
    std::vector<Span> spans = places_.take_far_spans();
    add_far_features(std::exchange(features_, {}), key_.level, spans);
    far_runs_ = runs_of(std::move(spans), surface_);
}

// Every run has a note, so a rise is sure to go to the ground.
std::shared_ptr<const FarDetail> ColumnMaker::far_detail() const {
    FarDetail detail{.lamps = places_.far_lamps()};
    detail.notes.reserve(far_runs_.size());
    auto run = far_runs_.begin();
    for (uint16_t line = 0; line < chunk_area; ++line) {
        if (const auto y = static_cast<int16_t>(surface_.ground[line] - 1); surface_.mix[line].share > 0) {
            const auto bottom = static_cast<int16_t>(y + 1 - surface_.mix_depth[line]);
            FarNote& note =
                detail.notes.emplace_back(FarNote{.line = line, .bottom = bottom, .top = y, .mix = surface_.mix[line]});
            note.box.high[1] = static_cast<int8_t>(eighths + surface_.rise[line]);
        } else {
            detail.rise[line] = surface_.rise[line];
        }
        for (; run != far_runs_.end() && run->note.line == line; ++run) {
            detail.notes.push_back(run->note);
        }
    }
    return finish_detail(std::move(detail));
}

Column ColumnMaker::column() {
    auto record = std::make_shared<ColumnRecord>();
    record->biome = surface_.biome;
    record->detail = key_.level > 0 ? far_detail() : nullptr;
    record->sky_height.fill(below_the_world(key_.level));

    // A cave's mouth can let the sky in below the lowest ground, and then the floor goes down with it.
    Column column{.key = key_, .record = record};
    const int32_t ground_chunk = (surface_.lowest_ground - 1) >> chunk_shift;
    int unknown = chunk_area;
    for (int32_t y = (features_top_ - 1) >> chunk_shift;
         y >= lowest_chunk(key_.level) && (y >= ground_chunk || unknown > 0); --y) {
        fill_cells(y);
        unknown -= find_sky_heights(y, *record);
        if (Chunk made = Chunk::from_cells(cells_); !made.is_air()) {
            column.chunks.push_back({y, share(std::move(made))});
        }
        column.floor = y;
    }
    std::ranges::reverse(column.chunks);
    return column;
}

ChunkPtr ColumnMaker::chunk(int32_t y) {
    const int bottom = y * chunk_size;
    const int top = bottom + chunk_size - 1;
    if (bottom >= features_top_) {
        return share(Chunk(air));
    }
    const auto cuts_in = [&](const PlacedFeature& feature) {
        return !feature.model->structure.empty() && feature.y + feature.model->structure.front().y <= top;
    };
    const bool has_detail = key_.level == 0 && (terrain_.caves.reach(y) || ores_reach(terrain_.data.underground, y) ||
                                                cave_lakes_reach(terrain_.data.underground.lakes, y) ||
                                                std::ranges::any_of(features_, cuts_in));
    if (top < plain_rock_top_ && regions_.is_plain(bottom, top) && !has_detail && !places_.touches(y)) {
        return share(Chunk(regions_.plain_rock(bottom)));
    }
    fill_cells(y);
    return share(Chunk::from_cells(cells_));
}

void ColumnMaker::fill_cells(int32_t chunk_y) {
    for (int slice = 0; slice < chunk_size; ++slice) {
        fill_slice(chunk_y * chunk_size + slice, &cells_[LocalPos{0, slice, 0}.index()]);
    }

    if (key_.level == 0) {
        add_underground(key_.chunk(chunk_y));
    }
    places_.paint(chunk_y, cells_);
    stamp_features(features_, chunk_y, cells_);
    paint_runs(far_runs_, chunk_y, cells_);
    if (key_.level == 0) {
        add_plants(chunk_y);
    }
}

void ColumnMaker::add_underground(ChunkKey key) {
    const UndergroundData& below = terrain_.data.underground;
    Hollows hollows = terrain_.caves.carve(key, surface_, cells_);
    add_cave_lake(terrain_.seed, terrain_.data, key, surface_, regions_, hollows, cells_);
    add_ores(terrain_.seed, below, key, surface_, cells_);
    if (hollows.any()) {
        add_crystals(terrain_.seed, below, key, surface_, plain_rock_top_, cells_);
        regions_.dress(terrain_.seed, key, hollows, cells_);
    }
}

void ColumnMaker::fill_slice(int y, StateId* __restrict slice) {
    if (y >= surface_top_) {
        std::fill_n(slice, chunk_area, air);
        return;
    }
    const Plane<StateId>& rocks = regions_.rocks(y);
    if (y < plain_rock_top_) {
        std::ranges::copy(rocks, slice);
        return;
    }

    const std::vector<StateId>& strata = terrain_.data.underground.strata;
    const StateId stratum = strata[(std::max(y, 0) << key_.level) / stratum_thickness % strata.size()];
    const uint16_t has_strata = y < 0 ? 0 : 1;
    const StateId water = terrain_.data.water;
    const Surface& surface = surface_;
    const auto here = static_cast<int16_t>(y);
    const auto above = static_cast<int16_t>(y + 1);

    // Each layer is painted over those above it, with no branch, so that the loop becomes vector selects.
    for (int cell = 0; cell < chunk_area; ++cell) {
        const StateId water_top = surface.water_top[cell];
        const StateId top = surface.top[cell];
        const StateId soil = surface.soil[cell];
        const StateId rock = rocks[cell];
        const StateId stone = (surface.banded[cell] & has_strata) != 0 ? stratum : rock;
        const int16_t hollow_top = surface.hollow_top[cell];
        const int16_t hollow_end = here < surface.hollow_bottom[cell] ? here : hollow_top;

        StateId state = here < surface.water[cell] ? water_top : air;
        state = above < surface.water[cell] ? water : state;
        state = here < surface.ground[cell] ? top : state;
        state = above < surface.ground[cell] ? soil : state;
        state = here < surface.rock[cell] ? stone : state;
        slice[cell] = here < hollow_end ? air : state;
    }
}

void ColumnMaker::add_plants(int32_t chunk_y) {
    if ((chunk_y + 1) * chunk_size <= surface_.lowest_ground) {
        return;
    }
    for (int cell = 0; cell < chunk_area; ++cell) {
        const int y = surface_.ground[cell] - chunk_y * chunk_size;
        if (surface_.plant[cell] == air || y < 0 || y >= chunk_size) {
            continue;
        }
        // In the lowest slice the ground cannot be seen, so it must be out of the reach of caves.
        const int index = y * chunk_area + cell;
        const bool supported =
            y > 0 ? cells_[index - chunk_area] == surface_.top[cell] : surface_.cave_top[cell] < surface_.ground[cell];
        if (!supported || cells_[index] != air) {
            continue;
        }
        // A plant of two cells needs both in this chunk.
        const StateId plant = surface_.plant[cell];
        const std::optional<OtherPart>& upper = (*terrain_.registry)[plant].other_part;
        if (!upper) {
            cells_[index] = plant;
        } else if (upper->side == Face::up && y + 1 < chunk_size && cells_[index + chunk_area] == air) {
            cells_[index] = plant;
            cells_[index + chunk_area] = upper->state;
        }
    }
}

int ColumnMaker::find_sky_heights(int32_t chunk_y, ColumnRecord& record) const {
    const int bottom = chunk_y * chunk_size;
    Plane<int16_t> tops = surface_.water;
    places_.raise_to_tops(tops);
    for (const FarRun& run : far_runs_) {
        tops[run.note.line] = std::max(tops[run.note.line], static_cast<int16_t>(run.note.top + 1));
    }
    for (const PlacedFeature& feature : features_) {
        const int radius = feature.model->radius;
        const auto top = static_cast<int16_t>(feature.y + feature.model->top);
        for (int z = std::max(feature.z - radius, 0); z <= std::min(feature.z + radius, chunk_size - 1); ++z) {
            for (int x = std::max(feature.x - radius, 0); x <= std::min(feature.x + radius, chunk_size - 1); ++x) {
                tops[z * chunk_size + x] = std::max(tops[z * chunk_size + x], top);
            }
        }
    }

    int found = 0;
    for (int cell = 0; cell < chunk_area; ++cell) {
        if (record.sky_height[cell] != below_the_world(key_.level)) {
            continue;
        }
        const int highest = tops[cell] - (surface_.plant[cell] == air ? 1 : 0);
        for (int y = std::min(highest - bottom, chunk_size - 1); y >= 0; --y) {
            if (terrain_.blocks_sky[cells_[y * chunk_area + cell]] != 0) {
                record.sky_height[cell] = static_cast<int16_t>(bottom + y);
                ++found;
                break;
            }
        }
    }
    return found;
}

} // namespace farvox::server
