#include "client/mesh/cubes/padded_chunk.hpp"

#include "client/mesh/chunk_mesh.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int last = chunk_size - 1;

// A worker's chunks were last touched by another thread, or long ago. This way they arrive while the first is read.
void prefetch(const Neighbourhood& around) {
    constexpr size_t table_bytes = 128;
    prefetch_slab(&around.centre());
    for (const Face side : skirt_faces) {
        prefetch_slab(around.chunk(step_of(side, 0), 0, step_of(side, 2)));
    }
    for (int corner = 0; corner < 4; ++corner) {
        prefetch_slab(around.chunk(corner % 2 * 2 - 1, 0, corner / 2 * 2 - 1), table_bytes);
    }
    prefetch_slab(around.chunk(0, -1, 0), table_bytes);
    prefetch_slab(around.chunk(0, 1, 0), table_bytes);
}

// Only that of opaque cells needs to know its full slices.
void survey(CellMask& mask, PaddedSlices slices, bool is_opaque) {
    const SliceSurvey own = survey_slices(&mask.rows.row(-1, 0), BitGrid::slice_stride, slices);
    mask.occupied_slices = own.occupied;
    mask.full_slices = is_opaque ? own.full : 0;
    for (const int y : SetBits(static_cast<RowBits>(mask.full_slices >> 1U))) {
        const RowBits sides = mask.west[y + 1] & mask.east[y + 1] & mask.row(y, -1) & mask.row(y, chunk_size);
        mask.full_slices ^= PaddedSlices{sides != whole_row} << (y + 1);
    }
}

} // namespace

void PaddedChunk::take_census() {
    state_counts_ = {};
    unsigned present = 0; // a bit for each kind
    for (const StateId state : around_->centre().palette()) {
        const auto kind = static_cast<size_t>(tables_->kinds(0)[state]);
        ++state_counts_[kind];
        last_states_[kind] = state;
        present |= 1U << kind;
    }

    wanted_flags_ = present >> 1U | 1U << flag_of(CellKind::cutout) | 1U << flag_of(CellKind::opaque);
    for (int flag = 0; flag < mask_count; ++flag) {
        mask_of_[flag] = flag + std::countr_zero(wanted_flags_ >> flag);
    }
}

// Those that are not known to be empty, and those next to them.
PaddedSlices PaddedChunk::slices_to_load() const {
    RowBits used = 0;
    for (int y = 0; y < chunk_size; ++y) {
        const Slice slice = around_->centre().slice(y);
        used |= RowBits{slice.kind() != SliceKind::uniform || own_flags_[slice.usual()] != 0} << y;
    }
    return with_neighbours(used);
}

// For the chunk `dy` above this one: its slices if `side` is up, and otherwise the cells on that side of them.
MaskTargets PaddedChunk::targets(int dy, Face side) {
    const bool is_along_z = axis_of(side) == 0;
    const int z = side == Face::north ? -1 : side == Face::south ? chunk_size : 0;
    MaskTargets masks{wanted_flags_, is_along_z ? 1 : BitGrid::slice_stride};

    // Of the chunks above and below only one slice is wanted, so it needs no stride.
    const int y = dy < 0 ? -1 : dy * chunk_size;
    masks.slice_stride *= dy == 0 ? 1 : 0;
    for (int flag = 0; flag < mask_count; ++flag) {
        CellMask& mask = masks_[flag];
        masks.first_rows[flag] =
            is_along_z ? &(side == Face::west ? mask.west : mask.east)[y + 1] : &mask.rows.row(y, z);
    }
    return masks;
}

void PaddedChunk::load_side(int dy, RowBits slices, Face side) {
    const Chunk* beyond = around_->chunk(step_of(side, 0), dy, step_of(side, 2));
    const Chunk& chunk = beyond != nullptr ? *beyond : *around_->chunk(0, dy, 0);
    other_flags_.assign(chunk.palette(), tables_->kind_flags());
    Side& kept = sides_[static_cast<size_t>(dy == 0 ? side : Face::up)];
    const bool has_indices = read_side(chunk, beyond != nullptr ? opposite(side) : side, slices, other_flags_,
                                       targets(dy, side), kept.indices);
    kept.palette = has_indices && dy == 0 ? chunk.palette().data() : nullptr;
}

void PaddedChunk::load_layer(int dy, RowBits slices) {
    const Chunk& chunk = *around_->chunk(0, dy, 0);
    const size_t visible_states = chunk.palette().size() - state_count(CellKind::empty);
    if (dy != 0) {
        other_flags_.assign(chunk.palette(), tables_->kind_flags());
        read_masks(chunk, slices, {}, other_flags_, targets(dy, Face::up));
    } else if (wide_ || (visible_states == 1 && only_state(CellKind::opaque))) {
        read_masks(chunk, slices, {}, own_flags_, targets(dy, Face::up));
    } else {
        read_cells(chunk, slices, own_flags_, targets(dy, Face::up), &indices_[chunk_area]);
    }
}

// Those of a row that are not empty, and not opaque amid opaque ones.
RowBits PaddedChunk::exposed_cells(int y, int z) const {
    const CellMask& opaque = at_least(CellKind::opaque);
    const RowBits row = opaque.row(y, z);
    const RowBits enclosed = row & opaque.row(y - 1, z) & opaque.row(y + 1, z) & opaque.row(y, z - 1) &
                             opaque.row(y, z + 1) & (row << 1U | (opaque.west[y + 1] >> z & 1U)) &
                             (row >> 1U | opaque.east[y + 1] >> z << last);
    return at_least(CellKind::model).row(y, z) & ~enclosed;
}

// The four edges of the padding above or below the chunk. They only darken the cells that they touch.
void PaddedChunk::load_rim(int dy) {
    const int y = dy < 0 ? 0 : last;
    if (!has_bit(at_least(CellKind::model).slices() & ~at_least(CellKind::opaque).sealed_slices(), y)) {
        return;
    }
    RowBits exposed = 0;
    for (int z = 0; z < chunk_size; ++z) {
        exposed |= exposed_cells(y, z);
    }
    const std::array by_side{exposed & 1U, exposed >> last, exposed_cells(y, 0), exposed_cells(y, last)};
    for (size_t side = 0; side < skirt_faces.size(); ++side) {
        if (by_side[side] != 0) {
            load_side(dy, 1U << (last - y), skirt_faces[side]);
        }
    }
}

// Both x and z are -1 or 32.
void PaddedChunk::load_edge(int x, int z, PaddedSlices slices) {
    const int bit = (x < 0 ? 0 : 1) + (z < 0 ? 0 : 2);
    const int source_z = around_->chunk(0, 0, z >> chunk_shift) == nullptr ? std::clamp(z, 0, last) : z;
    const bool is_loaded = around_->chunk(x >> chunk_shift, 0, source_z >> chunk_shift) != nullptr;
    const int source_x = is_loaded ? x : std::clamp(x, 0, last);
    for (const int padded_y : SetBits(slices)) {
        const BlockPos pos{source_x, padded_y - 1, source_z};
        const ChunkKey place = chunk_of(pos);
        const LocalPos cell = local_of(pos);
        const Chunk& chunk = *around_->chunk(place.x, place.y, place.z);
        const StateId state = chunk.palette()[scattered_index(chunk, cell.x, cell.y, cell.z)];
        solid_edges_[padded_y] |= unsigned{tables_->kinds(0)[state] >= CellKind::cutout} << bit;
    }
}

// They only darken the chunk's own corner cells, so they are read only where those can be seen.
void PaddedChunk::load_edges() {
    const CellMask& filled = at_least(CellKind::model);
    const CellMask& opaque = at_least(CellKind::opaque);
    solid_edges_ = {};
    for (const int z : {0, last}) {
        RowBits west_seen = 0;
        RowBits east_seen = 0;
        for (const int y : SetBits(filled.slices() & ~opaque.sealed_slices())) {
            const RowBits seen = exposed_cells(y, z);
            west_seen |= (seen & 1U) << y;
            east_seen |= seen >> last << y;
        }
        load_edge(-1, z == 0 ? -1 : chunk_size, with_neighbours(west_seen));
        load_edge(chunk_size, z == 0 ? -1 : chunk_size, with_neighbours(east_seen));
    }
}

void PaddedChunk::load(const Neighbourhood& around, const MeshTables& tables) {
    around_ = &around;
    tables_ = &tables;
    prefetch(around);
    wide_ = around.centre().palette().size() > slab::narrow_palette_size;
    if (wide_) {
        around.centre().unpack(wide_cells_.own);
    } else {
        std::ranges::copy(around.centre().palette(), palette_.begin());
    }
    take_census();
    own_flags_.assign(around.centre().palette(), tables.kind_flags());

    const PaddedSlices slices = slices_to_load();
    for (int dy = -1; dy <= 1; ++dy) {
        if (const auto own = static_cast<RowBits>(dy < 0 ? slices << last : slices >> (1 + dy * chunk_size));
            own != 0) {
            load_layer(dy, own);
        }
    }
    for (const Face side : skirt_faces) {
        load_side(0, static_cast<RowBits>(slices >> 1U), side);
    }
    for (const int flag : SetBits(wanted_flags_)) {
        survey(masks_[flag], slices, flag == flag_of(CellKind::opaque));
    }
    load_rim(-1);
    load_rim(1);
    load_edges();
}

StateId PaddedChunk::state_beyond(size_t index, Face face) const {
    if (const Side& side = sides_[static_cast<size_t>(face)]; side.palette != nullptr) {
        const size_t along = axis_of(face) == 0 ? index / chunk_size : index;
        return side.palette[side.indices[index / chunk_area * chunk_size + along % chunk_size]];
    }
    const BlockPos pos = ChunkKey{}.block(LocalPos::from_index(static_cast<int>(index))).beside(face);
    const Chunk* chunk = around_->chunk(step_of(face, 0), step_of(face, 1), step_of(face, 2));
    const LocalPos cell = local_of(pos);
    return chunk != nullptr ? chunk->palette()[scattered_index(*chunk, cell.x, cell.y, cell.z)] : state_at(index);
}

} // namespace farvox::client
