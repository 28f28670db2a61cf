// Reads how a piece is drawn: its layers and shapes, and the spots and joints among them.
#pragma once

#include "server/terrain/places/paint_reader.hpp"

namespace farvox::server::placing {

// A spot or a joint, where it was drawn.
struct Mark {
    PaletteEntryPtr entry;
    BlockPos pos;
    int quarters = 0;
};

struct Drawing {
    std::vector<Stroke> strokes;
    std::vector<Mark> marks;
    std::optional<Cuboid> box;
    std::optional<Cuboid> footing;
    int64_t work = 0; // cells that drawing it looks at
};

// Adds the `shapes`, `layers` and `details` of a [[piece]].
void read_drawing(const DataValue& piece, const Palette& palette, PaintReader& paints, Drawing& drawing);

} // namespace farvox::server::placing
