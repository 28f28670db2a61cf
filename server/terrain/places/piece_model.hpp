// A piece drawn out cell by cell, and its summaries for the far levels.
#pragma once

#include "server/terrain/far/mixture.hpp"
#include "server/terrain/places/place_book.hpp"

#include <mutex>

namespace farvox::server::placing {

// A paint, and the quarters by which its states turn within the piece.
struct PieceCell {
    uint16_t bits = 0;

    static PieceCell of(PaintId paint, int quarters) {
        return {static_cast<uint16_t>(unsigned{paint} << 2U | static_cast<unsigned>(quarters))};
    }

    PaintId paint() const { return bits >> 2U; }
    int quarters() const { return static_cast<int>(bits & 3U); }
};

// What a small cube of a piece holds.
struct Grain {
    Cuboid bounds;      // around what is solid or thin, or else one cell that is dug
    uint16_t solid = 0; // cells with bulk
    uint16_t thin = 0;
    uint16_t dug = 0; // cells that are painted, and are neither
    Mixture look{};   // of paints
};

// Makes `box` hold `pos`.
inline void widen(Cuboid& box, BlockPos pos) {
    box.low = {std::min(box.low.x, pos.x), std::min(box.low.y, pos.y), std::min(box.low.z, pos.z)};
    box.high = {std::max(box.high.x, pos.x), std::max(box.high.y, pos.y), std::max(box.high.z, pos.z)};
}

// Grains are 2^n blocks wide, up to this n.
constexpr int coarsest_grain = 3;

// Smooth noise from -1 to 1, which changes over about one unit.
float value_noise(uint64_t seed, glm::vec3 point);

class PieceModel {
public:
    PieceModel(const PlaceBook& book, const Piece& piece, uint64_t seed);

    // Nothing outside the piece's box.
    PieceCell at(BlockPos pos) const { return box_.contains(pos) ? cells_[index(pos)] : PieceCell{}; }

    // The lowest and the highest y that are painted, in a column inside the box. The first is greater if none is.
    Bounds painted(int x, int z) const { return painted_[column_index(x, z)]; }

    // The highest y with bulk, in a column inside the box.
    int roof(int x, int z) const { return roofs_[column_index(x, z)]; }

    std::span<const BlockPos> lamps() const { return lamps_; }

    // Those that are not empty, worked out when they are first asked for. Any thread may ask.
    std::span<const Grain> grains(int shift) const;

private:
    class Painter;

    size_t column_index(int x, int z) const { return static_cast<size_t>(z - box_.low.z) * size_.x + (x - box_.low.x); }
    size_t index(BlockPos pos) const { return column_index(pos.x, pos.z) * size_.y + (pos.y - box_.low.y); }
    bool hides(BlockPos pos) const { return book_.paints[at(pos).paint()].stops_light; }
    int weight_of(BlockPos pos) const;
    std::vector<Grain> make_grains(int shift) const;

    const PlaceBook& book_;
    Cuboid box_;
    BoxSize size_;
    std::vector<PieceCell> cells_; // column by column
    std::vector<Bounds> painted_;
    std::vector<int> roofs_;
    std::vector<BlockPos> lamps_;

    mutable std::array<std::once_flag, coarsest_grain + 1> grains_made_;
    mutable std::array<std::vector<Grain>, coarsest_grain + 1> grains_;
};

} // namespace farvox::server::placing
