// The bounds on the assets that a server offers.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t listed_assets = 16384;
constexpr size_t asset_bytes = 8 * mib;          // of one, and of their list
constexpr size_t server_asset_bytes = 192 * mib; // of all together

constexpr int model_texture_side = 1024; // of all of a model's textures together

constexpr size_t sound_takes = 8;
constexpr size_t sound_seconds = 30; // of all its takes together
constexpr uint32_t lowest_sample_rate = 8000;
constexpr uint32_t highest_sample_rate = 96'000;
constexpr float lowest_pitch = 0.5F;
constexpr float highest_pitch = 2;

constexpr size_t particle_effects = 1024;
constexpr int particles_per_burst = 256;
constexpr float particles_per_second = 64; // from one block
constexpr float particle_seconds = 20;
constexpr float particle_size_blocks = 4;
constexpr float particle_reach_blocks = 64; // of an offset, a speed in a second, and gravity

} // namespace farvox::limits
