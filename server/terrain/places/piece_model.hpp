// A piece drawn out cell by cell, and its summaries for the far levels.
#pragma once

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

// Finds the value that has more than half of the weight, if one has, and otherwise one of the common ones.
template <typename T>
struct Vote {
    T leader{};
    int lead = 0;

    void add(T value, int weight) {
        lead += value == leader ? weight : -weight;
        if (lead < 0) {
            leader = value;
            lead = -lead;
        }
    }
};

// What a small cube of a piece holds.
struct Grain {
    BlockPos middle;
    uint16_t solid = 0;    // cells with bulk
    uint16_t enclosed = 0; // those, and the cells that have walls around and a roof above them
    uint16_t dug = 0;      // cells that are painted, and have no bulk
    Vote<PaintId> look;
};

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

    // Those that are not empty, worked out when they are first asked for. Any thread may ask.
    std::span<const Grain> grains(int shift) const;

private:
    class Painter;

    size_t column_index(int x, int z) const { return static_cast<size_t>(z - box_.low.z) * size_.x + (x - box_.low.x); }
    size_t index(BlockPos pos) const { return column_index(pos.x, pos.z) * size_.y + (pos.y - box_.low.y); }
    bool has_bulk(BlockPos pos) const { return book_.paints[cells_[index(pos)].paint()].has_bulk; }
    std::vector<Grain> make_grains(int shift) const;

    const PlaceBook& book_;
    Cuboid box_;
    BoxSize size_;
    std::vector<PieceCell> cells_; // column by column
    std::vector<Bounds> painted_;

    mutable std::array<std::once_flag, coarsest_grain + 1> grains_made_;
    mutable std::array<std::vector<Grain>, coarsest_grain + 1> grains_;
};

} // namespace farvox::server::placing
