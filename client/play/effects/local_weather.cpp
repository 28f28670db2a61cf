#include "client/play/effects/local_weather.hpp"

#include "common/sim/body.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <ranges>

namespace farvox::client {
namespace {

constexpr double storm_sight_blocks = 12'000;
constexpr double bolt_sight_blocks = 6000;
constexpr double bolt_sight_under_cloud_blocks = 2500;
constexpr double bolt_s = 0.45;
constexpr double thunder_reach_blocks = 3000;
constexpr double close_thunder_blocks = 600;
constexpr double sound_blocks_per_second = 340;

constexpr double climate_interval_s = 1;
constexpr float fog_on_plains_blocks = 20;
constexpr float deepest_fog_blocks = 100;

constexpr double easing_s = 1.5;
constexpr double longest_frame_s = 1; // past it the clock has jumped, and no thunder is made up for
constexpr float heard_through_blocks = 14;

struct Ground {
    const Biome* biome = nullptr;
    double height = 0;
};

// From the finest column that is loaded, but none finer than `level`.
std::optional<Ground> ground_under(const LocalWeather::Surroundings& around, glm::dvec2 place, int level) {
    const BlockPos pos = block_at(glm::dvec3(place.x, 0, place.y));
    for (; level <= max_level; ++level) {
        if (const auto found = around.columns.find(column_of(pos, level)); found != around.columns.end()) {
            const ColumnRecord& record = *found->second->record;
            const int index = local_of(pos, level).column_index();
            return Ground{&around.biomes[record.biome[index]], std::ldexp(record.sky_height[index] + 1.0, level)};
        }
    }
    return std::nullopt;
}

// Fog fills what lies lower than the land around it, to a limited depth.
uint8_t fog_top_at(std::span<const float> heights, glm::ivec2 square) {
    constexpr int reach = 2;
    constexpr int count = (2 * reach + 1) * (2 * reach + 1);
    float sum = 0;
    float lowest = std::numeric_limits<float>::max();
    for (int index = 0; index < count; ++index) {
        const glm::ivec2 at = glm::clamp(square - reach + glm::ivec2(index % (2 * reach + 1), index / (2 * reach + 1)),
                                         0, ClimateMap::side - 1);
        const float height = heights[at.y * ClimateMap::side + at.x];
        sum += height;
        lowest = std::min(lowest, height);
    }
    const float top = std::min(sum / count + fog_on_plains_blocks, lowest + deepest_fog_blocks);
    return static_cast<uint8_t>(std::min(top / ClimateMap::fog_step_blocks, float{UINT8_MAX}));
}

// The record knows only what blocks the sky, and glass above that keeps the rain off too.
int16_t roof_of(const Column& column, const BlockRegistry& blocks, int index) {
    const int shaded = column.record->sky_height[index];
    LocalPos cell = LocalPos::from_index(index);
    for (const PlacedChunk& placed : std::views::reverse(column.chunks)) {
        const int bottom = placed.y * chunk_size;
        for (int y = chunk_size - 1; y >= 0 && bottom + y > shaded; --y) {
            cell.y = static_cast<decltype(cell.y)>(y);
            if (const BlockState& block = blocks[placed.chunk->at(cell)]; block.solid || block.is_wet()) {
                return static_cast<int16_t>(bottom + y + 1);
            }
        }
    }
    return static_cast<int16_t>(shaded + 1);
}

} // namespace

void LocalWeather::update(const DayClock& clock, const Surroundings& around) {
    const glm::dvec2 place(around.camera.x, around.camera.z);
    const double seconds = view_.age_s ? std::max(clock.age_s - *view_.age_s, 0.0) : 0;
    const auto share = static_cast<float>(view_.age_s ? 1 - std::exp(-seconds / easing_s) : 1);
    const auto ease = [share](float& value, float to) {
        value = to == 0 && value < 0.002F ? 0 : glm::mix(value, to, share);
    };

    storms_ = storms_around(clock, place, storm_sight_blocks);
    view_.age_s = clock.age_s;
    view_.storms = storms_;
    view_.valley_fog = valley_fog(clock);
    if (!storms_.empty() || view_.valley_fog > 0) {
        map_climate(around, clock.age_s);
    }

    float wetness = 0;
    view_.overcast = 0;
    for (const Storm& storm : storms_) {
        view_.overcast = std::max(view_.overcast, storm.cloud_over(place));
        wetness = std::max(wetness, storm.rain_over(place) * (storm.thunders ? 1 : 0.6F));
    }
    const std::optional<Ground> ground = ground_under(around, place, 0);
    const Precipitation falls = ground ? ground->biome->precipitation : Precipitation::none;
    ease(view_.rain, falls == Precipitation::rain ? wetness : 0);
    ease(view_.snow, falls == Precipitation::snow ? wetness : 0);
    ease(view_.openness, std::min(static_cast<float>(around.sky_light) / 4, 1.0F));

    if (view_.rain + view_.snow > 0) {
        map_roofs(around);
    } else {
        roofs_.clear();
        view_.roofs = nullptr;
    }
    listen(around);
    watch_lightning(clock, around, seconds < longest_frame_s ? seconds : 0);
}

void LocalWeather::map_climate(const Surroundings& around, double age_s) {
    constexpr int square = ClimateMap::square_blocks;
    constexpr int coarse_level = 5;
    const glm::ivec2 middle(glm::floor(glm::dvec2(around.camera.x, around.camera.z) / double{square}));
    const glm::ivec2 corner = (middle - ClimateMap::side / 2) * square;
    if (corner == climate_->corner && mapped_at_s_ && std::abs(age_s - *mapped_at_s_) < climate_interval_s) {
        return;
    }
    mapped_at_s_ = age_s;
    climate_->corner = corner;
    view_.climate = climate_.get();

    // A short view loads no coarse columns, and what is out of sight is taken to be like the land underfoot.
    const Biome unknown;
    const Ground here = ground_under(around, {around.camera.x, around.camera.z}, 0).value_or(Ground{&unknown});
    std::vector<float> heights(climate_->squares.size());
    for (int index = 0; index < ClimateMap::side * ClimateMap::side; ++index) {
        const glm::ivec2 at(index % ClimateMap::side, index / ClimateMap::side);
        const Ground ground = ground_under(around, corner + at * square + square / 2, coarse_level).value_or(here);
        const auto if_falls = [&](Precipitation what) -> uint8_t {
            return ground.biome->precipitation == what ? UINT8_MAX : 0;
        };
        climate_->squares[index] = {if_falls(Precipitation::rain), if_falls(Precipitation::snow), ground.biome->fog};
        heights[index] = static_cast<float>(std::max(ground.height, 0.0));
    }
    for (int index = 0; index < ClimateMap::side * ClimateMap::side; ++index) {
        climate_->squares[index].fog_top = fog_top_at(heights, {index % ClimateMap::side, index / ClimateMap::side});
    }
}

// A column takes a fraction of a millisecond, so a frame measures one at most. Until then it counts as roofed.
void LocalWeather::map_roofs(const Surroundings& around) {
    const BlockPos centre = block_at(around.camera);
    const glm::ivec2 corner = glm::ivec2(centre.x, centre.z) - RoofMap::side / 2;
    const ColumnKey first = column_of({corner.x, 0, corner.y});
    const ColumnKey last = column_of({corner.x + RoofMap::side - 1, 0, corner.y + RoofMap::side - 1});
    std::erase_if(roofs_, [&](const auto& entry) {
        return entry.first.x < first.x || entry.first.x > last.x || entry.first.z < first.z || entry.first.z > last.z;
    });

    bool may_measure = true;
    const auto roofs_in = [&](ColumnKey key) -> const Roofs& {
        Roofs& roofs = roofs_[key];
        const auto loaded = around.columns.find(key);
        if (loaded != around.columns.end() && loaded->second != roofs.column && std::exchange(may_measure, false)) {
            roofs.column = loaded->second;
            for (int index = 0; index < chunk_area; ++index) {
                roofs.heights[index] = roof_of(*roofs.column, around.blocks, index);
            }
        }
        return roofs;
    };

    roof_map_->corner = corner;
    const Roofs* roofs = nullptr;
    for (int index = 0; index < RoofMap::side * RoofMap::side; ++index) {
        const BlockPos pos{corner.x + index % RoofMap::side, 0, corner.y + index / RoofMap::side};
        const LocalPos cell = local_of(pos);
        roofs = cell.x == 0 || pos.x == corner.x ? &roofs_in(column_of(pos)) : roofs;
        roof_map_->heights[index] = static_cast<float>(roofs->column ? roofs->heights[cell.column_index()] : INT16_MAX);
    }
    view_.roofs = roof_map_.get();
}

// Rain hisses where it lands in the open nearby, and drums on a roof that is not too far overhead.
void LocalWeather::listen(const Surroundings& around) {
    sound_ = {.gale = view_.overcast * (0.25F + 0.35F * view_.snow)};
    if (view_.roofs == nullptr) {
        return;
    }
    constexpr int middle = RoofMap::side / 2;
    constexpr std::array steps{-5, -2, 0, 2, 5};
    const auto cover_at = [&](int x, int z) {
        return roof_map_->heights[(middle + z) * RoofMap::side + middle + x] - static_cast<float>(around.camera.y);
    };
    float open = 0;
    for (const int z : steps) {
        for (const int x : steps) {
            open += cover_at(x, z) < 0 ? 1.0F / (steps.size() * steps.size()) : 0;
        }
    }
    const float cover = cover_at(0, 0);
    const float light = static_cast<float>(around.sky_light) / max_light;
    sound_.rain = view_.rain * (cover < 0 ? 1 : light * (0.25F + 0.4F * open));
    sound_.rain_on_roof = cover < 0 ? 0 : view_.rain * std::max(1 - cover / heard_through_blocks, 0.0F);
}

void LocalWeather::watch_lightning(const DayClock& clock, const Surroundings& around, double seconds) {
    const glm::dvec2 place(around.camera.x, around.camera.z);
    bolts_.clear();
    thunder_.clear();
    view_.bolts = {};
    if (std::ranges::none_of(storms_, &Storm::thunders)) {
        return;
    }

    const double sight = glm::mix(bolt_sight_blocks, bolt_sight_under_cloud_blocks, view_.overcast);
    for (const Lightning& strike : lightning_around(clock, place, sight, bolt_s)) {
        const double height = std::max(ground_under(around, strike.place, 0).value_or(Ground()).height, 0.0);
        bolts_.push_back({{strike.place.x, height, strike.place.y},
                          static_cast<float>(1 - (clock.age_s - strike.struck_s) / bolt_s),
                          strike.shape});
    }
    view_.bolts = bolts_;

    constexpr double longest_wait_s = thunder_reach_blocks / sound_blocks_per_second + longest_frame_s;
    for (const Lightning& strike : lightning_around(clock, place, thunder_reach_blocks, longest_wait_s)) {
        const double distance = glm::distance(strike.place, place);
        const double since_heard = clock.age_s - strike.struck_s - distance / sound_blocks_per_second;
        const auto volume = view_.openness * static_cast<float>(1 - 0.85 * distance / thunder_reach_blocks);
        if (since_heard >= 0 && since_heard < seconds && volume > 0) {
            thunder_.push_back({.kind = SoundEvent::Kind::named_in_head,
                                .name = distance < close_thunder_blocks ? "thunderclap" : "thunder",
                                .volume = volume});
        }
    }
}

} // namespace farvox::client
