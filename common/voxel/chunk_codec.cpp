// Shapes, gaps, shifts and values are kept apart, because each compresses well only among its own kind.
#include "common/voxel/chunk_codec.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/voxel/slab_writer.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

constexpr uint8_t chunk_format = 1;

// A shape byte is a kind above a count.
constexpr unsigned count_bits = 5;
constexpr unsigned count_mask = (1U << count_bits) - 1;

// The first four are those of RowKind.
enum class ShapeKind : uint8_t {
    uniform,
    sparse,
    runs,
    dense,
    skip,   // rows of the slice's usual value: as many as the count, or all the rest if that is 0
    repeat, // the last listed row again
    shift,  // the same, with its marked cells moved
};

// The cells that a row marks: its exceptions, or the starts of all runs but the first.
RowBits marked_cells(RowShape row) {
    if (row.kind == RowKind::dense) {
        return 0;
    }
    return row.kind == RowKind::sparse ? row.bits : row.bits & ~RowBits{1};
}

class ChunkEncoder {
public:
    Bytes encode(const Chunk& chunk) {
        for (Bytes* section : {&shapes_, &gaps_, &shifts_, &values_}) {
            section->clear();
        }
        wide_ = chunk.palette().size() > slab::narrow_palette_size;

        shapes_.push_back(chunk_format);
        append(shapes_, static_cast<uint16_t>(chunk.palette().size()));
        for (const StateId state : chunk.palette()) {
            append(shapes_, state);
        }
        if (chunk.is_uniform()) {
            return compress({shapes_});
        }

        const size_t sizes_place = shapes_.size();
        std::array<uint16_t, 3> sizes{};
        shapes_.resize(sizes_place + sizeof(sizes));
        for (int y = 0; y < chunk_size; ++y) {
            shapes_.push_back(static_cast<uint8_t>(chunk.slice(y).kind()));
        }

        const size_t first_shape = shapes_.size();
        for (int y = 0; y < chunk_size; ++y) {
            draft_from_slice(chunk.slice(y), draft_);
            add_slice();
        }
        sizes = {static_cast<uint16_t>(shapes_.size() - first_shape), static_cast<uint16_t>(gaps_.size()),
                 static_cast<uint16_t>(shifts_.size())};
        std::memcpy(&shapes_[sizes_place], sizes.data(), sizeof(sizes));
        return compress({shapes_, gaps_, shifts_, values_});
    }

private:
    void add_shape(ShapeKind kind, int count = 0) {
        shapes_.push_back(static_cast<uint8_t>(static_cast<int>(kind) << count_bits | count));
    }

    void add_value(PaletteIndex value) {
        if (wide_) {
            append(values_, value);
        } else {
            values_.push_back(static_cast<uint8_t>(value));
        }
    }

    void add_new_row(RowShape row, std::span<const uint16_t> values) {
        add_shape(static_cast<ShapeKind>(row.kind), std::popcount(marked_cells(row)));
        int previous = 0;
        for_each_bit(marked_cells(row),
                     [&](int cell) { gaps_.push_back(static_cast<uint8_t>(cell - std::exchange(previous, cell))); });
        for (const PaletteIndex value : values) {
            add_value(value);
        }
    }

    // The two rows have the same kind and values.
    void add_like_row(RowShape row, RowShape last) {
        if (row.bits == last.bits) {
            add_shape(ShapeKind::repeat);
            return;
        }
        add_shape(ShapeKind::shift);
        RowBits before = marked_cells(last);
        for_each_bit(marked_cells(row), [&](int cell) {
            shifts_.push_back(static_cast<uint8_t>((cell - std::countr_zero(before)) & (chunk_size - 1)));
            before &= before - 1;
        });
    }

    void add_slice() {
        add_value(draft_.usual);
        int next_row = 0;
        RowShape last{};
        std::span<const uint16_t> last_values(draft_.values.data(), 0);
        for_each_bit(draft_.listed, [&](int n) {
            if (n > next_row) {
                add_shape(ShapeKind::skip, n - next_row);
            }
            const RowShape row = draft_.rows[n];
            const std::span values(last_values.data() + last_values.size(), row.value_count);
            if (row.kind == last.kind && std::ranges::equal(values, last_values)) {
                add_like_row(row, last);
            } else {
                add_new_row(row, values);
            }
            next_row = n + 1;
            last = row;
            last_values = values;
        });
        if (draft_.kind != SliceKind::uniform && next_row < chunk_size) {
            add_shape(ShapeKind::skip);
        }
    }

    Bytes shapes_; // after all that comes before them
    Bytes gaps_;
    Bytes shifts_;
    Bytes values_;
    bool wide_ = false;
    SliceDraft draft_{};
};

// Reads what follows the palette. A section that runs out gives zeros, which is found at the end.
class SliceDecoder {
public:
    SliceDecoder(ByteReader& in, size_t palette_size) : palette_size_(palette_size) {
        const std::array sizes{in.read<uint16_t>(), in.read<uint16_t>(), in.read<uint16_t>()};
        kinds_ = ByteReader(in.take(chunk_size));
        shapes_ = ByteReader(in.take(sizes[0]));
        gaps_ = ByteReader(in.take(sizes[1]));
        shifts_ = ByteReader(in.take(sizes[2]));
        values_ = ByteReader(in.take(in.rest().size()));
    }

    // Tells whether the next slice is well formed.
    bool read_slice(SliceDraft& draft) {
        const auto kind = static_cast<SliceKind>(kinds_.read<uint8_t>());
        draft.start(kind, read_value());

        int n = kind == SliceKind::uniform ? chunk_size : 0;
        for (RowShape last{}; n < chunk_size;) {
            const auto shape = shapes_.read<uint8_t>();
            const auto shape_kind = static_cast<ShapeKind>(shape >> count_bits);
            const auto count = static_cast<int>(shape & count_mask);
            if (shape_kind == ShapeKind::skip) {
                n = count == 0 ? chunk_size : n + count;
                continue;
            }
            const bool is_new = shape_kind < ShapeKind::skip;
            if (!(is_new ? read_new_row(shape_kind, count, last) : count == 0 && read_like_row(shape_kind, last))) {
                return false;
            }
            uint16_t* values = draft.add_row(n++, last);
            for (int place = 0; place < last.value_count; ++place) {
                values[place] = is_new ? read_value() : values[place - last.value_count];
            }
        }
        return kind <= SliceKind::along_z && n == chunk_size;
    }

    bool fits_palette() const { return highest_value_ < palette_size_; }

    bool is_used_up() const {
        return std::ranges::all_of(std::array{&kinds_, &shapes_, &gaps_, &shifts_, &values_},
                                   [](const ByteReader* in) { return !in->overran() && in->rest().empty(); });
    }

private:
    PaletteIndex read_value() {
        const PaletteIndex value =
            palette_size_ > slab::narrow_palette_size ? values_.read<uint16_t>() : values_.read<uint8_t>();
        highest_value_ = std::max(highest_value_, value);
        return value;
    }

    // Cells must be marked in ascending order.
    static bool mark(unsigned cell, RowShape& row) {
        if (cell >= chunk_size || row.bits >> cell != 0) {
            return false;
        }
        row.bits |= 1U << cell;
        return true;
    }

    bool read_new_row(ShapeKind kind, int count, RowShape& row) {
        if (kind == ShapeKind::uniform || kind == ShapeKind::dense) {
            row = kind == ShapeKind::dense ? dense_row : uniform_row;
            return count == 0;
        }
        row = {kind == ShapeKind::runs ? 1U : 0U, static_cast<RowKind>(kind), static_cast<uint8_t>(count + 1)};
        unsigned cell = 0;
        for (int n = 0; n < count; ++n) {
            cell += gaps_.read<uint8_t>();
            if (!mark(cell, row)) {
                return false;
            }
        }
        return true;
    }

    // `row` is the last listed one, which has no values if there is none.
    bool read_like_row(ShapeKind kind, RowShape& row) {
        bool valid = row.value_count != 0 && kind <= ShapeKind::shift;
        if (kind == ShapeKind::shift) {
            const RowBits marked = marked_cells(row);
            row.bits ^= marked;
            for_each_bit(marked, [&](int cell) { valid &= mark((cell + shifts_.read<uint8_t>()) % chunk_size, row); });
        }
        return valid;
    }

    size_t palette_size_;
    PaletteIndex highest_value_ = 0;
    ByteReader kinds_{ByteView()};
    ByteReader shapes_{ByteView()};
    ByteReader gaps_{ByteView()};
    ByteReader shifts_{ByteView()};
    ByteReader values_{ByteView()};
};

Result<> read_palette(ByteReader& in, size_t state_count, std::vector<StateId>& palette) {
    const size_t size = in.read<uint16_t>();
    if (size == 0 || size > chunk_volume) {
        return fail("its palette has {} states", size);
    }
    palette.resize(size);
    std::ranges::generate(palette, [&] { return in.read<StateId>(); });

    if (std::ranges::adjacent_find(palette, std::greater_equal()) != palette.end()) {
        return fail("its palette is not in ascending order");
    }
    if (palette.back() >= state_count) {
        return fail("it holds state {}, and only {} are known", palette.back(), state_count);
    }
    return {};
}

Result<Chunk> read_chunk(ByteView encoded, size_t state_count) {
    thread_local Bytes plain;
    thread_local std::vector<StateId> palette;
    FARVOX_TRY(decompress(encoded, max_encoded_chunk_bytes, plain));

    ByteReader in(plain);
    if (const auto found = in.read<uint8_t>(); found != chunk_format) {
        return fail("its format is {}, and this version reads {}", found, chunk_format);
    }
    FARVOX_TRY(read_palette(in, state_count, palette));
    const auto wrong_length = [] { return fail("its length does not match its contents"); };
    if (palette.size() == 1) {
        return in.overran() || !in.rest().empty() ? Result<Chunk>(wrong_length()) : Chunk(palette[0]);
    }

    SliceDecoder decoder(in, palette.size());
    SlabWriter writer(palette);
    SliceDraft draft; // NOLINT(*-member-init): filled before it is read
    for (int y = 0; y < chunk_size; ++y) {
        if (!decoder.read_slice(draft)) {
            return fail("slice {} is malformed", y);
        }
        writer.add(draft);
    }
    if (in.overran() || !decoder.is_used_up()) {
        return wrong_length();
    }
    if (!decoder.fits_palette()) {
        return fail("a cell points outside its palette");
    }
    return writer.finish();
}

} // namespace

Bytes encode_chunk(const Chunk& chunk) {
    thread_local ChunkEncoder encoder;
    return encoder.encode(chunk);
}

Result<Chunk> decode_chunk(ByteView encoded, size_t state_count) {
    Result<Chunk> chunk = read_chunk(encoded, state_count);
    if (!chunk) {
        return fail("a chunk cannot be read: {}", chunk.error().message);
    }
    return chunk;
}

} // namespace farvox
