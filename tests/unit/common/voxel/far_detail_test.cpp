// The far detail of a record comes back as it was sent, and nothing that is out of bounds is let in.
#include "common/voxel/far_detail.hpp"

#include "common/base/compression.hpp"
#include "common/voxel/column_codec.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

ColumnRecord record_with_detail() {
    FarDetail detail;
    detail.rise[5] = -3;
    detail.notes = {{.line = 7, .bottom = -900, .top = 2, .box = {{-4, -15, 0}, {12, 23, 1}}},
                    {.line = 7, .bottom = 3, .top = 3, .mix = {9, 4}},
                    {.line = 1023, .bottom = 500, .top = 501}};
    detail.lamps = {{{255, -40, 0}, 8, 5}};
    ColumnRecord record;
    record.sky_height.fill(3);
    record.detail = std::make_shared<const FarDetail>(detail);
    return record;
}

TEST(FarNotes, ComeBackAsTheyWereAndOnlyAboveLevel0WithKnownStates) {
    const Column column{.key = {1, 0, 0}, .record = std::make_shared<const ColumnRecord>(record_with_detail())};
    const Bytes encoded = encode_column(column);
    EXPECT_EQ(*decode_column(column.key, encoded, {10, 1})->record->detail, *column.record->detail);
    EXPECT_FALSE(decode_column(column.key, encoded, {9, 1}));
    EXPECT_FALSE(decode_column({0, 0, 0}, encoded, {10, 1}));
}

TEST(FarNotes, AreRefusedOrInOrderWhateverByteIsWrong) {
    Bytes plain;
    ASSERT_TRUE(decompress(encode_record(record_with_detail()), max_encoded_record_bytes, plain));
    int refused = 0;
    for (size_t at = 3 * size_t{chunk_area}; at < plain.size(); at += at % chunk_area < 64 ? 1 : 16) {
        for (const uint8_t value : {0x01, 0x7F, 0x80, 0xFF}) {
            Bytes wrong = plain;
            wrong[at] = value;
            const Result<ColumnRecord> record = decode_record(compress({wrong}), 1);
            refused += record ? 0 : 1;
            const FarNote* last = nullptr;
            for (const FarNote& note : record ? std::span(record->detail->notes) : std::span<const FarNote>()) {
                ASSERT_LE(note.bottom, note.top);
                ASSERT_LT(note.box.low[0], note.box.high[0]);
                ASSERT_TRUE(last == nullptr || std::pair(last->line, last->top) < std::pair(note.line, note.bottom));
                last = &note;
            }
        }
    }
    EXPECT_GT(refused, 100);
    plain.pop_back();
    EXPECT_FALSE(decode_record(compress({plain}), 1));
}

} // namespace
} // namespace farvox
