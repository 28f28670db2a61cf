// Upright lines of far cells, as runs: the form in which far columns are put together, whatever they are made from.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"
#include "common/voxel/far_detail.hpp"

#include <bitset>
#include <span>
#include <vector>

namespace farvox::server {

// Bit n: the line with the LocalPos::column_index() n.
using LineMask = std::bitset<chunk_area>;

struct FarRun {
    static constexpr int16_t bottomless = limits::world_bottom;

    FarNote note{}; // a bottom of `bottomless` goes down as far as the column does
    StateId state = air;

    bool operator==(const FarRun&) const = default;
};

struct FarLine {
    uint16_t index = 0; // LocalPos::column_index()
    uint16_t biome = 0;

    bool operator==(const FarLine&) const = default;
};

// Some of the lines of one column. All else in them is air.
struct FarLines {
    std::vector<FarLine> lines;
    std::vector<FarRun> runs; // those of a line lie together, from the bottom up
    std::vector<FarLamp> lamps;

    // `more` has other lines.
    void append(const FarLines& more);

    bool operator==(const FarLines&) const = default;
};

// Paints the part of each run that lies in a chunk.
void paint_runs(std::span<const FarRun> runs, int32_t chunk_y, Cells& cells);

// Puts the notes and lamps in order and within their limits. Gives null if nothing is finer than a cell.
std::shared_ptr<const FarDetail> finish_detail(FarDetail detail);

// A column above level 0 with these lines in place of its own.
Column with_lines(const Column& base, const FarLines& lines, const BlockRegistry& blocks);

} // namespace farvox::server
