#include "common/voxel/column_record.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/voxel/far_detail_codec.hpp"

#include <algorithm>
#include <limits>

namespace farvox {
namespace {

constexpr uint8_t record_format = 1;

// In place of a difference: the height itself follows in 16 bits.
constexpr int8_t escape = std::numeric_limits<int8_t>::min();

// Guesses a height from those before it: the plane through its three neighbours, kept between the two beside it.
int predict_height(const std::array<int16_t, chunk_area>& heights, size_t index) {
    if (index < chunk_size) {
        return index == 0 ? 0 : heights[index - 1];
    }
    const int north = heights[index - chunk_size];
    if (index % chunk_size == 0) {
        return north;
    }
    const int west = heights[index - 1];
    return std::clamp(north + west - heights[index - chunk_size - 1], std::min(north, west), std::max(north, west));
}

} // namespace

bool ColumnRecord::operator==(const ColumnRecord& other) const {
    return sky_height == other.sky_height && biome == other.biome &&
           (detail && other.detail ? *detail == *other.detail : detail == other.detail);
}

Bytes encode_record(const ColumnRecord& record) {
    return encode_record_and_tail(record, {});
}

Bytes encode_record_and_tail(const ColumnRecord& record, ByteView tail) {
    Bytes heights{record_format};
    heights.reserve(2 * size_t{chunk_area});
    for (size_t index = 0; index < chunk_area; ++index) {
        const int difference = record.sky_height[index] - predict_height(record.sky_height, index);
        if (difference > escape && difference < -escape) {
            append(heights, static_cast<int8_t>(difference));
        } else {
            append(heights, escape);
            append(heights, record.sky_height[index]);
        }
    }
    return compress({heights, record.biome, tail});
}

Result<ColumnRecord> decode_record(ByteView encoded, size_t biome_count) {
    Bytes tail;
    return decode_record_and_tail(encoded, biome_count, tail);
}

Result<ColumnRecord> decode_record_and_tail(ByteView encoded, size_t biome_count, Bytes& tail) {
    thread_local Bytes plain;
    if (const Result<> unpacked = decompress(encoded, max_encoded_record_bytes, plain); !unpacked) {
        return fail("a column record cannot be read: {}", unpacked.error().message);
    }

    ByteReader in(plain);
    bool valid = in.read<uint8_t>() == record_format;
    ColumnRecord record;
    for (size_t index = 0; index < chunk_area; ++index) {
        const auto difference = in.read<int8_t>();
        const int height =
            difference == escape ? in.read<int16_t>() : predict_height(record.sky_height, index) + difference;
        valid = valid && height >= limits::world_bottom - 1 && height <= limits::world_top;
        record.sky_height[index] = static_cast<int16_t>(height);
    }
    std::ranges::copy(in.take(chunk_area), record.biome.begin());
    tail.assign(in.rest().begin(), in.rest().end());

    if (!valid || in.overran() || std::ranges::max(record.biome) >= biome_count) {
        return fail("a column record is malformed");
    }
    return record;
}

} // namespace farvox
