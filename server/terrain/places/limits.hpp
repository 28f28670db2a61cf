// The bounds of places and their data. docs/limits.md says what happens past each.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t place_kinds = 256;
constexpr size_t place_styles = 256;
constexpr size_t place_piece_kinds = 4096;
constexpr size_t place_paints = 16384; // a cell of a model has 14 bits for one
constexpr size_t place_strokes = 500'000;
constexpr int64_t place_cells = 256'000'000; // of all pieces and their variants, two bytes each once drawn
constexpr size_t paint_choices = 256;
constexpr size_t place_list_items = 256; // tags, pools, biomes, words, the points of a limb
constexpr size_t place_text_bytes = 256;
constexpr float place_weight = 10'000;

constexpr int piece_width = 192;
constexpr int piece_height = 256;
constexpr int64_t piece_cells = 4'000'000;
constexpr int64_t piece_drawn_cells = 64'000'000; // the boxes of all its shapes and layers
constexpr size_t piece_strokes = 8192;            // shapes and layers, with their copies
constexpr size_t piece_marks = 512;               // spots and joints
constexpr size_t spot_data_keys = 16;
constexpr int layer_group_depth = 4;

constexpr int place_reach = 192;
constexpr int place_pieces = 512;
constexpr int place_layout_attempts = 6;
constexpr int place_layout_trials = 50'000; // positions tried for pieces, in one attempt
constexpr int place_skirt = 32;
constexpr int place_foundation = 64;
constexpr int place_search_squares = 24;
constexpr size_t place_cache_bytes = 32 * mib;

} // namespace farvox::limits
