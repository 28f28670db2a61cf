// A biome's weather follows from its climate, so a world's terrain data needs no word on it.
#pragma once

#include "server/terrain/terrain_data.hpp"

#include <algorithm>

namespace farvox::server {

inline Biome with_weather(const BiomeData& data) {
    const bool is_frozen = data.temperature <= -0.6F || data.ice > 0.5F;
    const bool is_arid = data.zone == Zone::land && data.temperature >= 0.5F && data.moisture <= -0.1F;
    const float dampness = data.zone == Zone::sea ? 0.15F : 0.6F + 0.7F * data.moisture;

    Biome biome = data.look;
    if (is_frozen) {
        biome.precipitation = Precipitation::snow;
    } else if (is_arid) {
        biome.precipitation = Precipitation::none;
    }
    biome.fog = is_arid ? 0 : static_cast<uint8_t>(UINT8_MAX * std::clamp(dampness, 0.0F, 1.0F));
    return biome;
}

} // namespace farvox::server
