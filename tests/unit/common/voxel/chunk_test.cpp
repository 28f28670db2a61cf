#include "common/base/compression.hpp"
#include "common/voxel/chunk_census.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_record.hpp"
#include "common/voxel/row_masks.hpp"
#include "common/voxel/vector_targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace farvox {
namespace {

int pick(std::mt19937& random, int below) {
    return static_cast<int>(random() % below);
}

// A box, a line along either axis, or scattered cells, so that every kind of slice and row turns up.
std::vector<CellEdit> random_edits(std::mt19937& random, int state_count) {
    const LocalPos from = LocalPos::from_index(pick(random, chunk_volume));
    const int width = pick(random, 2) == 0 ? chunk_size : pick(random, 8) + 1;
    const int depth = pick(random, 2) == 0 ? chunk_size : pick(random, 8) + 1;
    const int noise_percent = std::array{0, 0, 5, 100}[pick(random, 4)];
    const int slant = pick(random, 2);
    const int fill = pick(random, state_count);

    std::vector<CellEdit> edits;
    for (int z = 0; z < depth; ++z) {
        for (int x = 0; x < width; ++x) {
            const LocalPos cell{(from.x + x + z * slant) % chunk_size, from.y, (from.z + z) % chunk_size};
            const int state = pick(random, 100) < noise_percent ? pick(random, state_count) : fill;
            edits.push_back({static_cast<uint16_t>(cell.index()), static_cast<StateId>(state)});
        }
    }
    return edits;
}

bool holds(const Chunk& chunk, const Cells& cells) {
    Cells unpacked{};
    chunk.unpack(unpacked);
    for (int index = 0; index < chunk_volume; index += 7) {
        if (chunk.at(LocalPos::from_index(index)) != cells[index]) {
            return false;
        }
    }
    return unpacked == cells;
}

// A state's flags are its low bits.
bool reads_as_masks(const Chunk& chunk, const Cells& cells, unsigned wanted) {
    std::vector<uint8_t> by_state(chunk.palette().back() + size_t{1});
    std::iota(by_state.begin(), by_state.end(), 0);
    PaletteFlags flags;
    flags.assign(chunk.palette(), by_state.data());

    std::vector<std::array<RowBits, chunk_area>> masks(PaletteFlags::flag_count);
    MaskTargets targets{wanted};
    std::ranges::transform(masks, targets.first_rows.begin(), [](auto& rows) { return rows.data(); });
    bool right = true;
    const auto expect_bit = [&](int row, int bit, LocalPos cell) {
        for (const int flag : SetBits(wanted)) {
            right = right && has_bit(masks[flag][row], bit) == has_bit(cells[cell.index()], flag);
        }
    };

    read_masks(chunk, whole_row, {0xffff0000, 0x00ffff00}, flags, targets);
    for (int index = 0; index < chunk_volume; ++index) {
        const LocalPos cell = LocalPos::from_index(index);
        right = right && chunk.palette()[scattered_index(chunk, cell.x, cell.y, cell.z)] == cells[index];
        if (cell.x >= 16 && cell.z >= 8 && cell.z < 24) {
            expect_bit(index / chunk_size, cell.x, cell);
        }
    }
    if (chunk.palette().size() <= slab::narrow_palette_size) {
        std::vector<uint8_t> indices(chunk_volume);
        read_cells(chunk, whole_row, flags, targets, indices.data());
        for (int index = 0; index < chunk_volume; ++index) {
            expect_bit(index / chunk_size, index % chunk_size, LocalPos::from_index(index));
            right = right && chunk.palette()[indices[index]] == cells[index];
        }
    }
    for (const Face side : {Face::west, Face::east, Face::north, Face::south}) {
        SideIndices indices{};
        const bool has_indices = read_side(chunk, side, whole_row, flags, targets, indices);
        const int across = step_of(side, axis_of(side)) < 0 ? 0 : chunk_size - 1;
        for (int place = 0; place < chunk_area; ++place) {
            const int y = place / chunk_size;
            const int n = place % chunk_size;
            const LocalPos cell = axis_of(side) == 0 ? LocalPos{across, y, n} : LocalPos{n, y, across};
            expect_bit(y * chunk_size, n, cell);
            right = right && (!has_indices || chunk.palette()[indices[place]] == cells[cell.index()]);
        }
    }
    return right;
}

void check_against_flat_array(uint32_t seed, int state_count) {
    std::mt19937 random(seed);
    Cells cells{};
    Chunk chunk;
    for (int round = 0; round < 16; ++round) {
        const std::vector<CellEdit> edits = random_edits(random, state_count);
        for (const CellEdit& edit : edits) {
            cells[edit.cell] = edit.state;
        }
        chunk = chunk.with(edits);
    }
    RC_ASSERT(holds(chunk, cells));
    RC_ASSERT(chunk == Chunk::from_cells(cells));

    const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    hwy::SetSupportedTargetsForTest(targets[seed % targets.size()]);
    const bool masks_are_right = reads_as_masks(chunk, cells, 1 + seed / 8 % 31) && Chunk::from_cells(cells) == chunk;
    hwy::SetSupportedTargetsForTest(0);
    RC_ASSERT(masks_are_right);

    const Result<Chunk> decoded = decode_chunk(encode_chunk(chunk), state_count);
    RC_ASSERT(static_cast<bool>(decoded));
    RC_ASSERT(holds(*decoded, cells));
    RC_ASSERT(*decoded == chunk);
}

RC_GTEST_PROP(Chunk, EqualsAFlatArrayUnderEditsAndThroughTheCodec, (uint32_t seed)) {
    check_against_flat_array(seed, 5);
}

RC_GTEST_PROP(Chunk, EqualsAFlatArrayWithAsManyStatesAsAByteCanName, (uint32_t seed)) {
    check_against_flat_array(seed, slab::narrow_palette_size);
}

RC_GTEST_PROP(Chunk, EqualsAFlatArrayWithAThousandStates, (uint32_t seed)) {
    check_against_flat_array(seed, 1000);
}

TEST(Chunk, HoldsADifferentStateInNearlyEveryCell) {
    Cells cells{};
    std::iota(cells.begin(), cells.end(), StateId{0});
    std::fill(cells.end() - chunk_size, cells.end(), StateId{40000}); // a uniform row with a large palette index
    const Chunk chunk = Chunk::from_cells(cells);
    const Bytes encoded = encode_chunk(chunk);

    EXPECT_TRUE(holds(chunk, cells));
    EXPECT_LE(encoded.size(), max_encoded_chunk_bytes);
    EXPECT_TRUE(holds(*decode_chunk(encoded, limits::block_states), cells));
}

TEST(Chunk, ChoosesTheSmallestKindOfRow) {
    Cells cells{};
    for (int x = 0; x < chunk_size; ++x) {
        cells[LocalPos{x, 0, 0}.index()] = x == 3 || x == 9 ? 1 : 0;
        cells[LocalPos{x, 0, 1}.index()] = x < 20 ? 1 : 2;
        cells[LocalPos{x, 0, 4}.index()] = x >= 5 && x < 11 ? 2 : 0;
        cells[LocalPos{x, 0, 2}.index()] = static_cast<StateId>(x);
    }
    const Chunk chunk = Chunk::from_cells(cells);

    ASSERT_EQ(chunk.slice(0).kind(), SliceKind::along_x);
    EXPECT_EQ(chunk.slice(0).row(0).kind(), RowKind::sparse);
    EXPECT_EQ(chunk.slice(0).row(1).kind(), RowKind::runs);
    EXPECT_EQ(chunk.slice(0).row(2).kind(), RowKind::dense);
    EXPECT_EQ(chunk.slice(0).row(3).kind(), RowKind::uniform);
    EXPECT_EQ(chunk.slice(0).row(4).kind(), RowKind::span);
    EXPECT_EQ(census_of(chunk).slices, (std::array{31, 1, 0}));
    EXPECT_EQ(census_of(chunk).row_bytes, (std::array<size_t, 5>{0, 9, 8, 34, 2}));
}

TEST(Chunk, LaysRowsAlongAWall) {
    Cells cells{};
    for (int n = 0; n < chunk_size; ++n) {
        cells[LocalPos{n, 0, 5}.index()] = 1;
        cells[LocalPos{5, 1, n}.index()] = 1;
    }
    const Chunk chunk = Chunk::from_cells(cells);

    EXPECT_EQ(chunk.slice(0).kind(), SliceKind::along_x);
    EXPECT_EQ(chunk.slice(1).kind(), SliceKind::along_z);
}

TEST(Chunk, ForgetsAStateThatIsGone) {
    const Chunk edited = Chunk(7).with(std::array{CellEdit{100, 8}});

    EXPECT_FALSE(edited.is_uniform());
    EXPECT_EQ(edited.with(std::array{CellEdit{100, 7}}), Chunk(7));
}

TEST(Chunk, PaysOnlyForTheRowsThatDiffer) {
    const auto bytes_with = [](std::initializer_list<LocalPos> ore) {
        Chunk chunk = Chunk(1).with(std::array{CellEdit{0, 2}});
        for (const LocalPos cell : ore) {
            chunk = chunk.with(std::array{CellEdit{static_cast<uint16_t>(cell.index()), 2}});
        }
        return chunk.memory_bytes();
    };
    const size_t one_block = bytes_with({{9, 9, 9}});

    EXPECT_EQ(one_block - bytes_with({}), 10U);
    EXPECT_EQ(bytes_with({{9, 9, 9}, {9, 10, 9}}), one_block) << "equal slices share a body";
    EXPECT_EQ(bytes_with({{9, 9, 9}, {9, 9, 20}, {20, 9, 9}, {20, 9, 20}}), one_block + 10) << "and so do equal rows";
}

// Two states, and then slice 0 as given under 31 slices of air.
std::string error_for_slice(const Bytes& shapes, const Bytes& gaps, const Bytes& shifts, const Bytes& values) {
    Bytes head{1, 2, 0, 0, 0, 1, 0};
    for (const Bytes* section : {&shapes, &gaps, &shifts}) {
        head.insert(head.end(), {static_cast<uint8_t>(section->size()), 0});
    }
    head.push_back(1);
    const Bytes zeros(chunk_size - 1);
    const Result<Chunk> decoded = decode_chunk(compress({head, zeros, shapes, gaps, shifts, values, zeros}), 2);
    return decoded ? "" : decoded.error().message.substr(decoded.error().message.find(": ") + 2);
}

TEST(ChunkCodec, RefusesEachKindOfMalformedSlice) {
    const std::string malformed = "slice 0 is malformed";
    EXPECT_EQ(error_for_slice({0x42, 0xc0, 0xa0, 0x80}, {3, 4}, {31, 1}, {0, 0, 1, 0}), "");
    EXPECT_EQ(error_for_slice({0x42, 0xc0, 0x80}, {3, 4}, {4, 0}, {0, 0, 1, 0}), malformed) << "shifted together";
    EXPECT_EQ(error_for_slice({0x42, 0x80}, {3, 29}, {}, {0, 0, 1, 0}), malformed) << "past the row's end";
    EXPECT_EQ(error_for_slice({0x41, 0x80}, {0}, {}, {0, 0, 1}), malformed) << "an empty first run";
    EXPECT_EQ(error_for_slice({0xa0, 0x80}, {}, {}, {0}), malformed) << "no row to repeat";
    EXPECT_EQ(error_for_slice({0x9f, 0x82}, {}, {}, {0}), malformed) << "33 rows";
    EXPECT_EQ(error_for_slice({0x00, 0xe0, 0x80}, {}, {}, {0, 1}), malformed) << "an unknown kind";
    EXPECT_EQ(error_for_slice({0x00, 0x80}, {}, {}, {0, 2}), "a cell points outside its palette");
    EXPECT_EQ(error_for_slice({0x00, 0x80}, {1}, {}, {0, 1}), "its length does not match its contents");
}

TEST(ChunkCodec, NamesAStateThatTheWorldLacks) {
    const Result<Chunk> decoded = decode_chunk(encode_chunk(Chunk(12)), 12);

    ASSERT_FALSE(decoded);
    EXPECT_EQ(decoded.error().message, "a chunk cannot be read: it holds state 12, and only 12 are known");
}

TEST(ChunkCodec, NoticesDamageToAnyByte) {
    std::mt19937 random(1);
    const Chunk chunk = Chunk().with(random_edits(random, 9)).with(random_edits(random, 9));
    const Bytes encoded = encode_chunk(chunk);
    for (size_t at = 0; at < encoded.size(); ++at) {
        Bytes damaged = encoded;
        damaged[at] ^= 0x55U;
        const Result<Chunk> decoded = decode_chunk(damaged, 9);
        EXPECT_TRUE(!decoded || *decoded == chunk) << "byte " << at;
        EXPECT_FALSE(decode_chunk(ByteView(encoded).first(at), 9)) << "cut at " << at;
    }
}

// The checksum is right here, as a hostile sender would make it.
RC_GTEST_PROP(ChunkCodec, GivesOnlyKnownStatesForForgedRows, (uint32_t seed)) {
    std::mt19937 random(seed);
    Bytes plain;
    RC_ASSERT(static_cast<bool>(decompress(encode_chunk(Chunk().with(random_edits(random, 9))), 1U << 20U, plain)));
    plain[random() % plain.size()] = static_cast<uint8_t>(pick(random, 128));

    if (const Result<Chunk> decoded = decode_chunk(compress({plain}), 9)) {
        Cells cells{};
        cells.fill(9);
        decoded->unpack(cells);
        RC_ASSERT(std::ranges::max(cells) < 9);
    }
}

RC_GTEST_PROP(ColumnRecord, SurvivesItsCodec, (uint32_t seed)) {
    std::mt19937 random(seed);
    const int roughness = std::array{2, 300, 8192}[seed % 3];
    ColumnRecord record;
    for (size_t index = 0; index < chunk_area; ++index) {
        record.sky_height[index] = static_cast<int16_t>(pick(random, roughness) - roughness / 2);
        record.biome[index] = static_cast<uint8_t>(pick(random, 3) + 1);
    }

    RC_ASSERT(*decode_record(encode_record(record), 4) == record);
    RC_ASSERT(!decode_record(encode_record(record), 3));
}

} // namespace
} // namespace farvox
