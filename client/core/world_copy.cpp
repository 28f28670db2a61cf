#include "client/core/world_copy.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

// Of one column. Then they are packed into its chunks, though nobody has asked for those.
constexpr size_t unpacked_edits = 1024;

// Gives `column` the pointers of `before` wherever the contents are equal, and tells whether they all are. So an edit
// that was predicted is not meshed again when it is confirmed.
bool share_equal_parts(Column& column, const Column& before) {
    if (column.record != before.record && *column.record == *before.record) {
        column.record = before.record;
    }
    bool same =
        column.record == before.record && column.floor == before.floor && column.chunks.size() == before.chunks.size();
    for (PlacedChunk& placed : column.chunks) {
        const ChunkPtr old = before.find(placed.y);
        if (old && old != placed.chunk && *old == *placed.chunk) {
            placed.chunk = old;
        }
        same = same && old == placed.chunk;
    }
    return same;
}

} // namespace

WorldCopy::WorldCopy(Catalogue catalogue, bool record_changes, size_t max_bytes)
    : catalogue_(std::move(catalogue)), record_changes_(record_changes), max_bytes_(max_bytes) {}

Result<> WorldCopy::change_catalogue(Catalogue catalogue) {
    if (catalogue.blocks->size() < catalogue_.blocks->size() || catalogue.biomes.size() < catalogue_.biomes.size() ||
        catalogue.items->items().size() < catalogue_.items->items().size() ||
        catalogue.entity_kinds->all().size() < catalogue_.entity_kinds->all().size()) {
        return fail("a new catalogue is shorter than the one before");
    }
    catalogue_ = std::move(catalogue);
    for (const auto& [key, loaded] : columns_) {
        record({key, loaded.shown});
    }
    return {};
}

std::optional<StateId> WorldCopy::block(BlockPos pos) const {
    const auto found = in_world(pos) ? columns_.find(column_of(pos)) : columns_.end();
    if (found == columns_.end()) {
        return std::nullopt;
    }
    const std::optional<StateId> pending = found->second.pending.find(pos);
    return pending && !is_predicted(pos) ? pending : found->second.shown->at(chunk_of(pos).y, local_of(pos));
}

std::optional<int32_t> WorldCopy::sky_height(BlockPos pos) const {
    const auto found = columns_.find(column_of(pos));
    if (found == columns_.end()) {
        return std::nullopt;
    }
    return found->second.confirmed->record->sky_height[local_of(pos).column_index()];
}

bool WorldCopy::is_predicted(BlockPos pos) const {
    return std::ranges::any_of(predictions_, [&](const auto& entry) { return entry.second.pos == pos; });
}

ColumnPtr WorldCopy::column(ColumnKey key) const {
    const auto found = columns_.find(key);
    return found == columns_.end() ? nullptr : snapshot_of(found->second);
}

ColumnPtr WorldCopy::snapshot_of(const Loaded& loaded) const {
    if (loaded.pending.empty()) {
        return loaded.shown;
    }
    if (!loaded.snapshot) {
        Column column = *loaded.confirmed;
        loaded.pending.pack_into(column);
        column = with_predictions(std::move(column));
        share_equal_parts(column, *loaded.shown);
        loaded.snapshot = share(std::move(column));
    }
    return loaded.snapshot;
}

std::vector<ColumnPtr> WorldCopy::columns() const {
    std::vector<ColumnPtr> all;
    all.reserve(columns_.size());
    for (const auto& [key, loaded] : columns_) {
        all.push_back(snapshot_of(loaded));
    }
    return all;
}

ViewProgress WorldCopy::progress(const View& view) const {
    ViewProgress progress{.ground = true, .horizon = true};
    const auto count = [&](PieceKey key, bool loaded) {
        ++progress.wanted;
        progress.loaded += loaded ? 1 : 0;
        progress.ground = progress.ground && (loaded || !view.is_ground(key));
    };

    const int top = view.settings.top_level();
    for (int level = 0; level <= top; ++level) {
        for (const ColumnKey key : view.columns(level)) {
            const auto found = columns_.find(key);
            const Column* column = found == columns_.end() ? nullptr : found->second.confirmed.get();
            count({key}, column != nullptr);
            progress.horizon = progress.horizon && (column != nullptr || level < top);
            if (column != nullptr) {
                view.for_each_buried(key, column->floor, [&](int32_t y) { count({key, y}, !column->is_buried(y)); });
            }
        }
    }
    return progress;
}

std::vector<ColumnChange> WorldCopy::take_changes() {
    for (const ColumnKey key : to_pack_) {
        if (const auto found = columns_.find(key); found != columns_.end()) {
            pack(found->second);
        }
    }
    to_pack_.clear();

    std::vector<ColumnChange> changes;
    changes.reserve(changes_.size());
    for (auto& [key, change] : changes_) {
        changes.push_back(std::move(change));
    }
    changes_.clear();
    return changes;
}

Result<> WorldCopy::load(PieceKey key, ByteView encoded) {
    FARVOX_TRY(check_memory());
    if (key.is_column()) {
        if (columns_.size() >= limits::client_columns && !columns_.contains(key.column)) {
            return fail("the server sent more than {} columns", limits::client_columns);
        }
        Result<Column> column = decode_column(key.column, encoded, {registry().size(), catalogue_.biomes.size()});
        FARVOX_TRY(column);
        show(*std::move(column), {}, false);
        forget_contents(key.column);
    } else if (const auto found = columns_.find(key.column); found != columns_.end()) {
        Result<Chunk> chunk = decode_chunk(encoded, registry().size());
        FARVOX_TRY(chunk);
        pack(found->second);
        Column column = *found->second.confirmed;
        column.put(key.y, share(*std::move(chunk)));
        show(std::move(column), {}, false);
    }
    return {};
}

void WorldCopy::unload(PieceKey key) {
    const auto found = columns_.find(key.column);
    if (found == columns_.end()) {
        return;
    }
    if (!key.is_column()) {
        pack(found->second);
        Column column = *found->second.confirmed;
        column.put(key.y, nullptr);
        show(std::move(column), {}, false);
        return;
    }

    held_bytes_ -= found->second.bytes;
    columns_.erase(found);
    record({.key = key.column});
    forget_contents(key.column);
}

Result<> WorldCopy::check_memory() const {
    if (held_bytes_ > max_bytes_) {
        return fail("the terrain that it sent takes more than {} MiB", max_bytes_ / limits::mib);
    }
    return {};
}

void WorldCopy::forget_contents(ColumnKey key) {
    // Signs sort by x first.
    auto sign = signs_.lower_bound({key.first_block_x(), limits::world_bottom - 1, 0});
    while (key.level == 0 && sign != signs_.end() && column_of(sign->first).x == key.x) {
        sign = column_of(sign->first) == key ? signs_.erase(sign) : std::next(sign);
    }
}

Result<> WorldCopy::apply(const message::BlocksChanged& changed, const OnEdit& on_edit) {
    const auto found = columns_.find(changed.chunk.column());
    if (found == columns_.end()) {
        return {};
    }
    Loaded& loaded = found->second;
    if (changed.floor != loaded.confirmed->floor) {
        pack(loaded);
        Column column = *loaded.confirmed;
        column.move_floor(changed.floor);
        show(std::move(column), {}, false);
    }

    if (record_changes_ && loaded.pending.empty()) {
        to_pack_.push_back(found->first);
    }
    for (const CellEdit& edit : changed.edits) {
        if (edit.state >= registry().size()) {
            return fail("the server set state {}, and only {} are known", edit.state, registry().size());
        }
        const LocalPos cell = LocalPos::from_index(edit.cell);
        const BlockPos pos = changed.chunk.block(cell);
        const std::optional<StateId> pending = loaded.pending.find(pos);
        if (const std::optional<StateId> before = pending ? pending : loaded.confirmed->at(changed.chunk.y, cell)) {
            loaded.pending.set(pos, edit.state);
            on_edit(pos, *before, edit.state);
        }
    }
    loaded.pending.add_sky(changed.sky);
    loaded.snapshot = nullptr;
    if (loaded.pending.size() >= unpacked_edits) {
        pack(loaded);
    }
    return check_memory();
}

void WorldCopy::apply(const Sign& sign, BlockPos player) {
    if (sign.text.empty()) {
        signs_.erase(sign.pos);
    } else if (columns_.contains(column_of(sign.pos))) {
        signs_[sign.pos] = sign.text;
    }
    if (signs_.size() > limits::client_signs) {
        forget_far_signs(player);
    }
}

void WorldCopy::forget_far_signs(BlockPos player) {
    std::vector<std::pair<double, BlockPos>> by_distance;
    by_distance.reserve(signs_.size());
    for (const auto& [pos, text] : signs_) {
        by_distance.emplace_back(glm::distance(corner_of(pos), corner_of(player)), pos);
    }
    const auto middle = by_distance.begin() + std::ssize(by_distance) / 2;
    std::ranges::nth_element(by_distance, middle);
    std::for_each(middle, by_distance.end(), [&](const auto& far) { signs_.erase(far.second); });
}

void WorldCopy::predict(RequestId id, std::span<const BlockEdit> edits) {
    for (const BlockEdit& edit : edits) {
        predictions_.emplace(id, edit);
    }
    show_own(edits);
}

void WorldCopy::end_prediction(RequestId id) {
    std::vector<BlockEdit> ended;
    while (const auto prediction = predictions_.extract(id)) {
        ended.push_back(prediction.mapped());
    }
    show_own(ended);
}

// The edits of one request lie above each other.
void WorldCopy::show_own(std::span<const BlockEdit> edits) {
    const auto found = edits.empty() ? columns_.end() : columns_.find(column_of(edits.front().pos));
    if (found != columns_.end()) {
        std::vector<BlockPos> edited(edits.size());
        std::ranges::transform(edits, edited.begin(), &BlockEdit::pos);
        Column column = *found->second.confirmed;
        const std::vector<BlockPos> pending = found->second.pending.pack_into(column);
        edited.insert(edited.end(), pending.begin(), pending.end());
        show(std::move(column), std::move(edited), true);
    }
}

void WorldCopy::pack(Loaded& loaded) {
    if (!loaded.pending.empty()) {
        Column column = *loaded.confirmed;
        std::vector<BlockPos> edited = loaded.pending.pack_into(column);
        show(std::move(column), std::move(edited), false);
    }
}

// `confirmed` has the pending edits, or replaces them.
void WorldCopy::show(Column confirmed, std::vector<BlockPos> edited, bool own_edit) {
    Loaded& loaded = columns_[confirmed.key];
    loaded.pending = {};
    loaded.snapshot = nullptr;
    held_bytes_ -= std::exchange(loaded.bytes, 0);
    for (const PlacedChunk& placed : confirmed.chunks) {
        loaded.bytes += placed.chunk->memory_bytes();
    }
    held_bytes_ += loaded.bytes;

    Column shown = with_predictions(confirmed);
    loaded.confirmed = share(std::move(confirmed));
    if (!loaded.shown || !share_equal_parts(shown, *loaded.shown)) {
        loaded.shown = share(std::move(shown));
        record({loaded.shown->key, loaded.shown, std::move(edited), own_edit});
    }
}

Column WorldCopy::with_predictions(Column column) const {
    std::map<int32_t, std::vector<CellEdit>> by_chunk;
    for (const auto& [id, prediction] : predictions_) {
        if (column_of(prediction.pos) == column.key) {
            const auto cell = static_cast<uint16_t>(local_of(prediction.pos).index());
            by_chunk[chunk_of(prediction.pos).y].push_back({cell, prediction.state});
        }
    }
    for (const auto& [y, edits] : by_chunk) {
        column.edit(y, edits);
        update_sky(column, y, edits, registry());
    }
    return column;
}

void WorldCopy::record(ColumnChange change) {
    if (!record_changes_) {
        return;
    }
    const auto [place, is_first] = changes_.try_emplace(change.key);
    if (const ColumnChange& earlier = place->second; !is_first) {
        change.own_edit = change.own_edit || earlier.own_edit;
        const size_t total = earlier.edited.size() + change.edited.size();
        if (earlier.edited.empty() || change.edited.empty() || total > limits::edits_per_message) {
            change.edited.clear();
        } else {
            change.edited.insert(change.edited.end(), earlier.edited.begin(), earlier.edited.end());
        }
    }
    place->second = std::move(change);
}

} // namespace farvox::client
