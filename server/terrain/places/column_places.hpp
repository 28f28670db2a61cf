// Paints the parts of places that lie in one column of chunks, at any level.
#pragma once

#include "server/terrain/far/spans.hpp"
#include "server/terrain/land/surface.hpp"
#include "server/terrain/places/atlas.hpp"

#include <utility>

namespace farvox::server {

class ColumnPlaces {
public:
    // `surveyed` is the area of the column's survey.
    ColumnPlaces(const Terrain& terrain, ColumnKey key, const Area& surveyed);

    const Earthworks& earthworks() const { return earthworks_; }

    // Once the surface is laid: finds what lies where, and takes the plants from under it. The surface must outlive
    // this.
    void settle_on(Surface& surface);

    // Above level 0 it paints nothing itself: roads and pits are in the surface, and all else is in these.
    std::vector<Span> take_far_spans() { return std::exchange(far_spans_, {}); }
    const std::vector<FarLamp>& far_lamps() const { return far_lamps_; }

    // The first cell above all that it paints.
    int top() const { return top_; }

    void raise_to_tops(Plane<int16_t>& tops) const;
    bool touches(int32_t chunk_y) const;
    void paint(int32_t chunk_y, Cells& cells) const;

private:
    class PieceBlocks;

    // A column of a piece.
    struct Stack {
        int cell = 0; // LocalPos::column_index()
        int x = 0;    // within the piece
        int z = 0;
        int base = 0; // the world's y of the piece's y = 0
        int bottom = 0;
        int top = 0;     // included
        int footing = 0; // the foundation fills from here to below `bottom`
    };

    struct Part {
        const placing::Layout* layout = nullptr;
        const placing::PlacedPiece* placed = nullptr;
        std::vector<Stack> stacks;
    };

    // Cells above each other with one state: an opening, or a step in a road.
    struct Run {
        int cell = 0;
        int bottom = 0;
        int top = 0; // included
        StateId state = air;
    };

    void add_part(const placing::Layout& layout, const placing::PlacedPiece& placed, Surface& surface);
    void add_opening(const placing::Opening& opening);
    void add_far_cells(std::span<const placing::FarCell> cells);
    void add_far_lamps(std::span<const placing::PlaceLamp> lamps);
    void add_far_road(const placing::Layout& layout, const placing::PlacedPiece& placed);
    void paint_part(const Part& part, int first_y, Cells& cells) const;
    void cover(int cell, int bottom, int top);

    const Terrain& terrain_;
    const placing::Atlas& atlas_;
    ColumnKey key_;
    Area area_;
    std::vector<placing::Atlas::SquarePtr> squares_;
    Earthworks earthworks_;
    Surface* surface_ = nullptr;

    std::vector<Span> far_spans_;
    std::vector<FarLamp> far_lamps_;

    std::vector<Part> parts_;
    std::vector<Run> runs_;     // painted after the parts
    std::vector<int16_t> tops_; // by cell, or empty if nothing is painted
    int bottom_ = limits::world_top;
    int top_ = limits::world_bottom;
};

} // namespace farvox::server
