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

// A palette and what refers to it, in one allocation as ours are. A palette of one state needs none.
class PalettedBytes {
public:
    // Its palette has all the states, and it has no body yet.
    explicit PalettedBytes(std::span<const StateId> states) : fill_(states[0]) {
        std::vector<StateId> palette;
        for (size_t n = 0; n < states.size(); ++n) {
            if ((n == 0 || states[n] != states[n - 1]) && std::ranges::find(palette, states[n]) == palette.end()) {
                palette.push_back(states[n]);
            }
        }
        size_ = static_cast<uint16_t>(palette.size());
        bytes_.assign(bytes_in(palette).begin(), bytes_in(palette).end());
    }

    size_t palette_size() const { return size_; }
    StateId fill() const { return fill_; }
    StateId state(size_t index) const { return slab::load<StateId>(bytes_.data(), index); }

    // Adds it if need be. Only with a body.
    uint16_t index_of(StateId wanted) {
        for (uint16_t index = 0; index < size_; ++index) {
            if (state(index) == wanted) {
                return index;
            }
        }
        insert(0, {reinterpret_cast<const uint8_t*>(&wanted), sizeof(wanted)});
        return size_++;
    }

    // Gives it a body of zeros, in no more room than that takes.
    void make_body(size_t size) {
        bytes_.resize(size_ == 1 ? 0 : size_ * sizeof(StateId) + size);
        bytes_.shrink_to_fit();
    }

    bool has_body() const { return !bytes_.empty(); }
    size_t body_size() const { return bytes_.size() - size_ * sizeof(StateId); }
    const uint8_t* body() const { return bytes_.data() + size_ * sizeof(StateId); }
    uint8_t* body() { return bytes_.data() + size_ * sizeof(StateId); }

    void insert(size_t place, ByteView more) { bytes_.insert(at(place), more.begin(), more.end()); }
    void erase(size_t place, size_t count) { bytes_.erase(at(place), at(place + count)); }

    ByteView palette_bytes() const {
        return {has_body() ? bytes_.data() : reinterpret_cast<const uint8_t*>(&fill_), size_ * sizeof(StateId)};
    }
    ByteView all_bytes() const { return has_body() ? ByteView(bytes_) : palette_bytes(); }

private:
    Bytes::iterator at(size_t place) { return bytes_.begin() + (body() + place - bytes_.data()); }

    Bytes bytes_;
    uint16_t size_ = 1;
    StateId fill_;
};

// 16 by 16 by 16 cells with as few bits each as their own palette allows. Minecraft's sections take at least four.
class PackedSection {
public:
    static constexpr unsigned size = 16;
    static constexpr unsigned volume = size * size * size;
    using States = std::array<StateId, volume>;

    explicit PackedSection(const States& states) : stored_(states) {
        stored_.make_body(volume * bits() / 8 + sizeof(uint64_t));
        for (unsigned cell = 0; stored_.has_body() && cell < volume; ++cell) {
            store(cell, stored_.index_of(states[cell]));
        }
    }

    StateId get(unsigned cell) const { return stored_.has_body() ? stored_.state(index_at(cell)) : stored_.fill(); }

    void set(unsigned cell, StateId state) {
        if (!std::has_single_bit(stored_.palette_size()) || holds(state)) {
            if (stored_.has_body()) {
                store(cell, stored_.index_of(state));
            }
            return;
        }
        States states; // NOLINT(*-member-init): filled next
        for (unsigned n = 0; n < volume; ++n) {
            states[n] = n == cell ? state : get(n);
        }
        *this = PackedSection(states);
    }

    uint64_t scan() const {
        if (!stored_.has_body()) {
            return uint64_t{stored_.fill()} * volume;
        }
        const unsigned width = bits();
        uint64_t sum = 0;
        for (unsigned cell = 0; cell < volume; cell += cells_per_load) {
            uint64_t word = slab::load<uint64_t>(stored_.body() + cell * width / 8) >> (cell * width % 8);
            for (unsigned n = 0; n < cells_per_load; ++n, word >>= width) {
                sum += stored_.state(word & ((1U << width) - 1));
            }
        }
        return sum;
    }

    ByteView bytes() const { return stored_.all_bytes(); }

private:
    static constexpr unsigned cells_per_load = 4; // of up to 12 bits, after up to 4 of another cell

    unsigned bits() const { return std::bit_width(stored_.palette_size() - 1); }

    bool holds(StateId state) const {
        for (size_t index = 0; index < stored_.palette_size(); ++index) {
            if (slab::load<StateId>(stored_.palette_bytes().data(), index) == state) {
                return true;
            }
        }
        return false;
    }

    uint32_t word_at(unsigned bit) const { return slab::load<uint32_t>(stored_.body() + bit / 8); }
    uint32_t index_at(unsigned cell) const {
        return word_at(cell * bits()) >> (cell * bits() % 8) & ((1U << bits()) - 1);
    }

    void store(unsigned cell, uint32_t index) {
        const unsigned bit = cell * bits();
        const uint32_t word = word_at(bit) ^ (index ^ index_at(cell)) << (bit % 8);
        std::memcpy(stored_.body() + bit / 8, &word, sizeof(word));
    }

    PalettedBytes stored_;
};

// A chunk as eight such sections.
class PackedPalette {
public:
    explicit PackedPalette(const Cells& cells) : sections_(sections_of(cells, std::make_index_sequence<8>())) {}

    StateId get(int cell) const { return sections_[section_of(cell)].get(place_of(cell)); }
    void set(int cell, StateId state) { sections_[section_of(cell)].set(place_of(cell), state); }

    uint64_t scan() const {
        uint64_t sum = 0;
        for (const PackedSection& section : sections_) {
            sum += section.scan();
        }
        return sum;
    }

    Bytes encode() const {
        Bytes all;
        for (const PackedSection& section : sections_) {
            all.insert(all.end(), section.bytes().begin(), section.bytes().end());
        }
        return compress({ByteView(all)});
    }

private:
    static constexpr int size = PackedSection::size;

    static unsigned section_of(int index) {
        const LocalPos cell = LocalPos::from_index(index);
        return static_cast<unsigned>(cell.y / size * 4 + cell.z / size * 2 + cell.x / size);
    }

    static unsigned place_of(int index) {
        const LocalPos cell = LocalPos::from_index(index);
        return static_cast<unsigned>((cell.y % size * size + cell.z % size) * size + cell.x % size);
    }

    template <size_t... Section>
    static std::array<PackedSection, 8> sections_of(const Cells& cells, std::index_sequence<Section...> /*all*/) {
        std::vector<PackedSection::States> states(sizeof...(Section));
        for (int cell = 0; cell < chunk_volume; ++cell) {
            states[section_of(cell)][place_of(cell)] = cells[cell];
        }
        return {PackedSection(states[Section])...};
    }

    std::array<PackedSection, 8> sections_;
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

// An ordered map from the start of each run to its block. It is a sorted array, which is smaller than a tree, of three
// bytes to a run: the start, and a place in the palette. Past 256 states that takes a second byte.
template <unsigned (*PlaceOf)(LocalPos)>
class IntervalMap {
public:
    explicit IntervalMap(const Cells& cells) : stored_(cells) {
        std::vector<StateId> ordered(cells.size());
        for (size_t cell = 0; cell < cells.size(); ++cell) {
            ordered[places[cell]] = cells[cell];
        }
        std::vector<Run> runs;
        for (size_t place = 0; place < ordered.size(); ++place) {
            if (place == 0 || ordered[place] != ordered[place - 1]) {
                runs.push_back({static_cast<uint16_t>(place), stored_.index_of(ordered[place])});
            }
        }
        stored_.make_body(runs.size() * run_bytes());
        for (size_t run = 0; stored_.has_body() && run < runs.size(); ++run) {
            put(run, runs[run]);
        }
    }

    StateId get(int cell) const {
        return stored_.has_body() ? stored_.state(index(run_at(places[cell]))) : stored_.fill();
    }

    void set(int cell, StateId state) {
        if (!stored_.has_body() || stored_.palette_size() == slab::narrow_palette_size) {
            const auto cells = std::make_unique<Cells>();
            for (int n = 0; n < chunk_volume; ++n) {
                (*cells)[n] = n == cell ? state : get(n);
            }
            *this = IntervalMap(*cells);
            return;
        }
        const size_t run = split_at(places[cell]);
        if (places[cell] + 1 < chunk_volume) {
            split_at(places[cell] + 1);
        }
        put(run, {places[cell], stored_.index_of(state)});
        join_with_previous(run + 1);
        join_with_previous(run);
    }

    uint64_t scan() const {
        uint32_t sum = stored_.has_body() ? 0 : stored_.fill() * uint32_t{chunk_volume};
        uint32_t end = chunk_volume;
        for (size_t run = run_count(); run-- > 0; end = start(run)) {
            sum += stored_.state(index(run)) * (end - start(run));
        }
        return sum;
    }

    Bytes encode() const {
        std::vector<uint16_t> lengths;
        Bytes indices;
        for (size_t run = 0; run < run_count(); ++run) {
            lengths.push_back(static_cast<uint16_t>(run == 0 ? 0 : start(run) - start(run - 1)));
            indices.insert(indices.end(), entry(run) + sizeof(uint16_t), entry(run + 1));
        }
        return compress({stored_.palette_bytes(), bytes_in(lengths), ByteView(indices)});
    }

private:
    // As many of its bytes are stored as the palette calls for.
    struct Run {
        uint16_t start;
        uint16_t index;
    };
    static_assert(std::endian::native == std::endian::little);

    static inline const std::vector<uint16_t> places = [] {
        std::vector<uint16_t> table(chunk_volume);
        for (int cell = 0; cell < chunk_volume; ++cell) {
            table[cell] = static_cast<uint16_t>(PlaceOf(LocalPos::from_index(cell)));
        }
        return table;
    }();

    bool is_wide() const { return stored_.palette_size() > slab::narrow_palette_size; }
    size_t run_bytes() const { return is_wide() ? 4 : 3; }
    size_t run_count() const {
        return !stored_.has_body() ? 0 : is_wide() ? stored_.body_size() / 4 : stored_.body_size() / 3;
    }

    const uint8_t* entry(size_t run) const { return stored_.body() + run * run_bytes(); }
    uint16_t start(size_t run) const { return slab::load<uint16_t>(entry(run)); }
    uint16_t index(size_t run) const { return is_wide() ? slab::load<uint16_t>(entry(run), 1) : entry(run)[2]; }
    void put(size_t run, Run value) { std::memcpy(stored_.body() + run * run_bytes(), &value, run_bytes()); }

    // A binary search with no branch to guess.
    size_t run_at(unsigned place) const {
        size_t run = 0;
        for (size_t count = run_count(); count > 1; count -= count / 2) {
            run += start(run + count / 2) <= place ? count / 2 : 0;
        }
        return run;
    }

    // Gives the run that then starts there.
    size_t split_at(unsigned place) {
        const size_t run = run_at(place);
        if (start(run) == place) {
            return run;
        }
        const Run second{static_cast<uint16_t>(place), index(run)};
        stored_.insert((run + 1) * run_bytes(), {reinterpret_cast<const uint8_t*>(&second), run_bytes()});
        return run + 1;
    }

    void join_with_previous(size_t run) {
        if (run > 0 && run < run_count() && index(run) == index(run - 1)) {
            stored_.erase(run * run_bytes(), run_bytes());
        }
    }

    PalettedBytes stored_;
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
