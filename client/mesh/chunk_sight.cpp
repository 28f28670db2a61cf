#include "client/mesh/chunk_sight.hpp"

namespace farvox::client {
namespace {

constexpr int last_cell = chunk_size - 1;

// The runs of `open` that hold a bit of `seeds`.
RowBits runs_with(RowBits seeds, RowBits open) {
    if (seeds == open) {
        return open;
    }

    RowBits upwards = open;
    RowBits downwards = open;
    for (unsigned distance = 1; distance < chunk_size; distance *= 2) {
        seeds |= (seeds << distance & upwards) | (seeds >> distance & downwards);
        upwards &= upwards << distance;
        downwards &= downwards >> distance;
    }
    return seeds;
}

FaceMask faces_touched(RowBits cells, int y, int z) {
    const auto when = [](bool touches, Face face) { return touches ? face_bit(face) : 0; };
    return static_cast<FaceMask>(when((cells & 1U) != 0, Face::west) | when((cells >> last_cell) != 0, Face::east) |
                                 when(y == 0, Face::down) | when(y == last_cell, Face::up) | when(z == 0, Face::north) |
                                 when(z == last_cell, Face::south));
}

// Finds the connected pockets of open cells, a row at a time.
class Pockets {
public:
    explicit Pockets(const CellMask& opaque) {
        for (int row = 0; row < chunk_area; ++row) {
            const int y = row / chunk_size;
            unvisited_[row] = ~(opaque.row(y, row % chunk_size) & row_of(opaque.slices(), y));
        }
    }

    Passages passages() {
        Passages passages{};
        for (int row = 0; row < chunk_area; ++row) {
            while (unvisited_[row] != 0) {
                const FaceMask faces = fill(row, unvisited_[row] & -unvisited_[row]);
                for_each_bit(unsigned{faces}, [&](int face) { passages[face] |= faces; });
            }
        }
        return passages;
    }

private:
    void visit(int row, RowBits seeds) {
        if ((seeds & unvisited_[row]) == 0) {
            return;
        }
        if (fresh_[row] == 0) {
            stack_[depth_++] = static_cast<uint16_t>(row);
        }
        const RowBits cells = runs_with(seeds & unvisited_[row], unvisited_[row]);
        unvisited_[row] ^= cells;
        fresh_[row] |= cells;
    }

    FaceMask fill(int first_row, RowBits seed) {
        FaceMask faces = 0;
        visit(first_row, seed);
        while (depth_ > 0) {
            const int row = stack_[--depth_];
            const RowBits cells = fresh_[row];
            fresh_[row] = 0;

            const int y = row / chunk_size;
            const int z = row % chunk_size;
            faces |= faces_touched(cells, y, z);
            visit(z > 0 ? row - 1 : row, cells);
            visit(z < last_cell ? row + 1 : row, cells);
            visit(y > 0 ? row - chunk_size : row, cells);
            visit(y < last_cell ? row + chunk_size : row, cells);
        }
        return faces;
    }

    std::array<RowBits, chunk_area> unvisited_{};
    std::array<RowBits, chunk_area> fresh_{};  // reached, and not yet spread from
    std::array<uint16_t, chunk_area> stack_{}; // the rows that have fresh cells, each once
    int depth_ = 0;
};

} // namespace

ChunkSight ChunkSight::clear() {
    ChunkSight sight;
    sight.passages.fill(every_face);
    return sight;
}

ChunkSight ChunkSight::solid() {
    ChunkSight sight;
    sight.solid_layers.fill(whole_row);
    return sight;
}

ChunkSight ChunkSight::of(const CellMask& opaque, bool find_passages) {
    constexpr RowBits tile_row = (1U << tile_size) - 1;

    ChunkSight sight = clear();
    for_each_bit(opaque.slices(), [&](int y) {
        for (int tile_z = 0; tile_z < tiles_per_side; ++tile_z) {
            RowBits solid = whole_row;
            for (int z = 0; z < tile_size; ++z) {
                solid &= opaque.row(y, tile_z * tile_size + z);
            }
            for (int tile_x = 0; tile_x < tiles_per_side; ++tile_x) {
                const bool whole = ((solid >> (tile_x * tile_size)) & tile_row) == tile_row;
                sight.solid_layers[tile_z * tiles_per_side + tile_x] |= RowBits{whole} << y;
            }
        }
    });

    if (find_passages) {
        sight.passages = Pockets(opaque).passages();
    }
    return sight;
}

} // namespace farvox::client
