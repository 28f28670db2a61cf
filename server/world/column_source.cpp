#include "server/world/column_source.hpp"

#include "common/base/log.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::server {
namespace {

Stamp sum_of(std::span<const ChunkStamp> edits) {
    return std::accumulate(edits.begin(), edits.end(), Stamp{0},
                           [](Stamp sum, const ChunkStamp& edit) { return sum + edit.stamp; });
}

// As if every cell of a chunk's top slice had changed.
std::vector<CellEdit> top_slice() {
    std::vector<CellEdit> cells(chunk_area);
    for (int index = 0; index < chunk_area; ++index) {
        cells[index].cell = static_cast<uint16_t>(chunk_volume - chunk_area + index);
    }
    return cells;
}

} // namespace

ColumnSource::ColumnSource(TerrainCache terrain, WorldStore& store) : terrain_(std::move(terrain)), store_(store) {
    const Result<StateId> stone = registry().parse("stone");
    stand_in_ = share(Chunk(stone ? *stone : air));
}

Result<SavedColumn> ColumnSource::column(ColumnKey key) const {
    Result<std::vector<ChunkStamp>> edits = edits_under(key);
    FARVOX_TRY(edits);
    return column_with(key, *edits);
}

Result<SavedColumn> ColumnSource::column_with(ColumnKey key, std::span<ChunkStamp> edits) const {
    SavedColumn saved{terrain_.column(key)};
    saved.generated_floor = saved.column.floor;
    if (!edits.empty()) {
        FARVOX_TRY(key.level == 0 ? add_chunks(saved, edits) : add_tally(saved, edits));
    }
    return saved;
}

Result<EncodedPiece> ColumnSource::piece(PieceKey key) const {
    Result<std::vector<ChunkStamp>> edits = edits_under(key.column);
    FARVOX_TRY(edits);
    if (std::ranges::none_of(*edits, [&](const ChunkStamp& edit) { return key.is_column() || edit.key.y == key.y; })) {
        return EncodedPiece{.bytes = terrain_.encoded(key)};
    }

    if (key.is_column()) {
        const Result<SavedColumn> saved = column_with(key.column, *edits);
        FARVOX_TRY(saved);
        return EncodedPiece{saved->stamp, !saved->damaged.empty(), encode_column(saved->column)};
    }
    Result<LoadedChunk> loaded = load_chunk(key.chunk());
    FARVOX_TRY(loaded);
    return EncodedPiece{loaded->stamp, !loaded->chunk,
                        loaded->chunk ? std::move(loaded->blob) : encode_chunk(*stand_in_)};
}

std::vector<SkyChange> ColumnSource::settle(SavedColumn& saved, int32_t y, std::span<const CellEdit> edits) const {
    Column& column = saved.column;
    std::vector<SkyChange> changes =
        update_sky(column, y, edits, registry(), [&](int32_t buried) { unbury(column, buried); });
    if (changes.empty()) {
        return changes;
    }

    const int32_t deepest_in_daylight = std::ranges::min(column.record->sky_height) >> chunk_shift;
    const int32_t floor = std::clamp(deepest_in_daylight, lowest_chunk(column.key.level), saved.generated_floor);
    for (int32_t uncovered = floor; uncovered < column.floor; ++uncovered) {
        unbury(column, uncovered);
    }
    column.move_floor(floor);
    return changes;
}

void ColumnSource::settle_whole(SavedColumn& saved, int32_t y) const {
    settle(saved, y, top_slice());
}

void ColumnSource::unbury(Column& column, int32_t y) const {
    if (column.is_buried(y)) {
        column.put(y, terrain_.chunk(column.key.chunk(y)));
    }
}

Result<std::vector<ChunkStamp>> ColumnSource::edits_under(ColumnKey key) const {
    const int32_t width = 1 << key.level;
    return store_.list_chunks({key.x * width, key.z * width, (key.x + 1) * width - 1, (key.z + 1) * width - 1});
}

Result<ColumnSource::LoadedChunk> ColumnSource::load_chunk(ChunkKey key) const {
    Result<std::optional<StoredChunk>> stored = store_.load_chunk(key);
    FARVOX_TRY(stored);
    if (!*stored) {
        return fail("world.db lists chunk {} {} {} and does not hold it", key.x, key.y, key.z);
    }

    Result<Chunk> chunk = decode_chunk((*stored)->blob, registry().size());
    if (!chunk) {
        const BlockPos first = key.block();
        log::error("the edited chunk at {} {} {} is damaged, and is kept as it is and closed to edits until "
                   "restorechunk rebuilds it: {}",
                   first.x, first.y, first.z, chunk.error().message);
    }
    return LoadedChunk{chunk ? share(*std::move(chunk)) : nullptr, (*stored)->stamp, std::move((*stored)->blob)};
}

Result<> ColumnSource::add_chunks(SavedColumn& saved, std::span<const ChunkStamp> edits) const {
    for (const ChunkStamp& edit : edits) {
        const Result<LoadedChunk> loaded = load_chunk(edit.key);
        FARVOX_TRY(loaded);
        saved.column.put(edit.key.y, loaded->chunk ? loaded->chunk : stand_in_);
        saved.stamp += loaded->stamp;
        if (!loaded->chunk) {
            saved.damaged.push_back(edit.key.y);
        }
    }
    settle_whole(saved, saved.column.chunks.back().y);
    return {};
}

Result<> ColumnSource::add_tally(SavedColumn& saved, std::span<ChunkStamp> edits) const {
    Column& column = saved.column;
    const Result<StampedTally> counted = tally(column.key, edits);
    FARVOX_TRY(counted);
    saved.stamp = counted->stamp;
    if (counted->damaged) {
        saved.damaged.push_back(column.floor);
    }

    for (const auto& [y, changed] : coarse_edits(counted->tally, column)) {
        unbury(column, y);
        column.edit(y, changed);
        settle(saved, y, changed);
    }
    return {};
}

// Each level is cached under the stamp of the edits beneath it, so one new edit recounts one column of each level.
Result<ColumnSource::StampedTally> ColumnSource::tally(ColumnKey key, std::span<ChunkStamp> edits) const {
    if (edits.empty()) {
        return StampedTally();
    }
    if (key.level == 0) {
        return tally_blocks(key, edits);
    }

    const TerrainKey stored_key{static_cast<uint8_t>(TerrainKind::tally), key.chunk(0)};
    if (const std::optional<Bytes> stored = terrain_.store().get(stored_key, sum_of(edits))) {
        if (std::optional<Tally> decoded = decode_tally(*stored)) {
            return StampedTally{*std::move(decoded), sum_of(edits)};
        }
    }

    StampedTally sum;
    std::array<Tally, 4> parts;
    for (size_t n = 0; n < parts.size(); ++n) {
        const ColumnKey child = key.children()[n];
        const auto others = std::ranges::partition(
            edits, [&](const ChunkStamp& edit) { return edit.key.column().ancestor(child.level) == child; });
        Result<StampedTally> part = tally(child, {edits.begin(), others.begin()});
        FARVOX_TRY(part);
        parts[n] = std::move(part->tally);
        sum.stamp += part->stamp;
        sum.damaged = sum.damaged || part->damaged;
        edits = {others.begin(), others.end()};
    }
    sum.tally = merge_tallies(parts);
    if (!sum.damaged) {
        terrain_.store().put({stored_key, sum.stamp, encode_tally(sum.tally)});
    }
    return sum;
}

Result<ColumnSource::StampedTally> ColumnSource::tally_blocks(ColumnKey key, std::span<ChunkStamp> edits) const {
    Column generated = terrain_.column(key);
    for (const ChunkStamp& edit : edits) {
        unbury(generated, edit.key.y);
    }
    SavedColumn saved{generated, generated.floor};
    FARVOX_TRY(add_chunks(saved, edits)); // their stamps may be newer than the list's

    StampedTally sum{.stamp = saved.stamp, .damaged = !saved.damaged.empty()};
    const Chunk empty;
    for (const ChunkStamp& edit : edits) {
        const ChunkPtr before = generated.find(edit.key.y);
        tally_chunk(*saved.column.find(edit.key.y), before ? *before : empty, edit.key.y, registry(), sum.tally);
    }
    tally_sky(*saved.column.record, *generated.record, sum.tally);
    return sum;
}

} // namespace farvox::server
