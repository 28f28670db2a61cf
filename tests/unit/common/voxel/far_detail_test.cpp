// The far detail of a record comes back as it was sent, and nothing that is out of bounds is let in.
#include "common/voxel/far_detail_codec.hpp"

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
    const Column column{.key = {1, 0, 0}, .record = std::make_shared<const ColumnRecord>(record_with_detail())};
    Bytes encoded = encode_far_detail(*column.record->detail, column);
    size_t refused = 0;
    for (size_t at = 0; at < encoded.size(); ++at) {
        for (const uint8_t flipped : {0x01, 0x10, 0xFF}) {
            Bytes wrong = encoded;
            wrong[at] ^= flipped;
            const Result<FarDetail> detail = decode_far_detail(wrong, column, 10);
            refused += detail ? 0 : 1;
            const FarNote* last = nullptr;
            for (const FarNote& note : detail ? std::span(detail->notes) : std::span<const FarNote>()) {
                ASSERT_LE(note.bottom, note.top);
                ASSERT_LT(note.box.low[0], note.box.high[0]);
                ASSERT_TRUE(last == nullptr || std::pair(last->line, last->top) < std::pair(note.line, note.bottom));
                last = &note;
            }
        }
    }
    EXPECT_GT(refused, encoded.size());
    encoded.pop_back();
    EXPECT_FALSE(decode_far_detail(encoded, column, 10));
}

} // namespace
} // namespace farvox
