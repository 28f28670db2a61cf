#include "server/world/column_source.hpp"

#include "common/base/log.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// Comparing one with the generator's takes a millisecond or two, and a player's ground may be waiting for the worker.
constexpr size_t chunks_per_step = 2;

EncodedPiece piece_of(const SavedColumn& saved) {
    return {saved.stamp, !saved.damaged.empty(), encode_column(saved.column)};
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
    std::vector<ChunkStamp> edits = FARVOX_TRY(edits_under(key));
    if (key.level > 0 && !edits.empty()) {
        const std::optional<StampedTally> counted = FARVOX_TRY(start_count(key, std::move(edits)).advance(SIZE_MAX));
        FARVOX_ASSERT(counted);
        return far_column(key, *counted);
    }
    SavedColumn saved = generated_column(key);
    if (!edits.empty()) {
        FARVOX_TRY(add_chunks(saved, edits));
    }
    return saved;
}

Result<PieceDraft> ColumnSource::piece(PieceKey key) const {
    std::vector<ChunkStamp> edits = FARVOX_TRY(edits_under(key.column));
    if (std::ranges::none_of(edits, [&](const ChunkStamp& edit) { return key.is_column() || edit.key.y == key.y; })) {
        return PieceDraft{generated_piece(key)};
    }
    if (key.column.level == 0) {
        EncodedPiece edited = FARVOX_TRY(edited_piece(key, edits));
        return PieceDraft{std::move(edited)};
    }

    auto count = std::make_shared<TallyCount>(start_count(key.column, std::move(edits)));
    std::optional<EncodedPiece> whole = FARVOX_TRY(refine(*count));
    if (whole) {
        return PieceDraft{*std::move(whole)};
    }
    PieceDraft draft{generated_piece(key), std::move(count)};
    draft.piece.provisional = true;
    return draft;
}

Result<std::optional<EncodedPiece>> ColumnSource::refine(TallyCount& count) const {
    const std::optional<StampedTally> counted = FARVOX_TRY(count.advance(chunks_per_step));
    return counted ? std::optional(piece_of(far_column(count.key(), *counted))) : std::nullopt;
}

Result<std::optional<EncodedPiece>> ColumnSource::piece_in_steps(ColumnKey key,
                                                                 std::shared_ptr<TallyCount>& count) const {
    if (count) {
        return refine(*count);
    }
    PieceDraft draft = FARVOX_TRY(piece({key}));
    count = std::move(draft.count);
    return count ? std::nullopt : std::optional(std::move(draft.piece));
}

SavedColumn ColumnSource::generated_column(ColumnKey key) const {
    SavedColumn saved{terrain_.column(key)};
    saved.generated_floor = saved.column.floor;
    if (terrain_.generator().was_unreadable(key)) {
        for (int32_t y = lowest_chunk(key.level); y <= highest_chunk(key.level); ++y) {
            saved.damaged.push_back(y);
        }
    }
    return saved;
}

EncodedPiece ColumnSource::generated_piece(PieceKey key) const {
    Bytes bytes = terrain_.encoded(key);
    return {.damaged = terrain_.generator().was_unreadable(key.column), .bytes = std::move(bytes)};
}

Result<EncodedPiece> ColumnSource::edited_piece(PieceKey key, std::span<const ChunkStamp> edits) const {
    if (key.is_column()) {
        SavedColumn saved = generated_column(key.column);
        FARVOX_TRY(add_chunks(saved, edits));
        return piece_of(saved);
    }
    LoadedChunk loaded = FARVOX_TRY(load_chunk(key.chunk()));
    return EncodedPiece{loaded.stamp, !loaded.chunk, loaded.chunk ? std::move(loaded.blob) : encode_chunk(*stand_in_)};
}

std::vector<SkyChange> ColumnSource::update_record(SavedColumn& saved, int32_t y,
                                                   std::span<const CellEdit> edits) const {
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

void ColumnSource::update_whole_record(SavedColumn& saved, int32_t y) const {
    update_record(saved, y, top_slice());
}

void ColumnSource::remake_record(SavedColumn& saved) const {
    const Column before = std::exchange(saved.column, terrain_.column(saved.column.key));
    saved.generated_floor = saved.column.floor;
    for (const auto& [y, chunk] : before.chunks) {
        saved.column.put(y, chunk);
    }
    if (!saved.column.chunks.empty()) {
        update_whole_record(saved, saved.column.chunks.back().y);
    }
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
    std::optional<StoredChunk> stored = FARVOX_TRY(store_.load_chunk(key));
    if (!stored) {
        return fail("world.db lists chunk {} {} {} and does not hold it", key.x, key.y, key.z);
    }

    Result<Chunk> chunk = decode_chunk(stored->blob, registry().size());
    if (!chunk) {
        const BlockPos first = key.block();
        log::error("the edited chunk at {} {} {} is damaged, and is kept as it is and closed to edits until "
                   "restorechunk rebuilds it: {}",
                   first.x, first.y, first.z, chunk.error().message);
    }
    return LoadedChunk{chunk ? share(*std::move(chunk)) : nullptr, stored->stamp, std::move(stored->blob)};
}

Result<> ColumnSource::add_chunks(SavedColumn& saved, std::span<const ChunkStamp> edits) const {
    for (const ChunkStamp& edit : edits) {
        const LoadedChunk loaded = FARVOX_TRY(load_chunk(edit.key));
        saved.column.put(edit.key.y, loaded.chunk ? loaded.chunk : stand_in_);
        saved.stamp += loaded.stamp;
        if (!loaded.chunk) {
            saved.damaged.push_back(edit.key.y);
        }
    }
    update_whole_record(saved, saved.column.chunks.back().y);
    return {};
}

TallyCount ColumnSource::start_count(ColumnKey key, std::vector<ChunkStamp> edits) const {
    return {key, std::move(edits), terrain_.store(), std::bind_front(&ColumnSource::tally_blocks, this),
            [this](ColumnKey child, const Tally& tally) {
                return tally_for_parent(terrain_.column(child), tally, registry());
            }};
}

SavedColumn ColumnSource::far_column(ColumnKey key, const StampedTally& counted) const {
    SavedColumn saved = generated_column(key);
    saved.column = with_lines(saved.column, counted.tally, registry());
    saved.stamp = counted.stamp;
    if (counted.damaged) {
        saved.damaged.push_back(saved.column.floor);
    }
    return saved;
}

Result<StampedTally> ColumnSource::tally_blocks(ColumnKey key, std::span<const ChunkStamp> edits) const {
    Column generated = terrain_.column(key);
    for (const ChunkStamp& edit : edits) {
        unbury(generated, edit.key.y);
    }
    SavedColumn saved{generated, generated.floor};
    FARVOX_TRY(add_chunks(saved, edits)); // their stamps may be newer than the list's

    std::vector<int32_t> heights(edits.size());
    std::ranges::transform(edits, heights.begin(), [](const ChunkStamp& edit) { return edit.key.y; });
    return StampedTally{tally_of_blocks(saved.column, generated, heights, registry()), saved.stamp,
                        !saved.damaged.empty() || terrain_.generator().was_unreadable(key)};
}

} // namespace farvox::server
