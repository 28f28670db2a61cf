#include "tests/bench/baseline_meshers.hpp"

#include "tests/bench/vectorised.hpp"

#include <algorithm>

namespace farvox {

using namespace client;

namespace {

using Run = RunChunk::Run;

// One store, where filling in the fields would take six.
BaselineFace make_face(uint64_t x, uint64_t y, uint64_t z, Face face, uint64_t length, uint64_t block) {
    static_assert(std::endian::native == std::endian::little);
    return std::bit_cast<BaselineFace>(x | y << 8U | z << 16U | static_cast<uint64_t>(face) << 24U | length << 32U |
                                       block << 48U);
}

constexpr bool is_inner(int padded) {
    return padded >= 1 && padded <= chunk_size;
}

// The rules for a chunk of only air and opaque blocks, which cost the run mesher less than BlockOrder's.
struct PlainOrder {
    static constexpr uint8_t first_opaque = 1;

    static bool shows(uint8_t block, uint8_t /*air*/) { return block != 0; }
};

// The faces of one row that look into the clear run from `begin` to `end` of a row beside it. `run` and `start` keep
// their place in the row from one clear run to the next.
struct RowCursor {
    const Run* run = nullptr;
    int start = 0;

    BaselineFace* add_faces(auto shows, int begin, int end, int y, int z, Face face, BaselineFace* out) {
        for (; run->end <= begin; ++run) {
            start = run->end;
        }
        for (;; ++run) {
            if (shows(run->block)) {
                const int first = std::max(start, begin);
                *out++ = make_face(first - 1, y - 1, z - 1, face, std::min<int>(run->end, end) - first, run->block);
            }
            if (run->end >= end) {
                return out;
            }
            start = run->end;
        }
    }
};

// The faces between the leaves of one run.
BaselineFace* add_inner_faces(int begin, int end, int y, int z, Face face, uint8_t block, BaselineFace* out) {
    if (begin < end) {
        *out++ = make_face(begin - 1, y - 1, z - 1, face, end - begin, block);
    }
    return out;
}

// A clear run is one that is not opaque.
template <typename Order>
BaselineFace* mesh_clear_runs(const RunChunk& chunk, Order order, int y, int z, BaselineFace* out) {
    const auto runs_of = [&](int row_y, int row_z) {
        return is_inner(row_y) && is_inner(row_z) ? &chunk.runs[chunk.first_runs[row_y * padded_size + row_z]]
                                                  : nullptr;
    };

    const Run* run = &chunk.runs[chunk.first_runs[y * padded_size + z]];
    if (run->block >= order.first_opaque && run->end == padded_size) {
        return out;
    }

    const bool inner = is_inner(y) && is_inner(z);
    RowCursor below{runs_of(y - 1, z)};
    RowCursor above{runs_of(y + 1, z)};
    RowCursor behind{runs_of(y, z - 1)};
    RowCursor ahead{runs_of(y, z + 1)};
    for (int start = 0; start < padded_size; start = (run++)->end) {
        if (run->block >= order.first_opaque) {
            continue;
        }
        const auto shows = [&, clear = run->block](uint8_t block) { return order.shows(block, clear); };

        // Of plain runs, those next to air are opaque.
        constexpr bool plain = std::is_same_v<Order, PlainOrder>;
        if (inner && is_inner(start - 1) && (plain || shows(run[-1].block))) {
            *out++ = make_face(start - 2, y - 1, z - 1, Face::east, 1, run[-1].block);
        }
        if (inner && is_inner(run->end) && (plain || shows(run[1].block))) {
            *out++ = make_face(run->end - 1, y - 1, z - 1, Face::west, 1, run[1].block);
        }

        const int begin = std::max(start, 1);
        const int end = std::min<int>(run->end, chunk_size + 1);
        if (!plain && inner && shows(run->block)) {
            out = add_inner_faces(std::max(start + 1, 1), end, y, z, Face::west, run->block, out);
            out = add_inner_faces(begin, std::min(run->end - 1, end), y, z, Face::east, run->block, out);
        }
        if (begin < end) {
            out = below.run != nullptr ? below.add_faces(shows, begin, end, y - 1, z, Face::up, out) : out;
            out = above.run != nullptr ? above.add_faces(shows, begin, end, y + 1, z, Face::down, out) : out;
            out = behind.run != nullptr ? behind.add_faces(shows, begin, end, y, z - 1, Face::south, out) : out;
            out = ahead.run != nullptr ? ahead.add_faces(shows, begin, end, y, z + 1, Face::north, out) : out;
        }
    }
    return out;
}

template <typename Order>
BaselineFace* mesh_each_row(const RunChunk& chunk, Order order, BaselineFace* __restrict out) {
    for (int y = 0; y < padded_size; ++y) {
        for (int z = 0; z < padded_size; ++z) {
            out = mesh_clear_runs(chunk, order, y, z, out);
        }
    }
    return out;
}

BaselineFace* mesh_each_block(const FlatChunk& chunk, BaselineFace* __restrict out) {
    const uint8_t first_cube = chunk.order.first_cube;
    const uint8_t first_cutout = chunk.order.first_cutout;
    const uint8_t first_opaque = chunk.order.first_opaque;

    for (int y = 0; y < chunk_size; ++y) {
        for (int z = 0; z < chunk_size; ++z) {
            const uint8_t* row = &chunk.blocks[padded_index(0, y, z)];
            for (int x = 0; x < chunk_size; ++x) {
                const uint8_t block = row[x];
                if (block < first_cube) {
                    continue;
                }
                const auto test = [&](Face face, int step) {
                    const uint8_t beside = row[x + step];
                    if (beside < first_opaque && (beside != block || block >= first_cutout)) [[unlikely]] {
                        *out++ = make_face(x, y, z, face, 1, block);
                    }
                };
                test(Face::west, -1);
                test(Face::east, 1);
                test(Face::down, -padded_area);
                test(Face::up, padded_area);
                test(Face::north, -padded_size);
                test(Face::south, padded_size);
            }
        }
    }
    return out;
}

} // namespace

RunChunk::RunChunk(const FlatChunk& flat) : order(flat.order) {
    for (int row = 0; row < padded_area; ++row) {
        first_runs[row] = static_cast<uint16_t>(runs.size());
        const auto block_at = [&](int x) {
            const uint8_t block = flat.blocks[row * padded_size + x];
            return block < order.first_cube ? uint8_t{0} : block;
        };
        for (int end = 1; end <= padded_size; ++end) {
            if (end == padded_size || block_at(end) != block_at(end - 1)) {
                runs.push_back({static_cast<uint8_t>(end), block_at(end - 1)});
            }
        }
    }
}

BaselineFace* mesh_per_block(const FlatChunk& chunk, BaselineFace* out) {
    return vectorised([&] { return mesh_each_block(chunk, out); });
}

BaselineFace* mesh_runs(const RunChunk& chunk, BaselineFace* out) {
    if (chunk.order.first_cube == chunk.order.first_opaque) {
        return vectorised([&] { return mesh_each_row(chunk, PlainOrder(), out); });
    }
    return vectorised([&] { return mesh_each_row(chunk, chunk.order, out); });
}

} // namespace farvox
