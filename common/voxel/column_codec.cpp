#include "common/voxel/column_codec.hpp"

#include "common/base/byte_io.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/far_detail.hpp"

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
    append_sized(out, encode_record(*column.record));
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

    const Result<ColumnRecord> record = decode_record(take_sized(in), vocabulary.biome_count);
    FARVOX_TRY(record);
    if (record->detail && (key.level == 0 || !knows_states(*record->detail, vocabulary.state_count))) {
        return fail("a column's far detail is at level 0, or names an unknown state");
    }
    column.record = std::make_shared<const ColumnRecord>(*record);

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
    return column;
}

} // namespace farvox
