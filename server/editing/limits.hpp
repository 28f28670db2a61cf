// The bounds on the commands that change or look up many blocks.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int64_t task_cells_per_tick = 49'152; // the chunk that passes this is still finished
constexpr size_t running_tasks = 32;            // of different players; further ones wait until one ends
constexpr size_t planned_cells = 131'072;       // that a rollback reads from the history at a time
constexpr size_t planned_chunks = 64;           // likewise
constexpr size_t watched_cells = 1'000'000;     // changed by anyone else while a rollback runs
constexpr int64_t history_lines = 50;
constexpr size_t searched_changes = 20'000'000; // past it a search says that it is not complete
constexpr size_t sampled_changes = 262'144;     // that a preview keeps, of which the nearest are drawn
constexpr int64_t preview_s = 600;              // for which it is drawn, and can be confirmed
constexpr size_t restored_chunks = 32;          // that are read from a backup at a time
constexpr size_t listed_items = 40;

// When mods keep changing a cell, the history has its first changes one by one, and folds the rest into one.
constexpr int changes_before_folding = 6;
constexpr int64_t repeat_within_s = 300;

} // namespace farvox::limits
