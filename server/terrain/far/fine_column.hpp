// A column laid out flat for the Coarsener, from the depth at which it is solid up to its top.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"
#include "common/voxel/far_detail.hpp"

#include <vector>

namespace farvox::server {

// What a state is from afar.
enum class FarKind : uint8_t { unknown, nothing, liquid, glass, thin, solid };

// Fences, bars, chains and carpets are thin. Plants, torches and the wedges of slopes are nothing.
FarKind far_kind_of(const BlockState& state);

class FarKinds {
public:
    struct Entry {
        FarKind kind = FarKind::unknown;
        bool is_lamp = false;
        bool is_opaque_cube = false;
        bool is_whole = false; // its box is its cell
        StateId liquid = air;  // that it is, or stands in
        FarBox box{};          // around the block
    };

    explicit FarKinds(const BlockRegistry& blocks) : blocks_(blocks), entries_(blocks.size()) {}

    // Only what has been learnt may be looked up.
    void learn(std::span<const StateId> states);
    const Entry& operator[](StateId state) const { return entries_[state]; }

private:
    const BlockRegistry& blocks_;
    std::vector<Entry> entries_;
};

struct FineCell {
    StateId state = air;
    FarKind kind = FarKind::nothing;
    FarBox box{};
    FarMix mix{};
};

class FineColumn {
public:
    explicit FineColumn(const BlockRegistry& blocks) : kinds_(blocks) {}

    // `column` must outlive the use of what is loaded.
    void load(const Column& column);

    const Column& column() const { return *column_; }
    const FarKinds& kinds() const { return kinds_; }

    // An even height. If the column is sealed, all below it counts as solid; otherwise as air.
    int base() const { return base_; }
    bool is_sealed() const { return is_sealed_; }

    // The first cell above all that a line holds, and the first from the base up that is no whole cube.
    int top(int line) const { return tops_[line]; }
    int ground(int line) const { return grounds_[line]; }

    // The height of that ground in eighths.
    int ground_height(int line) const { return grounds_[line] * eighths + rises_[line]; }

    // At or above the base.
    StateId state_at(int line, int y) const {
        const auto chunk = static_cast<size_t>((y >> chunk_shift) - (base_ >> chunk_shift));
        return chunk < chunks_.size() ? (*chunks_[chunk])[(y & (chunk_size - 1)) * chunk_area + line] : air;
    }

    // The cells at that height by line, followed by those above them in the same chunk.
    const StateId* slice_at(int y) const {
        const auto chunk = static_cast<size_t>((y >> chunk_shift) - (base_ >> chunk_shift));
        return &(chunk < chunks_.size() ? *chunks_[chunk] : all_air)[LocalPos{0, y & (chunk_size - 1), 0}.index()];
    }

    FineCell at(int line, int y) const;

    // Whether a note or a rise says more of the cell than its state does.
    bool is_noted(int line, int y) const {
        return y >= lowest_noted_[line] && (y == risen_cells_[line] || note_at(line, y) != nullptr);
    }

    // Whether the line has no notes.
    bool is_plain(int line) const { return first_notes_[line] == first_notes_[line + 1]; }

private:
    static constexpr Cells all_air{};

    void find_base();
    bool is_solid_slice(int y);
    void unpack();
    void index_notes();
    void find_tops();
    void find_solids();
    int roof_of_cave(int line, int floor) const;
    void find_ground(int line);
    const FarNote* note_at(int line, int y) const;

    FarKinds kinds_;
    const Column* column_ = nullptr;
    int base_ = 0;
    bool is_sealed_ = false;
    std::vector<const Cells*> chunks_; // from the base's up
    std::vector<std::unique_ptr<Cells>> buffers_;

    std::span<const FarNote> notes_;
    std::array<uint16_t, chunk_area + 1> first_notes_{};
    std::array<int16_t, chunk_area> risen_cells_{}; // where FarDetail::rise applies
    std::array<int16_t, chunk_area> lowest_noted_{};
    std::array<int16_t, chunk_area> tops_{};
    std::array<int16_t, chunk_area> grounds_{};
    std::array<int8_t, chunk_area> rises_{};
};

} // namespace farvox::server
