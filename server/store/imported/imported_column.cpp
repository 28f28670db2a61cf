#include "server/store/imported/imported_column.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/voxel/chunk_codec.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

void append_with_size(Bytes& out, ByteView part) {
    append(out, static_cast<uint32_t>(part.size()));
    out.insert(out.end(), part.begin(), part.end());
}

} // namespace

Bytes encode_imported_column(const Column& column) {
    Bytes out;
    append(out, static_cast<int16_t>(column.floor));
    append_with_size(out, compress({column.record->biome}));
    for (const PlacedChunk& placed : column.chunks) {
        if (placed.y >= column.floor && !placed.chunk->is_air()) {
            append(out, static_cast<int16_t>(placed.y));
            append_with_size(out, encode_chunk(*placed.chunk));
        }
    }
    return out;
}

Error unreadable_import(ColumnKey key, const Error& cause) {
    return fail(ErrorCode::damaged,
                "the imported column {} {} of level {} cannot be read, and importing again mends it: {}", key.x, key.z,
                key.level, cause.message);
}

Result<ImportedColumn> ImportedColumn::parse(ColumnKey key, Bytes encoded, Vocabulary vocabulary) {
    ImportedColumn column;
    column.key_ = key;
    column.encoded_ = std::move(encoded);
    column.state_count_ = vocabulary.state_count;

    ByteReader in(column.encoded_);
    column.floor_ = in.read<int16_t>();
    Bytes biomes;
    FARVOX_TRY(decompress(in.take(in.read<uint32_t>()), chunk_area, biomes));
    if (!in_world(key.chunk(column.floor_)) || biomes.size() != chunk_area ||
        std::ranges::max(biomes) >= vocabulary.biome_count) {
        return fail(ErrorCode::damaged, "its floor or its biomes are out of range");
    }
    auto record = std::make_shared<ColumnRecord>();
    std::ranges::copy(biomes, record->biome.begin());
    column.record_ = std::move(record);

    for (int32_t lowest_next = column.floor_; !in.rest().empty();) {
        const int32_t y = in.read<int16_t>();
        const ByteView chunk = in.take(in.read<uint32_t>());
        if (in.overran() || y < lowest_next || y > highest_chunk(key.level)) {
            return fail(ErrorCode::damaged, "its chunks are cut short or out of order");
        }
        column.parts_.push_back({y, static_cast<size_t>(chunk.data() - column.encoded_.data()), chunk.size()});
        lowest_next = y + 1;
    }
    return column;
}

Result<ChunkPtr> ImportedColumn::chunk(int32_t y) const {
    const auto part = std::ranges::find(parts_, y, &Part::y);
    if (part == parts_.end()) {
        return nullptr;
    }
    Chunk decoded = FARVOX_TRY(decode_chunk(ByteView(encoded_).subspan(part->offset, part->size), state_count_));
    return share(std::move(decoded));
}

Result<Column> ImportedColumn::column(int32_t lowest) const {
    Column decoded{.key = key_, .record = record_, .floor = floor_};
    for (const Part& part : parts_) {
        if (part.y >= lowest) {
            ChunkPtr found = FARVOX_TRY(chunk(part.y));
            decoded.chunks.push_back({part.y, std::move(found)});
        }
    }
    return decoded;
}

} // namespace farvox::server
