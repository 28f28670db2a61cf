// The budgets that keep any number of entities from holding up the tick. What is over one takes its turn later.
#pragma once

#include "common/entity/limits.hpp"

namespace farvox::limits {

constexpr size_t entity_moves_per_tick = 8192;
constexpr size_t entity_wakes_per_tick = 1024;
constexpr size_t entity_loads_per_tick = 1024;
constexpr size_t entity_unloads_per_second = 16384;
constexpr size_t entity_looks_per_tick = 131072; // at what is near each client, for all clients together

constexpr size_t creature_turns_per_tick = 2048;
constexpr size_t path_cells_per_tick = 1024; // for all searches together, shared equally among mods
constexpr size_t path_cells_per_search = 1024;
constexpr size_t path_cells_per_chase = 384;  // for one search of a creature that follows
constexpr double entity_search_blocks = 1024; // the width of a mod's search
constexpr double creature_speed = 64;         // blocks a second

// What a mod may make. Past these it is refused.
constexpr size_t creatures_per_column = 256; // for each mod
constexpr size_t creatures_per_mod = 2048;   // in memory
constexpr size_t base_game_creatures = 8192; // likewise
constexpr size_t made_drops_per_column = 2048;

// Creatures that have an owner.
constexpr size_t owned_per_player = 256;
constexpr size_t owned_per_area = 128; // a column of chunks and the eight around it

// For each player.
constexpr double effects_per_second = 40; // sounds, and as many bursts of particles; further ones are not sent
constexpr double effect_burst = 80;

} // namespace farvox::limits
