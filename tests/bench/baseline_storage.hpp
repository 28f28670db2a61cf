// The known ways of storing a chunk that ours is compared with. All have the interface of OurRows.
#pragma once

#include "common/base/compression.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/rows.hpp"

#include <algorithm>

namespace farvox {

template <typename T>
ByteView bytes_in(const std::vector<T>& items) {
    return {reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(T)};
}

class OurRows {
public:
    explicit OurRows(const Cells& cells) : chunk_(Chunk::from_cells(cells)) {}

    StateId get(int cell) const { return chunk_.at(LocalPos::from_index(cell)); }

    // A chunk is immutable, so that workers can read it without a lock. A write makes a new one.
    void set(int cell, StateId state) {
        chunk_ = chunk_.with(std::array{CellEdit{static_cast<uint16_t>(cell), state}});
    }

    // The sum of all cells.
    uint64_t scan() const {
        const std::span<const StateId> palette = chunk_.palette();
        uint64_t sum = 0;
        for (int y = 0; y < chunk_size; ++y) {
            const Slice slice = chunk_.slice(y);
            sum += uint64_t{palette[slice.usual()]} * chunk_size * std::popcount(~slice.listed());
            slice.for_each_listed([&](int, const Row& row) {
                row.for_each_run(
                    [&](RowBits run, PaletteIndex value) { sum += uint64_t{palette[value]} * std::popcount(run); });
            });
        }
        return sum;
    }

    // The baselines use the same compressor and level.
    Bytes encode() const { return encode_chunk(chunk_); }

private:
    Chunk chunk_;
};

class FlatArray {
public:
    explicit FlatArray(const Cells& cells) : cells_(cells.begin(), cells.end()) {}

    StateId get(int cell) const { return cells_[cell]; }
    void set(int cell, StateId state) { cells_[cell] = state; }
    Bytes encode() const { return compress({bytes_in(cells_)}); }

    uint64_t scan() const {
        uint32_t sum = 0;
        for (const StateId state : cells_) {
            sum += state;
        }
        return sum;
    }

private:
    std::vector<StateId> cells_;
};

// As few bits for a cell as the palette allows, and none if it has one state.
class PackedPalette {
public:
    explicit PackedPalette(const Cells& cells) {
        std::vector<uint16_t> indices(cells.size());
        std::ranges::transform(cells, indices.begin(), [&](StateId state) { return index_of(state); });
        pack(indices);
    }

    StateId get(int cell) const { return palette_[index_at(cell)]; }

    void set(int cell, StateId state) {
        const uint16_t index = index_of(state);
        if (index >> bits_ != 0) {
            std::vector<uint16_t> indices(chunk_volume);
            for (int n = 0; n < chunk_volume; ++n) {
                indices[n] = index_at(n);
            }
            pack(indices);
        }
        store(cell, index);
    }

    uint64_t scan() const {
        if (bits_ == 0) {
            return uint64_t{palette_[0]} * chunk_volume;
        }
        uint64_t sum = 0;
        for (unsigned cell = 0; cell < chunk_volume; cell += cells_per_load) {
            uint64_t word = slab::load<uint64_t>(&packed_[cell * bits_ / 8]) >> (cell * bits_ % 8);
            for (unsigned n = 0; n < cells_per_load; ++n, word >>= bits_) {
                sum += palette_[word & ((1U << bits_) - 1)];
            }
        }
        return sum;
    }

    Bytes encode() const { return compress({bytes_in(palette_), bytes_in(packed_)}); }

private:
    static constexpr unsigned cells_per_load = 4; // of up to 15 bits, after up to 4 of another cell

    uint16_t index_of(StateId state) {
        const auto index = static_cast<size_t>(std::ranges::find(palette_, state) - palette_.begin());
        if (index == palette_.size()) {
            palette_.push_back(state);
        }
        return static_cast<uint16_t>(index);
    }

    uint16_t index_at(unsigned cell) const {
        const unsigned bit = cell * bits_;
        return static_cast<uint16_t>((slab::load<uint32_t>(&packed_[bit / 8], 0) >> (bit % 8)) & ((1U << bits_) - 1));
    }

    void store(unsigned cell, uint32_t index) {
        const unsigned bit = cell * bits_;
        const uint32_t word = slab::load<uint32_t>(&packed_[bit / 8], 0) ^ (index ^ index_at(cell)) << (bit % 8);
        std::memcpy(&packed_[bit / 8], &word, sizeof(word));
    }

    void pack(const std::vector<uint16_t>& indices) {
        bits_ = std::bit_width(palette_.size() - 1);
        packed_ = Bytes(chunk_volume * bits_ / 8 + sizeof(uint64_t));
        for (unsigned cell = 0; cell < chunk_volume; ++cell) {
            store(cell, indices[cell]);
        }
    }

    std::vector<StateId> palette_;
    Bytes packed_;
    unsigned bits_ = 0;
};

// Each gives a cell's place along a curve through the chunk.

constexpr unsigned linear_place(LocalPos cell) {
    return cell.index();
}

constexpr unsigned interleave(const std::array<unsigned, 3>& parts) {
    unsigned place = 0;
    for (int bit = chunk_shift - 1; bit >= 0; --bit) {
        for (const unsigned part : parts) {
            place = 2 * place + ((part >> bit) & 1U);
        }
    }
    return place;
}

constexpr std::array<unsigned, 3> parts_of(LocalPos cell) {
    return {static_cast<unsigned>(cell.y), static_cast<unsigned>(cell.z), static_cast<unsigned>(cell.x)};
}

constexpr unsigned morton_place(LocalPos cell) {
    return interleave(parts_of(cell));
}

// Turns and mirrors the cell into the frame of each smaller octant in turn; the result is the Gray code of its place.
constexpr unsigned hilbert_place(LocalPos cell) {
    std::array<unsigned, 3> parts = parts_of(cell);
    for (unsigned bit = chunk_size / 2; bit > 1; bit /= 2) {
        for (unsigned& part : parts) {
            const unsigned swapped = (part & bit) != 0 ? 0 : (parts[0] ^ part) & (bit - 1);
            parts[0] ^= (part & bit) != 0 ? bit - 1 : swapped;
            part ^= swapped;
        }
    }
    unsigned place = interleave(parts);
    for (unsigned shift = 1; shift < 3 * chunk_shift; shift *= 2) {
        place ^= place >> shift;
    }
    return place;
}

// An ordered map from the start of each run to its block. It is two sorted arrays, which are smaller than a tree.
template <unsigned (*PlaceOf)(LocalPos)>
class IntervalMap {
public:
    explicit IntervalMap(const Cells& cells) {
        std::vector<StateId> ordered(cells.size());
        for (size_t cell = 0; cell < cells.size(); ++cell) {
            ordered[places[cell]] = cells[cell];
        }
        for (size_t place = 0; place < ordered.size(); ++place) {
            if (place == 0 || ordered[place] != ordered[place - 1]) {
                starts_.push_back(static_cast<uint16_t>(place));
                states_.push_back(ordered[place]);
            }
        }
        starts_.shrink_to_fit();
        states_.shrink_to_fit();
    }

    StateId get(int cell) const { return states_[run_at(places[cell])]; }

    void set(int cell, StateId state) {
        const size_t run = split_at(places[cell]);
        if (places[cell] + 1 < chunk_volume) {
            split_at(places[cell] + 1);
        }
        states_[run] = state;
        join_with_previous(run + 1);
        join_with_previous(run);
    }

    uint64_t scan() const {
        uint32_t sum = states_.back() * (chunk_volume - starts_.back());
        for (size_t run = 0; run + 1 < starts_.size(); ++run) {
            sum += states_[run] * (starts_[run + 1] - starts_[run]);
        }
        return sum;
    }

    Bytes encode() const {
        std::vector<uint16_t> lengths = starts_;
        for (size_t run = 1; run < starts_.size(); ++run) {
            lengths[run] -= starts_[run - 1];
        }
        return compress({bytes_in(lengths), bytes_in(states_)});
    }

private:
    static inline const std::vector<uint16_t> places = [] {
        std::vector<uint16_t> table(chunk_volume);
        for (int cell = 0; cell < chunk_volume; ++cell) {
            table[cell] = static_cast<uint16_t>(PlaceOf(LocalPos::from_index(cell)));
        }
        return table;
    }();

    // A binary search with no branch to guess.
    size_t run_at(unsigned place) const {
        size_t run = 0;
        for (size_t count = starts_.size(); count > 1; count -= count / 2) {
            run += starts_[run + count / 2] <= place ? count / 2 : 0;
        }
        return run;
    }

    // Gives the run that then starts there.
    size_t split_at(unsigned place) {
        const size_t run = run_at(place);
        if (starts_[run] == place) {
            return run;
        }
        starts_.insert(starts_.begin() + static_cast<ptrdiff_t>(run) + 1, static_cast<uint16_t>(place));
        states_.insert(states_.begin() + static_cast<ptrdiff_t>(run) + 1, StateId{states_[run]});
        return run + 1;
    }

    void join_with_previous(size_t run) {
        if (run > 0 && run < states_.size() && states_[run] == states_[run - 1]) {
            starts_.erase(starts_.begin() + static_cast<ptrdiff_t>(run));
            states_.erase(states_.begin() + static_cast<ptrdiff_t>(run));
        }
    }

    std::vector<uint16_t> starts_;
    std::vector<StateId> states_;
};

// Calls `visit(name, std::type_identity<Storage>)` for each baseline.
template <typename Visit>
void for_each_storage_baseline(Visit visit) {
    visit("flat", std::type_identity<FlatArray>());
    visit("palette", std::type_identity<PackedPalette>());
    visit("linear", std::type_identity<IntervalMap<linear_place>>());
    visit("morton", std::type_identity<IntervalMap<morton_place>>());
    visit("hilbert", std::type_identity<IntervalMap<hilbert_place>>());
}

} // namespace farvox
