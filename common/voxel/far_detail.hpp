// What a column above level 0 knows that is finer than its cells. See docs/engine/far-levels.md.
#pragma once

#include "common/voxel/block_state.hpp"
#include "common/voxel/column_record.hpp"

#include <array>
#include <vector>

namespace farvox {

namespace limits {

// Of one column. A forest has about a thousand notes, and a lit town some hundred lamps.
constexpr size_t far_notes = 12288;
constexpr size_t far_notes_in_line = 255;
constexpr size_t far_lamps = 2048;

} // namespace limits

// Lengths within a far cell are in eighths of it.
constexpr int eighth_shift = 3;
constexpr int eighths = 1 << eighth_shift;

// What is drawn in place of a cell's cube. It may reach out of the cell, so a tree or a wall that straddles two cells
// is still one box, in its true place.
struct FarBox {
    static constexpr int overhang = 4;       // how far it may reach out along X and Z
    static constexpr int upright_reach = 15; // how far its floor and its top may lie from the cell's

    std::array<int8_t, 3> low{0, 0, 0};
    std::array<int8_t, 3> high{eighths, eighths, eighths};

    bool fills_line() const { return low[0] <= 0 && low[2] <= 0 && high[0] >= eighths && high[2] >= eighths; }

    bool operator==(const FarBox&) const = default;
};

// A second state that shows in a cell.
struct FarMix {
    StateId state = air;
    uint8_t share = 0; // in eighths

    bool operator==(const FarMix&) const = default;
};

// Of cells that lie above each other. The box's floor is the lowest one's, and its top is the highest one's.
struct FarNote {
    uint16_t line = 0; // LocalPos::column_index()
    int16_t bottom = 0;
    int16_t top = 0; // included
    FarBox box{};
    FarMix mix{};

    bool operator==(const FarNote&) const = default;
};

// A light that is seen from outside: a lamp, or the window that one shines through.
struct FarLamp {
    std::array<int16_t, 3> place{}; // the eighth that it is in: X and Z within the column, Y from the world's origin
    StateId state = air;
    uint8_t loss = 0; // the levels of light that were lost on the way out; 0 for the lamp itself

    auto operator<=>(const FarLamp&) const = default;
};

struct FarDetail {
    static constexpr int most_rise = eighths - 1;

    // By line: how far the ground lies above the top of its cell, or below. That is the highest cell at or under the
    // sky height that is bulky, not translucent and without a note.
    std::array<int8_t, chunk_area> rise{};

    std::vector<FarNote> notes; // by line and then from the bottom up; no two share a cell
    std::vector<FarLamp> lamps;

    bool operator==(const FarDetail&) const = default;
};

} // namespace farvox
