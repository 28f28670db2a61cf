// The bounds on what is typed into the screens, and shown on them.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr float met_glyphs = 1024; // of the body's size, that the UI's fonts hold beyond their own
constexpr int met_glyphs_per_frame = 512;
constexpr size_t world_name_characters = 24;
constexpr size_t seed_characters = 64;
constexpr size_t password_characters = 128;
constexpr size_t shown_gains = 5;
constexpr size_t shown_completions = 8;
constexpr size_t form_pictures = 256; // different ones, in one form
constexpr int gauges_per_side = 4;
constexpr size_t horizon_markers = 10;
constexpr size_t compass_markers = 10; // and as many at the edge of the map
constexpr size_t map_markers = 400;
constexpr size_t marker_labels = 48;

} // namespace farvox::limits
