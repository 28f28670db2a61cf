#include "client/mesh/padded_chunk.hpp"

#include "client/mesh/chunk_mesh.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr int last = chunk_size - 1;
constexpr std::array<int, 3> cell_strides{1, chunk_area, chunk_size};

} // namespace

void PaddedChunk::take_census(const CellKinds& kinds) {
    state_counts_ = {};
    for (const StateId state : around_->centre().palette()) {
        ++state_counts_[static_cast<size_t>(kinds[state])];
    }

    unsigned nearby = 1U << static_cast<unsigned>(CellKind::opaque); // a bit for each kind
    for (int dy = -1; dy <= 1; ++dy) {
        for (int place = 0; place < 9; ++place) {
            if (const Chunk* chunk = around_->chunk(place % 3 - 1, dy, place / 3 - 1)) {
                flags_[dy + 1][place].assign(chunk->palette(), [&](StateId state) {
                    const unsigned bit = 1U << static_cast<unsigned>(kinds[state]);
                    nearby |= bit;
                    return bit - 1;
                });
            }
        }
    }

    wanted_flags_ = nearby >> 1U;
    for (int flag = 0; flag < PaletteFlags::flag_count; ++flag) {
        mask_of_[flag] = flag + std::countr_zero(wanted_flags_ >> flag);
    }
}

void PaddedChunk::load_slice(int y, ByFlag<SliceBits>& rows) {
    const Slice slice = around_->chunk(0, y >> chunk_shift, 0)->slice(y & last);
    const PaletteFlags& own_flags = flags(0, y >> chunk_shift, 0);
    read_slice(slice, own_flags, wanted_flags_, rows, &indices_[y + 1]);
}

// Which cells stand for the rim changes only from one layer of chunks to the next.
PaddedChunk::RimSources PaddedChunk::rim_sources(int dy) const {
    RimSources sources;
    for (size_t n = 0; n < sources.edges.size(); ++n) {
        const Offset step = Offset::towards(skirt_faces[n]);
        const bool loaded = around_->chunk(step.x, dy, step.z) != nullptr;
        const Offset place = loaded ? step : Offset{};
        sources.edges[n] = {around_->chunk(place.x, dy, place.z), &flags(place.x, dy, place.z),
                            loaded ? opposite(skirt_faces[n]) : skirt_faces[n]};

        int x = n % 2 == 0 ? -1 : chunk_size;
        int z = n / 2 == 0 ? -1 : chunk_size;
        z = around_->chunk(0, dy, z >> chunk_shift) == nullptr ? std::clamp(z, 0, last) : z;
        x = around_->chunk(x >> chunk_shift, dy, z >> chunk_shift) == nullptr ? std::clamp(x, 0, last) : x;
        sources.corners[n] = {around_->chunk(x >> chunk_shift, dy, z >> chunk_shift),
                              &flags(x >> chunk_shift, dy, z >> chunk_shift), x & last, z & last};
    }
    return sources;
}

void PaddedChunk::load_rim(const RimSources& sources, int y, Rim& rim) {
    for (size_t n = 0; n < rim.edges.size(); ++n) {
        const auto& edge = sources.edges[n];
        ByFlag<SliceBits> masks; // NOLINT(*-member-init): written before it is read
        read_side(*edge.chunk, edge.side, 1U << y, *edge.flags, wanted_flags_, masks);
        for_each_bit(wanted_flags_, [&](int flag) { rim.edges[n][flag] = masks[flag][y]; });

        const auto& corner = sources.corners[n];
        rim.corners[n] = (*corner.flags)[corner.chunk->slice(y).at(corner.x, corner.z)];
    }
}

void PaddedChunk::store_slice(int flag, int y, const SliceBits& rows, const Rim& rim) {
    CellMask& mask = masks_[flag];
    RowGroup some{};
    RowGroup gaps{};
    for (int z = 0; z < chunk_size; z += rows_per_group) {
        RowGroup cells;
        std::memcpy(&cells, &rows[z], sizeof(cells));
        const RowGroup west = cells << 1U | (lanes_with(rim.edges[0][flag], z) & 1U);
        const RowGroup east = cells >> 1U | lanes_with(rim.edges[1][flag], z) << last;
        mask.shifted[0].set_group(y, z, west);
        mask.shifted[1].set_group(y, z, cells);
        mask.shifted[2].set_group(y, z, east);
        some |= cells;
        gaps |= ~(west & east);
    }

    RowBits end_gaps = 0;
    for (int end = 0; end < 2; ++end) {
        const int z = end == 0 ? -1 : chunk_size;
        const RowBits cells = rim.edges[2 + end][flag];
        mask.shifted[0].row(y, z) = cells << 1U | ((rim.corners[2 * end] >> flag) & 1U);
        mask.shifted[1].row(y, z) = cells;
        mask.shifted[2].row(y, z) = cells >> 1U | (rim.corners[2 * end + 1] >> flag) << last;
        end_gaps |= ~cells;
    }
    mask.occupied_slices |= uint64_t{union_of(some) != 0} << (y + 1);
    mask.full_slices |= uint64_t{(union_of(gaps) | end_gaps) == 0} << (y + 1);
}

FARVOX_VECTORISED void PaddedChunk::load(const Neighbourhood& around, const CellKinds& kinds) {
    around_ = &around;
    repeats_ready_ = {};
    take_census(kinds);
    for (CellMask& mask : masks_) {
        mask.occupied_slices = 0;
        mask.full_slices = 0;
    }

    ByFlag<SliceBits> rows; // NOLINT(*-member-init): written before it is read
    Rim rim;
    RimSources sources;
    for (int y = -1; y <= chunk_size; ++y) {
        if (y <= 0 || y == chunk_size) {
            sources = rim_sources(y >> chunk_shift);
        }
        load_slice(y, rows);
        load_rim(sources, y & last, rim);
        for_each_bit(wanted_flags_, [&](int flag) { store_slice(flag, y, rows[flag], rim); });
    }

    palette_ = around.centre().palette().data();
    wide_ = around.centre().palette().size() > slab::narrow_palette_size;
    if (wide_) {
        around.centre().unpack(wide_cells_);
    }
}

StateId PaddedChunk::state_beside(LocalPos cell, Face face) const {
    const BlockPos pos = ChunkKey{}.block(cell).beside(face);
    const ChunkKey place = chunk_of(pos);
    if (place == ChunkKey{}) {
        return state_at(local_of(pos).index());
    }
    const Chunk* chunk = around_->chunk(place.x, place.y, place.z);
    return chunk != nullptr ? chunk->at(local_of(pos)) : state_at(cell.index());
}

const BitGrid& PaddedChunk::repeats(int axis, RowBits slices) {
    BitGrid& grid = repeats_[axis];
    const int stride = cell_strides[axis];
    for_each_bit(slices & ~repeats_ready_[axis], [&](int y) {
        const int first = y * chunk_area;
        if (!wide_) {
            mark_equal(indices() + first, indices() + first - stride, &grid.row(y, 0));
            return;
        }
        std::fill_n(&grid.row(y, 0), chunk_size, 0);
        for (int index = std::max(first, stride); index < first + chunk_area; ++index) {
            const LocalPos cell = LocalPos::from_index(index);
            grid.row(y, cell.z) |= RowBits{wide_cells_[index] == wide_cells_[index - stride]} << cell.x;
        }
    });
    repeats_ready_[axis] |= slices;
    return grid;
}

} // namespace farvox
