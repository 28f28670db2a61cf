#include "client/mesh/padded_chunk.hpp"

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int last = chunk_size - 1;
constexpr std::array<int, 3> cell_strides{1, chunk_area, chunk_size};

} // namespace

void PaddedChunk::take_census(const CellKinds& kinds) {
    state_counts_ = {};
    unsigned nearby = 1U << static_cast<unsigned>(CellKind::opaque); // a bit for each kind that needs a mask
    for (const StateId state : around_->centre().palette()) {
        ++state_counts_[static_cast<size_t>(kinds[state])];
        last_states_[static_cast<size_t>(kinds[state])] = state;
        nearby |= 1U << static_cast<unsigned>(kinds[state]);
    }

    for (int dy = -1; dy <= 1; ++dy) {
        for (int place = 0; place < 9; ++place) {
            if (const Chunk* chunk = around_->chunk(place % 3 - 1, dy, place / 3 - 1)) {
                flags_[dy + 1][place].assign(chunk->palette(), [&](StateId state) {
                    const unsigned bit = 1U << static_cast<unsigned>(kinds[state]);
                    nearby |= bit & 1U << static_cast<unsigned>(CellKind::cutout);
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

// Bit y + 1: slice y is not known to be empty, or is next to one that is not.
uint64_t PaddedChunk::slices_to_load() const {
    uint64_t used = 0;
    for (int y = 0; y < chunk_size; ++y) {
        const Slice slice = around_->centre().slice(y);
        used |= uint64_t{slice.kind() != SliceKind::uniform || flags(0, 0, 0)[slice.usual()] != 0} << y;
    }
    return used | used << 1U | used << 2U;
}

void PaddedChunk::load_sides(int dy, RowBits slices, Sides& sides) const {
    for (size_t n = 0; n < sides.size(); ++n) {
        const Offset step = Offset::towards(skirt_faces[n]);
        const bool loaded = around_->chunk(step.x, dy, step.z) != nullptr;
        const Offset place = loaded ? step : Offset{};
        const PaletteFlags& its_flags = flags(place.x, dy, place.z);
        if (((its_flags.of_any() ^ its_flags.of_all()) & wanted_flags_) == 0) {
            for_each_bit(wanted_flags_, [&](int flag) { sides[n][flag].fill(row_of(its_flags.of_all(), flag)); });
        } else {
            read_side(*around_->chunk(place.x, dy, place.z), loaded ? opposite(skirt_faces[n]) : skirt_faces[n], slices,
                      its_flags, wanted_flags_, sides[n]);
        }
    }
}

// The four corners of the padding are left empty.
void PaddedChunk::store_slice(int flag, int y, const SliceBits& rows, const Sides& sides) {
    const RowBits west_side = sides[0][flag][y & last];
    const RowBits east_side = sides[1][flag][y & last];
    CellMask& mask = masks_[flag];
    RowGroup some{};
    RowGroup gaps{};
    for (int z = 0; z < chunk_size; z += rows_per_group) {
        const RowGroup cells = load_group(&rows[z]);
        const RowGroup west = cells << 1U | (lanes_with(west_side, z) & 1U);
        const RowGroup east = cells >> 1U | lanes_with(east_side, z) << last;
        mask.shifted[0].set_group(y, z, west);
        mask.shifted[1].set_group(y, z, cells);
        mask.shifted[2].set_group(y, z, east);
        some |= cells;
        gaps |= ~(west & east);
    }

    RowBits end_gaps = 0;
    for (int end = 0; end < 2; ++end) {
        const int z = end == 0 ? -1 : chunk_size;
        const RowBits cells = sides[2 + end][flag][y & last];
        mask.shifted[0].row(y, z) = cells << 1U;
        mask.shifted[1].row(y, z) = cells;
        mask.shifted[2].row(y, z) = cells >> 1U;
        end_gaps |= ~cells;
    }
    mask.occupied_slices |= uint64_t{union_of(some) != 0} << (y + 1);
    mask.full_slices |= uint64_t{(union_of(gaps) | end_gaps) == 0} << (y + 1);
}

// Both x and z are -1 or 32.
void PaddedChunk::load_corner(int x, int z, uint64_t padded_slices) {
    constexpr int flag = flag_of(CellKind::cutout);
    BitGrid& grid = masks_[mask_of_[flag]].shifted[x < 0 ? 0 : 2];
    const int bit = std::clamp(x, 0, last);

    const int source_z = around_->chunk(0, 0, z >> chunk_shift) == nullptr ? std::clamp(z, 0, last) : z;
    const int source_x = around_->chunk(x >> chunk_shift, 0, source_z >> chunk_shift) == nullptr ? bit : x;
    for_each_bit(padded_slices, [&](int padded_y) {
        const BlockPos pos{source_x, padded_y - 1, source_z};
        const ChunkKey place = chunk_of(pos);
        const LocalPos cell = local_of(pos);
        const PaletteIndex index = around_->chunk(place.x, place.y, place.z)->slice(cell.y).at(cell.x, cell.z);
        grid.row(pos.y, z) |= RowBits{has_bit(flags(place.x, place.y, place.z)[index], flag)} << bit;
    });
}

// The corners of the padding only darken the chunk's own corner cells, so they are read only where those can be seen.
void PaddedChunk::load_corners() {
    const CellMask& filled = at_least(CellKind::model);
    const CellMask& opaque = at_least(CellKind::opaque);
    for (const int z : {0, last}) {
        std::array<uint64_t, 2> seen{};
        for_each_bit(filled.slices() & ~opaque.sealed_slices(), [&](int y) {
            RowBits enclosed = opaque.row(y, z);
            for (const Face face : all_faces) {
                enclosed &= opaque.row(y, z, Offset::towards(face));
            }
            const RowBits cells = filled.row(y, z) & ~enclosed;
            seen[0] |= uint64_t{cells & 1U} << y;
            seen[1] |= uint64_t{cells >> last} << y;
        });
        for (int end = 0; end < 2; ++end) {
            load_corner(end == 0 ? -1 : chunk_size, z == 0 ? -1 : chunk_size,
                        seen[end] | seen[end] << 1U | seen[end] << 2U);
        }
    }
}

void PaddedChunk::load(const Neighbourhood& around, const CellKinds& kinds) {
    around_ = &around;
    repeats_ready_ = {};
    take_census(kinds);
    for (CellMask& mask : masks_) {
        mask.occupied_slices = 0;
        mask.full_slices = 0;
    }

    const size_t visible_states = around.centre().palette().size() - state_count(CellKind::empty);
    const bool needs_states = visible_states != 1 || !only_state(CellKind::opaque);
    vectorised([&] {
        const uint64_t padded_slices = slices_to_load();
        for (int dy = -1; dy <= 1; ++dy) {
            const auto slices =
                static_cast<RowBits>(dy < 0 ? padded_slices << last : padded_slices >> (1 + dy * chunk_size));
            alignas(64) Sides sides;            // NOLINT(*-member-init): both are written before they are read
            alignas(64) ByFlag<SliceBits> rows; // NOLINT(*-member-init)
            if (slices == 0) {
                continue;
            }
            load_sides(dy, slices, sides);
            for_each_bit(slices, [&](int own_y) {
                const int y = own_y + dy * chunk_size;
                const Slice slice = around.chunk(0, dy, 0)->slice(own_y);
                if (dy == 0 && needs_states) {
                    read_slice(slice, flags(0, 0, 0), wanted_flags_, rows, indices_[y + 1]);
                } else {
                    read_slice_part(slice, {}, flags(0, dy, 0), wanted_flags_, rows);
                }
                for_each_bit(wanted_flags_, [&](int flag) { store_slice(flag, y, rows[flag], sides); });
            });
        }
        if (around.key().level == 0) {
            load_corners();
        }
    });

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

} // namespace farvox::client
