// The weather around the player: the storms in view, what the land makes of them, and how they sound.
#pragma once

#include "client/audio/sound_frame.hpp"
#include "client/play/column_map.hpp"
#include "client/render/weather_view.hpp"
#include "common/voxel/block_registry.hpp"

namespace farvox::client {

class LocalWeather {
public:
    struct Surroundings {
        const ColumnMap& columns;
        const BlockRegistry& blocks;
        std::span<const Biome> biomes;
        glm::dvec3 camera{0};
        int sky_light = max_light; // at the camera
    };

    void update(const DayClock& clock, const Surroundings& around);

    // It refers to this, and is valid until the next update.
    const WeatherView& view() const { return view_; }

    // Of the last update.
    const WeatherSound& sound() const { return sound_; }
    std::span<const SoundEvent> thunder() const { return thunder_; }

private:
    // The top of the highest block that stops rain, by LocalPos::column_index().
    struct Roofs {
        ColumnPtr column;
        std::array<int16_t, chunk_area> heights{};
    };

    void map_climate(const Surroundings& around, double age_s);
    void map_roofs(const Surroundings& around);
    void watch_lightning(const DayClock& clock, const Surroundings& around, double seconds);
    void listen(const Surroundings& around);

    WeatherView view_;
    std::vector<Storm> storms_;
    std::vector<Bolt> bolts_;
    std::unique_ptr<ClimateMap> climate_ = std::make_unique<ClimateMap>();
    std::optional<double> mapped_at_s_;
    std::unique_ptr<RoofMap> roof_map_ = std::make_unique<RoofMap>();
    std::unordered_map<ColumnKey, Roofs, KeyHash> roofs_;
    WeatherSound sound_;
    std::vector<SoundEvent> thunder_;
};

} // namespace farvox::client
