#include "common/voxel/column_codec.hpp"

#include "common/base/byte_io.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/far_detail_codec.hpp"

namespace farvox {
namespace {

void append_sized(Bytes& out, ByteView part) {
    append(out, static_cast<uint32_t>(part.size()));
    out.insert(out.end(), part.begin(), part.end());
}

ByteView take_sized(ByteReader& in) {
    return in.take(in.read<uint32_t>());
}

} // namespace

Bytes encode_column(const Column& column) {
    Bytes latest;
    return encode_column(column,
                         [&](const PlacedChunk& placed) { return ByteView(latest = encode_chunk(*placed.chunk)); });
}

Bytes encode_column(const Column& column, const std::function<ByteView(const PlacedChunk&)>& encoded) {
    Bytes out;
    append(out, static_cast<int16_t>(column.floor));
    const ColumnRecord& record = *column.record;
    append_sized(out,
                 encode_record_and_tail(record, record.detail ? encode_far_detail(*record.detail, column) : Bytes()));
    for (const PlacedChunk& placed : column.chunks) {
        if (placed.y >= column.floor && !placed.chunk->is_air()) {
            append(out, static_cast<int16_t>(placed.y));
            append_sized(out, encoded(placed));
        }
    }
    return out;
}

Result<Column> decode_column(ColumnKey key, ByteView encoded, Vocabulary vocabulary) {
    ByteReader in(encoded);
    Column column{.key = key, .floor = in.read<int16_t>()};
    if (column.floor < lowest_chunk(key.level) || column.floor > highest_chunk(key.level)) {
        return fail("a column's floor, {}, is outside the world", column.floor);
    }

    Bytes tail;
    const Result<ColumnRecord> decoded = decode_record_and_tail(take_sized(in), vocabulary.biome_count, tail);
    FARVOX_TRY(decoded);
    const auto record = std::make_shared<ColumnRecord>(*decoded);
    column.record = record;
    if (!tail.empty() && key.level == 0) {
        return fail("a column of level 0 has far detail");
    }

    for (int32_t lowest_next = column.floor; !in.rest().empty();) {
        const int32_t y = in.read<int16_t>();
        if (y < lowest_next || y > highest_chunk(key.level)) {
            return fail("chunk {} of a column is out of order or outside the world", y);
        }
        Result<Chunk> chunk = decode_chunk(take_sized(in), vocabulary.state_count);
        FARVOX_TRY(chunk);
        column.chunks.push_back({y, share(*std::move(chunk))});
        lowest_next = y + 1;
    }
    if (!tail.empty()) {
        FarDetail detail = FARVOX_TRY(decode_far_detail(tail, column, vocabulary.state_count));
        record->detail = std::make_shared<const FarDetail>(std::move(detail));
    }
    return column;
}

} // namespace farvox
