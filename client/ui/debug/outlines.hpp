// Debug lines around chunks, the columns of each level, and what bodies collide with.
#pragma once

#include "client/ui/debug/facts.hpp"

namespace farvox::client::ui {

// By level.
constexpr std::array<Rgb, level_count> level_colours{{{255, 70, 70},
                                                      {255, 160, 40},
                                                      {250, 240, 60},
                                                      {80, 230, 90},
                                                      {60, 225, 230},
                                                      {80, 130, 255},
                                                      {180, 100, 255},
                                                      {255, 110, 210},
                                                      {240, 240, 240}}};

void outline_chunk(DebugLines& lines, ChunkKey key, Rgb colour);

// The chunks of level 0 around the player.
void outline_near_chunks(DebugLines& lines, const DebugFacts& facts);

// The octree as it is shown: the surface chunk of each column, in its level's colour.
void outline_levels(DebugLines& lines, const DebugFacts& facts);

void outline_collision_boxes(DebugLines& lines, const DebugFacts& facts);

} // namespace farvox::client::ui
