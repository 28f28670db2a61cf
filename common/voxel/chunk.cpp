#include "common/voxel/chunk.hpp"

#include "common/base/assert.hpp"
#include "common/voxel/slab_writer.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

using SliceDrafts = std::array<SliceDraft, chunk_size>;

// Both tables below go by a state's low bits, which is right nearly always and quick to check.
constexpr size_t guess_slots = 256;

// Gathers states, most of which it has just seen.
class StateSet {
public:
    StateSet() { recent_.fill(-1); }

    void add(StateId state) {
        if (recent_[state % guess_slots] != state) [[unlikely]] {
            recent_[state % guess_slots] = state;
            states_.push_back(state);
        }
    }

    std::span<const StateId> sorted() {
        std::ranges::sort(states_);
        states_.erase(std::unique(states_.begin(), states_.end()), states_.end());
        return states_;
    }

private:
    std::array<int32_t, guess_slots> recent_{};
    std::vector<StateId> states_;
};

// Turns the states of drafts into places in a palette that has them all.
class PaletteIndexer {
public:
    explicit PaletteIndexer(std::span<const StateId> palette) : palette_(palette) {}

    const SliceDraft& index(SliceDraft& draft) {
        draft.for_each_value([&](uint16_t& value) {
            PaletteIndex& guess = guesses_[value % guess_slots];
            if (palette_[guess] != value) [[unlikely]] {
                guess = static_cast<PaletteIndex>(std::ranges::lower_bound(palette_, value) - palette_.begin());
            }
            value = guess;
        });
        return draft;
    }

private:
    std::span<const StateId> palette_;
    std::array<PaletteIndex, guess_slots> guesses_{};
};

template <typename AnyCells>
auto cells_of_slice(AnyCells& cells, int y) {
    return std::span(cells).subspan(static_cast<size_t>(y) * chunk_area).template first<chunk_area>();
}

void unpack_slice(const Slice& slice, std::span<const StateId> palette, std::span<StateId, chunk_area> cells) {
    std::ranges::fill(cells, palette[slice.usual()]);
    slice.for_each_listed([&](int n, const Row& row) {
        // One wide store for each run, each over the tail of the last.
        std::array<StateId, 2 * chunk_size> line; // NOLINT(*-member-init): written before it is read
        if (row.kind() == RowKind::span) {
            std::fill_n(line.begin(), chunk_size, palette[slice.usual()]);
            std::fill_n(&line[std::countr_zero(row.bits())], chunk_size, palette[row.value(0)]);
            std::fill_n(&line[std::bit_width(row.bits())], chunk_size, palette[slice.usual()]);
        } else {
            std::fill_n(line.begin(), chunk_size, palette[row.value(0)]);
            const bool sparse = row.kind() == RowKind::sparse;
            int next = 1;
            for_each_bit(sparse ? row.bits() : row.bits() & ~1U, [&](int cell) {
                const StateId state = palette[row.value(next++)];
                if (sparse) {
                    line[cell] = state;
                } else {
                    std::fill_n(&line[cell], chunk_size, state);
                }
            });
        }

        if (slice.kind() == SliceKind::along_x) {
            std::copy_n(line.begin(), chunk_size, &cells[static_cast<size_t>(n) * chunk_size]);
            return;
        }
        for (size_t z = 0; z < chunk_size; ++z) {
            cells[z * chunk_size + n] = line[z];
        }
    });
}

// The drafts' values are states.
Chunk chunk_from_drafts(SliceDrafts& drafts) {
    StateSet states;
    for (SliceDraft& draft : drafts) {
        draft.for_each_value([&](StateId state) { states.add(state); });
    }

    const std::span<const StateId> palette = states.sorted();
    PaletteIndexer indexer(palette);
    SlabWriter writer(palette);
    for (SliceDraft& draft : drafts) {
        writer.add(indexer.index(draft));
    }
    return writer.finish();
}

// Whether the edited slices show that no state has come or gone.
bool keeps_palette(std::span<const StateId> palette, StateSet& overwritten, SliceDrafts& drafts, RowBits edited) {
    StateSet present;
    for_each_bit(edited, [&](int y) { drafts[y].for_each_value([&](StateId state) { present.add(state); }); });
    const std::span<const StateId> states = present.sorted();
    return std::ranges::includes(palette, states) && std::ranges::includes(states, overwritten.sorted());
}

} // namespace

Chunk Chunk::from_cells(const Cells& cells) {
    SliceDrafts drafts; // NOLINT(*-member-init): filled next
    for (int y = 0; y < chunk_size; ++y) {
        draft_from_cells(cells_of_slice(cells, y), drafts[y]);
    }
    return chunk_from_drafts(drafts);
}

StateId Chunk::at(LocalPos pos) const {
    return is_uniform() ? fill_ : slab_[slice(pos.y).at(pos.x, pos.z)];
}

void Chunk::unpack(Cells& cells) const {
    for (int y = 0; y < chunk_size; ++y) {
        unpack_slice(slice(y), palette(), cells_of_slice(cells, y));
    }
}

Chunk Chunk::with(std::span<const CellEdit> edits) const {
    const std::span<const StateId> states = palette();
    Cells cells; // NOLINT(*-member-init): only the slices that are unpacked are read
    RowBits edited = 0;
    StateSet overwritten;
    for (const CellEdit& edit : edits) {
        FARVOX_ASSERT(edit.cell < chunk_volume);
        if (const int y = edit.cell / chunk_area; !has_bit(edited, y)) {
            unpack_slice(slice(y), states, cells_of_slice(cells, y));
            edited |= 1U << y;
        }
        overwritten.add(std::exchange(cells[edit.cell], edit.state));
    }

    SliceDrafts drafts; // NOLINT(*-member-init): each is filled before it is read
    for_each_bit(edited, [&](int y) { draft_from_cells(cells_of_slice(cells, y), drafts[y]); });
    if (!keeps_palette(states, overwritten, drafts, edited)) {
        for_each_bit(~edited, [&](int y) {
            draft_from_slice(slice(y), drafts[y]);
            drafts[y].for_each_value([&](uint16_t& value) { value = states[value]; });
        });
        return chunk_from_drafts(drafts);
    }

    // The usual case, in which the other slices are copied as they are.
    PaletteIndexer indexer(states);
    SlabWriter writer(states);
    for (int y = 0; y < chunk_size; ++y) {
        if (has_bit(edited, y)) {
            writer.add(indexer.index(drafts[y]));
        } else {
            writer.add(slice(y));
        }
    }
    return writer.finish();
}

} // namespace farvox
