// Reads each [[piece]] into the book, and finds the pieces that a pool's name stands for.
#pragma once

#include "server/terrain/places/drawing_reader.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace farvox::server::placing {

template <typename T>
using ByName = std::map<std::string, T, std::less<>>;

class PieceReader {
public:
    // Both must outlive it.
    PieceReader(PaintReader& paints, PlaceBook& book) : paints_(paints), book_(book) {}

    void read(const DataValue& table, const Palette& palette);

    // The rest need all pieces to have been read.

    // Fills the pool when it is first asked for. It has no pieces only after a mistake.
    const std::vector<size_t>& pool_in_style(PoolId id, size_t style);

    // Finds the blocks of a piece's paints in a style that some place gives it, and checks the words in its spots.
    void resolve(size_t piece, size_t style, std::string_view place);

    // Whether it has a lamp above the ground, in a style that it was resolved in.
    bool shines(size_t piece) const;

private:
    Piece read_rules(const DataValue& table, const Palette& palette);
    void join_pool(const std::string& name);
    std::vector<size_t> pieces_named(const PaintReader::PoolMention& mention, const std::string& name) const;

    PaintReader& paints_;
    PlaceBook& book_;
    size_t stroke_count_ = 0;
    int64_t cell_count_ = 0;
    ByName<size_t> pieces_;
    ByName<std::vector<size_t>> pools_;

    // As book_.pieces.
    std::vector<Drawing> drawings_; // without their strokes, which the pieces have
    std::vector<std::set<PaintId>> piece_paints_;
    std::vector<DataValue> piece_tables_;
};

} // namespace farvox::server::placing
