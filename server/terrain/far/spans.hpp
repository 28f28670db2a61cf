// Fits the things that stand on generated ground, such as crowns and walls, into the cells of a far level.
#pragma once

#include "server/terrain/far/far_lines.hpp"
#include "server/terrain/land/surface.hpp"

namespace farvox::server {

// A box in one line of cells, at any height.
struct Span {
    uint16_t line = 0;
    int bottom = 0; // in eighths of a cell from the world's origin
    int top = 0;    // not included
    FarBox sides{}; // only X and Z count
    StateId state = air;
    FarMix mix{};
};

// Each span takes the cells nearest to it that the ground and the spans below leave free, and its note says where it
// truly is. Those that would share a cell become one. The runs are by line, from the bottom up.
std::vector<FarRun> runs_of(std::vector<Span> spans, const Surface& surface);

} // namespace farvox::server
