#include "tests/bench/baseline_meshers.hpp"

#include <algorithm>

namespace farvox {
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

// The faces of one row that look into the air from `begin` to `end` of a row beside it. `run` and `start` keep their
// place in the row from one run of air to the next.
struct RowCursor {
    const Run* run = nullptr;
    int start = 0;

    BaselineFace* add_faces(int begin, int end, int y, int z, Face face, BaselineFace* out) {
        for (; run->end <= begin; ++run) {
            start = run->end;
        }
        for (;; ++run) {
            if (run->block != 0) {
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

BaselineFace* mesh_air_of_row(const RunChunk& chunk, int y, int z, BaselineFace* out) {
    const auto runs_of = [&](int row_y, int row_z) {
        return is_inner(row_y) && is_inner(row_z) ? &chunk.runs[chunk.first_runs[row_y * padded_size + row_z]]
                                                  : nullptr;
    };

    const Run* run = &chunk.runs[chunk.first_runs[y * padded_size + z]];
    if (run->block != 0 && run->end == padded_size) {
        return out;
    }

    const bool inner = is_inner(y) && is_inner(z);
    RowCursor below{runs_of(y - 1, z)};
    RowCursor above{runs_of(y + 1, z)};
    RowCursor behind{runs_of(y, z - 1)};
    RowCursor ahead{runs_of(y, z + 1)};
    for (int start = 0; start < padded_size; start = (run++)->end) {
        if (run->block != 0) {
            continue;
        }
        if (inner && is_inner(start - 1)) {
            *out++ = make_face(start - 2, y - 1, z - 1, Face::east, 1, run[-1].block);
        }
        if (inner && is_inner(run->end)) {
            *out++ = make_face(run->end - 1, y - 1, z - 1, Face::west, 1, run[1].block);
        }

        const int begin = std::max(start, 1);
        const int end = std::min<int>(run->end, chunk_size + 1);
        if (begin < end) {
            out = below.run != nullptr ? below.add_faces(begin, end, y - 1, z, Face::up, out) : out;
            out = above.run != nullptr ? above.add_faces(begin, end, y + 1, z, Face::down, out) : out;
            out = behind.run != nullptr ? behind.add_faces(begin, end, y, z - 1, Face::south, out) : out;
            out = ahead.run != nullptr ? ahead.add_faces(begin, end, y, z + 1, Face::north, out) : out;
        }
    }
    return out;
}

} // namespace

RunChunk::RunChunk(const FlatChunk& flat) {
    for (int row = 0; row < padded_area; ++row) {
        first_runs[row] = static_cast<uint16_t>(runs.size());
        const uint8_t* blocks = &flat.blocks[row * padded_size];
        for (int end = 1; end <= padded_size; ++end) {
            if (end == padded_size || blocks[end] != blocks[end - 1]) {
                runs.push_back({static_cast<uint8_t>(end), blocks[end - 1]});
            }
        }
    }
}

FARVOX_VECTORISED BaselineFace* mesh_per_block(const FlatChunk& chunk, BaselineFace* __restrict out) {
    const uint8_t first_cube = chunk.first_cube;
    const uint8_t first_cutout = chunk.first_cutout;
    const uint8_t first_opaque = chunk.first_opaque;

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

FARVOX_VECTORISED BaselineFace* mesh_runs(const RunChunk& chunk, BaselineFace* __restrict out) {
    for (int y = 0; y < padded_size; ++y) {
        for (int z = 0; z < padded_size; ++z) {
            out = mesh_air_of_row(chunk, y, z, out);
        }
    }
    return out;
}

} // namespace farvox
