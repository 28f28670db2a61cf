#include "client/mesh/padded_chunk.hpp"

#include "client/mesh/cell_compare.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

constexpr int last = chunk_size - 1;

// One slice of a chunk, read as codes.
struct CodedSlice {
    Slice slice;
    const StateId* palette;
    const CellCodes& codes;

    CodedSlice(const Chunk& chunk, int y, const CellCodes& all_codes)
        : slice(chunk.slice(y & last)), palette(chunk.palette().data()), codes(all_codes) {}

    CellCode code(PaletteIndex value) const { return codes.code_of(palette[value]); }
};

// One wide store for each run: each overwrites the tail of the last. Up to 31 cells after the row are overwritten too.
void expand_row(const CodedSlice& source, int n, CellCode* cells) {
    const Row row = source.slice.row(n);
    std::fill_n(cells, chunk_size, source.code(row.value(0)));
    if (row.kind() == RowKind::uniform) {
        return;
    }

    int next = 1;
    if (row.kind() == RowKind::sparse) {
        for_each_bit(row.bits(), [&](int cell) { cells[cell] = source.code(row.value(next++)); });
    } else {
        for_each_bit(row.bits() & ~1U,
                     [&](int start) { std::fill_n(cells + start, chunk_size, source.code(row.value(next++))); });
    }
}

// Copies 8 by 8 cells out of a 32 by 32 array into a padded one, swapping rows and columns.
void transpose_tile(const CellCode* from, CellCode* to) {
    constexpr int tile = 8;
    using Line = CellCode __attribute__((vector_size(tile * sizeof(CellCode))));

    Line lines[tile];
    for (int n = 0; n < tile; ++n) {
        std::memcpy(&lines[n], from + n * chunk_size, sizeof(Line));
    }
    for (int round = 0; round < 3; ++round) {
        Line mixed[tile];
        for (int n = 0; n < tile / 2; ++n) {
            mixed[2 * n] = __builtin_shufflevector(lines[n], lines[n + 4], 0, 8, 1, 9, 2, 10, 3, 11);
            mixed[2 * n + 1] = __builtin_shufflevector(lines[n], lines[n + 4], 4, 12, 5, 13, 6, 14, 7, 15);
        }
        for (int n = 0; n < tile; ++n) {
            lines[n] = mixed[n];
        }
    }
    for (int n = 0; n < tile; ++n) {
        std::memcpy(to + n * padded_size, &lines[n], sizeof(Line));
    }
}

void expand_slice(const CodedSlice& source, CellCode* cells) {
    if (source.slice.kind() == SliceKind::along_x) {
        for (int z = 0; z < chunk_size; ++z) {
            expand_row(source, z, cells + z * padded_size);
        }
        return;
    }

    std::array<CellCode, chunk_area + chunk_size> by_x; // NOLINT(*-member-init): written before it is read
    for (int x = 0; x < chunk_size; ++x) {
        expand_row(source, x, &by_x[x * chunk_size]);
    }
    for (int z = 0; z < chunk_size; z += 8) {
        for (int x = 0; x < chunk_size; x += 8) {
            transpose_tile(&by_x[x * chunk_size + z], cells + z * padded_size + x);
        }
    }
}

// Copies the line of cells that runs along `direction` at `position`, which is 0 or 31. Tells whether it is known to be
// all `usual`.
template <int Stride>
bool copy_edge(const CodedSlice& source, SliceKind direction, int position, CellCode usual, CellCode* cells) {
    if (source.slice.kind() == SliceKind::uniform) {
        const CellCode code = source.code(source.slice.fill());
        for (int n = 0; n < chunk_size; ++n) {
            cells[n * Stride] = code;
        }
        return code == usual;
    }

    if (source.slice.kind() == direction) {
        std::array<CellCode, 2 * chunk_size> line; // NOLINT(*-member-init): written before it is read
        expand_row(source, position, line.data());
        for (int n = 0; n < chunk_size; ++n) {
            cells[n * Stride] = line[n];
        }
    } else {
        for (int n = 0; n < chunk_size; ++n) {
            cells[n * Stride] = source.code(source.slice.row(n).at(position));
        }
    }
    return false;
}

void fill_mask_slice(CellMask& mask, int y, bool inside) {
    for (BitGrid& grid : mask.shifted) {
        std::fill_n(&grid.row(y, -1), padded_size, inside ? whole_row : 0);
    }
    mask.occupied_slices |= uint64_t{inside} << (y + 1);
    mask.full_slices |= uint64_t{inside} << (y + 1);
}

} // namespace

void PaddedChunk::load_edge_along_z(const Neighbourhood& around, int y, int dx) {
    CellCode* edge = &cells_[padded_index(dx < 0 ? -1 : chunk_size, y, 0)];
    const Chunk* chunk = around.chunk(dx, y >> chunk_shift, 0);
    if (chunk == nullptr) {
        for (int z = 0; z < chunk_size; ++z) {
            edge[z * padded_size] = edge[z * padded_size - dx];
        }
    } else if (!copy_edge<padded_size>({*chunk, y, *codes_}, SliceKind::along_z, dx < 0 ? last : 0, edge[-dx], edge)) {
        plain_slices_ &= ~(uint64_t{1} << (y + 1));
    }
}

void PaddedChunk::load_edge_along_x(const Neighbourhood& around, int y, int dz) {
    CellCode* edge = &cells_[padded_index(0, y, dz < 0 ? -1 : chunk_size)];
    const CellCode* inner = edge - dz * padded_size;
    const int z = dz < 0 ? last : 0;

    const Chunk* chunk = around.chunk(0, y >> chunk_shift, dz);
    if (chunk == nullptr) {
        std::copy_n(inner - 1, padded_size, edge - 1);
        return;
    }
    bool plain = copy_edge<1>({*chunk, y, *codes_}, SliceKind::along_x, z, *inner, edge);

    for (const int dx : {-1, 1}) {
        CellCode* corner = edge + (dx < 0 ? -1 : chunk_size);
        if (const Chunk* diagonal = around.chunk(dx, y >> chunk_shift, dz)) {
            *corner = codes_->code_of(diagonal->at({dx < 0 ? last : 0, y & last, z}));
            plain = plain && *corner == *inner;
        } else {
            *corner = corner[-dx];
        }
    }
    plain_slices_ &= ~(uint64_t{!plain} << (y + 1));
}

FARVOX_VECTORISED void PaddedChunk::load_slice(const Neighbourhood& around, int y) {
    const CodedSlice source(*around.chunk(0, y >> chunk_shift, 0), y, *codes_);
    if (source.slice.kind() == SliceKind::uniform) {
        std::fill_n(&cells_[padded_index(-1, y, 0)], chunk_size * padded_size, source.code(source.slice.fill()));
        plain_slices_ |= uint64_t{1} << (y + 1);
    } else {
        expand_slice(source, &cells_[padded_index(0, y, 0)]);
    }

    load_edge_along_z(around, y, -1);
    load_edge_along_z(around, y, 1);
    load_edge_along_x(around, y, -1);
    load_edge_along_x(around, y, 1);
}

void PaddedChunk::take_census(const Neighbourhood& around) {
    state_counts_ = {};
    for (const StateId state : around.centre().palette()) {
        ++state_counts_[static_cast<size_t>(codes_->kind_of(state))];
    }

    nearby_ = {};
    for (int n = 0; n < 27; ++n) {
        if (const Chunk* chunk = around.chunk(n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1)) {
            for (const StateId state : chunk->palette()) {
                nearby_[static_cast<size_t>(codes_->kind_of(state))] = true;
            }
        }
    }
}

void PaddedChunk::load(const Neighbourhood& around, const CellCodes& codes) {
    codes_ = &codes;
    plain_slices_ = 0;
    mask_ready_ = {};
    repeats_ready_ = {};
    take_census(around);
    for (int y = -1; y <= chunk_size; ++y) {
        load_slice(around, y);
    }
}

const CellMask& PaddedChunk::at_least(CellKind kind) {
    // With no cell of this kind about, the next kind's mask is the same.
    auto place = static_cast<size_t>(kind);
    while (place + 1 < cell_kind_count && !nearby_[place]) {
        ++place;
    }

    CellMask& mask = masks_[place];
    if (std::exchange(mask_ready_[place], true)) {
        return mask;
    }

    const CellCode first = codes_->first_of(static_cast<CellKind>(place));
    mask.occupied_slices = 0;
    mask.full_slices = 0;
    for (int y = -1; y <= chunk_size; ++y) {
        if (((plain_slices_ >> (y + 1)) & 1U) != 0) {
            fill_mask_slice(mask, y, cells_[padded_index(0, y, 0)] >= first);
        } else {
            mark_at_least(cells_.data(), first, y, mask);
        }
    }
    return mask;
}

const BitGrid& PaddedChunk::repeats(int axis, RowBits slices) {
    mark_equal_to(Offset::along(axis, -1), slices & ~repeats_ready_[axis], repeats_[axis]);
    repeats_ready_[axis] |= slices;
    return repeats_[axis];
}

void PaddedChunk::mark_equal_to(Offset offset, RowBits slices, BitGrid& grid) const {
    for_each_bit(slices, [&](int y) { mark_equal(cells_.data(), offset.padded_step(), y, grid); });
}

} // namespace farvox
