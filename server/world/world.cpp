#include "server/world/world.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/world/cell_reader.hpp"
#include "server/world/kept_data.hpp"
#include "server/world/limits.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// A little more than a player's reach.
constexpr int32_t touch_blocks = 9;

constexpr Duration in_use_for = std::chrono::seconds(2);
constexpr Duration idle_kept_for = std::chrono::seconds(30);

// One row more than a column that is not crowded can have.
Result<ColumnData> read_column_data(const WorldStore& store, ColumnKey key, const ChunkData::Blocks& loot = {}) {
    std::vector<PlacedBlockData> rows = FARVOX_TRY(store.load_block_data(key.x, key.z, limits::data_with_column + 1));
    return ColumnData(rows.size() > limits::data_with_column ? std::move(rows) : with_loot(std::move(rows), loot));
}

// `loot` is that of its column.
Result<ChunkData> read_chunk_data(const WorldStore& store, ChunkKey key, ChunkData::Blocks loot) {
    std::vector<PlacedBlockData> rows = FARVOX_TRY(store.load_block_data(key));
    std::erase_if(loot, [&](const auto& entry) { return chunk_of(entry.first) != key; });
    return ChunkData(with_loot(std::move(rows), std::move(loot)));
}

} // namespace

World::World(const ColumnSource& source, WorldStore& store, Jobs& jobs, std::span<const ChunkStamp> saved,
             const Content* content)
    : source_(source), store_(store), stamps_(store.origin().stamp_salt, saved), loads_(jobs), data_loads_(jobs),
      saved_(store.save_status()) {
    next_commit_ = saved_.saved_sequence + 1;
    if (content != nullptr) {
        loot_.emplace(*content, source);
    }
}

std::optional<StateId> World::block(BlockPos pos) const {
    const ResidentColumn* resident = in_world(pos) ? find(column_of(pos)) : nullptr;
    return resident == nullptr ? std::nullopt : resident->saved.column.at(chunk_of(pos).y, local_of(pos));
}

std::optional<int32_t> World::sky_height(BlockPos pos) const {
    const ResidentColumn* resident = find(column_of(pos));
    if (resident == nullptr) {
        return std::nullopt;
    }
    return resident->saved.column.record->sky_height[local_of(pos).column_index()];
}

const ResidentColumn* World::find(ColumnKey key) const {
    if (last_found_ == nullptr || last_found_->saved.column.key != key) {
        const auto found = residents_.find(key);
        last_found_ = found == residents_.end() ? nullptr : &found->second;
    }
    return last_found_;
}

const ResidentColumn* World::request(ColumnKey key, Priority priority, TimePoint now) {
    if (const auto found = residents_.find(key); found != residents_.end()) {
        found->second.used_at = now;
        return &found->second;
    }

    const auto keep = [this, key, now](Result<ResidentColumn> loaded) {
        if (!loaded) {
            log::error("{}", loaded.error().message);
            return false;
        }
        // A command may have loaded the column meanwhile, or even changed and saved it.
        if (loaded->saved.stamp == stamps_.of({key})) {
            loaded->used_at = now;
            residents_.try_emplace(key, *std::move(loaded));
        }
        return true;
    };
    loads_.want(
        key, priority, now, [this, key] { return read(key); }, keep);
    return nullptr;
}

void World::request_around(BlockPos centre, TimePoint now) {
    const ChunkKey low = chunk_of({centre.x - touch_blocks, centre.y - touch_blocks, centre.z - touch_blocks});
    const ChunkKey high = chunk_of({centre.x + touch_blocks, centre.y + touch_blocks, centre.z + touch_blocks});
    for (int32_t z = low.z; z <= high.z; ++z) {
        for (int32_t x = low.x; x <= high.x; ++x) {
            const ColumnKey key{0, x, z};
            const ResidentColumn* resident = in_world(key) ? request(key, ground_priority, now) : nullptr;
            if (resident == nullptr) {
                continue;
            }
            for (int32_t y = std::max(low.y, lowest_chunk(0)); y <= high.y && y < resident->saved.column.floor; ++y) {
                source_.unbury(residents_[key].saved.column, y);
            }
            for (int32_t y = low.y; y <= high.y && resident->data.is_crowded(); ++y) {
                request_data(key.chunk(y), ground_priority, now);
            }
        }
    }
}

void World::request_ahead(BlockPos pos, TimePoint now, int32_t further) {
    const int32_t reach = touch_blocks + further;
    const ColumnKey low = column_of({pos.x - reach, 0, pos.z - reach});
    const ColumnKey high = column_of({pos.x + reach, 0, pos.z + reach});
    for (ColumnKey key = low; key.z <= high.z; ++key.z) {
        for (key.x = low.x; key.x <= high.x; ++key.x) {
            if (in_world(key)) {
                request(key, ground_priority + 1, now);
            }
        }
    }
}

Result<> World::load_now(ChunkKey key, TimePoint now) {
    FARVOX_ASSERT(in_world(key));
    if (find(key.column()) == nullptr) {
        ResidentColumn loaded = FARVOX_TRY(read(key.column()));
        residents_.emplace(key.column(), std::move(loaded));
    }
    ResidentColumn& resident = residents_[key.column()];
    resident.used_at = now;
    source_.unbury(resident.saved.column, key.y);
    return read_data_now(resident, key);
}

// Runs on a worker too, so it touches only the source, the loot and the store.
Result<ResidentColumn> World::read(ColumnKey key) const {
    SavedColumn saved = FARVOX_TRY(source_.column(key));
    ChunkData::Blocks loot = loot_ ? loot_->in(saved.column) : ChunkData::Blocks();
    ColumnData data = FARVOX_TRY(read_column_data(store_, key, loot));
    return ResidentColumn{.saved = std::move(saved), .data = std::move(data), .loot = std::move(loot)};
}

Outcome World::check_writable(ChunkKey key) const {
    if (!in_world(key)) {
        return Outcome::outside_world;
    }
    const ResidentColumn* resident = find(key.column());
    if (resident == nullptr || resident->saved.column.is_buried(key.y)) {
        return Outcome::not_loaded;
    }
    if (std::ranges::count(resident->saved.damaged, key.y) > 0) {
        return Outcome::damaged;
    }
    if (data_in(key) == nullptr) {
        return Outcome::not_loaded;
    }
    return saved_.error ? Outcome::cannot_save : Outcome::accepted;
}

size_t World::edit(ChunkKey key, std::span<const CellEdit> edits, const Cause& cause) {
    FARVOX_ASSERT(check_writable(key) == Outcome::accepted);
    ResidentColumn& resident = residents_[key.column()];
    Column& column = resident.saved.column;

    // Every edit is written, and the next overwrites one that changes nothing.
    ChunkChange changed{key, std::vector<CellEdit>(edits.size())};
    std::vector<StateId> replaced(edits.size());
    const ChunkPtr chunk = column.find(key.y);
    const CellReader present(chunk.get(), edits.size());
    size_t count = 0;
    for (const CellEdit& edit : edits) {
        const StateId before = present[edit.cell];
        changed.edits[count] = edit;
        replaced[count] = before;
        count += before != edit.state ? 1 : 0;
    }
    changed.edits.resize(count);
    replaced.resize(count);

    const ChunkData& data = *resident.data.chunk(key.y);
    for (size_t n = 0; n < count && !data.blocks().empty(); ++n) {
        const BlockPos pos = key.block(LocalPos::from_index(changed.edits[n].cell));
        if (const BlockData* held = data.find(pos)) {
            if (auto kept = kept_data(*held, registry()[replaced[n]], registry()[changed.edits[n].state]);
                kept != *held) {
                replace_data(pos, std::move(kept), cause, true);
            }
        }
    }
    if (changed.edits.empty()) {
        return 0;
    }

    ++revision_;
    stamps_.change(key, stamp_difference(stamps_.salt(), key, changed.edits, replaced), next_commit_);
    const int32_t floor_before = column.floor;
    column.edit(key.y, changed.edits);
    changed.sky = source_.update_record(resident.saved, key.y, changed.edits);
    changed.floor = column.floor;
    resident.last_commit = next_commit_;
    changed_chunks_.insert(key);
    for (WorldListener* listener : listeners_) {
        listener->blocks_edited({cause, changed, replaced, floor_before});
    }
    return changed.edits.size();
}

void World::set_block(BlockPos pos, StateId state, const Cause& cause) {
    edit(chunk_of(pos), std::array{CellEdit{static_cast<uint16_t>(local_of(pos).index()), state}}, cause);
}

void World::remake_records(std::span<const StateId> changed) {
    FARVOX_ASSERT(std::ranges::is_sorted(changed));
    const auto is_affected = [&](const PlacedChunk& placed) {
        return std::ranges::any_of(placed.chunk->palette(),
                                   [&](StateId state) { return std::ranges::binary_search(changed, state); });
    };
    loads_.cancel_all();
    for (auto& [key, resident] : residents_) {
        if (std::ranges::any_of(resident.saved.column.chunks, is_affected)) {
            source_.remake_record(resident.saved);
        }
    }
}

void World::mend(ChunkKey key, ChunkPtr chunk, Stamp stamp) {
    FARVOX_ASSERT(check_writable(key) == Outcome::damaged);
    ResidentColumn& resident = residents_[key.column()];
    ++revision_;
    std::erase(resident.saved.damaged, key.y);
    resident.saved.column.put(key.y, std::move(chunk));
    source_.update_whole_record(resident.saved, key.y);
    stamps_.set(key, stamp, next_commit_);
    resident.last_commit = next_commit_;
    changed_chunks_.insert(key);
    for (WorldListener* listener : listeners_) {
        listener->chunk_mended(key);
    }
}

const BlockData* World::data(BlockPos pos) const {
    const ChunkData* chunk = data_in(chunk_of(pos));
    return chunk == nullptr ? nullptr : chunk->find(pos);
}

const ChunkData* World::data_in(ChunkKey key) const {
    const ResidentColumn* resident = find(key.column());
    if (resident == nullptr) {
        return nullptr;
    }
    if (const Result<> read = read_data_now(*resident, key); !read) {
        log::error("{}", read.error().message);
    }
    return resident->data.chunk(key.y);
}

Result<> World::read_data_now(const ResidentColumn& resident, ChunkKey key) const {
    if (resident.data.chunk(key.y) == nullptr) {
        resident.data.put_read(key.y, FARVOX_TRY(read_chunk_data(store_, key, resident.loot)));
    }
    return {};
}

const ChunkData* World::request_data(ChunkKey key, Priority priority, TimePoint now) {
    const ResidentColumn* resident = request(key.column(), priority, now);
    const ChunkData* data = resident == nullptr ? nullptr : resident->data.chunk(key.y);
    if (resident == nullptr || data != nullptr) {
        return data;
    }

    // A chunk that is unread has no changes, so what the worker finds is current unless it was read meanwhile.
    const auto keep = [this, key](Result<ChunkData> loaded) {
        if (!loaded) {
            log::error("{}", loaded.error().message);
            return false;
        }
        if (const ResidentColumn* column = find(key.column()); column && column->data.chunk(key.y) == nullptr) {
            column->data.put_read(key.y, *std::move(loaded));
        }
        return true;
    };
    data_loads_.want(
        key, priority, now, [&store = store_, key, loot = resident->loot] { return read_chunk_data(store, key, loot); },
        keep);
    return nullptr;
}

std::optional<std::vector<PlacedBlockData>> World::data_unless_crowded(ColumnKey key) const {
    const auto unless_crowded = [](const ColumnData& data) {
        return data.is_crowded() ? std::nullopt : std::optional(data.all());
    };
    if (const ResidentColumn* resident = find(key)) {
        return unless_crowded(resident->data);
    }
    const Result<ColumnData> data = read_column_data(store_, key);
    if (!data) {
        log::error("{}", data.error().message);
        return std::nullopt; // so it is tried again for those who come near
    }
    return unless_crowded(*data);
}

Outcome World::set_data(BlockPos pos, std::optional<BlockData> data, const Cause& cause) {
    if (const Outcome writable = check_writable(chunk_of(pos)); writable != Outcome::accepted) {
        return writable;
    }
    replace_data(pos, std::move(data), cause, false);
    return Outcome::accepted;
}

Outcome World::write_sign(const Sign& sign, const Cause& cause) {
    if (!registry()[block(sign.pos).value_or(air)].holds_text) {
        return Outcome::nothing_there;
    }
    if (!check_sign_text(sign.text)) {
        return Outcome::bad_text;
    }
    return set_data(sign.pos, with_field(data(sign.pos), text_field, sign.text), cause);
}

void World::replace_data(BlockPos pos, std::optional<BlockData> data, const Cause& cause, bool with_block) {
    ResidentColumn& resident = residents_[column_of(pos)];
    ++revision_;
    const std::optional<BlockData> before = resident.data.exchange(pos, data);
    const BlockData* after = resident.data.chunk(chunk_of(pos).y)->find(pos);
    resident.last_commit = next_commit_;
    changed_data_.push_back({pos, !data && resident.loot.contains(pos) ? spent_loot() : std::move(data)});
    for (WorldListener* listener : listeners_) {
        listener->data_edited({cause, pos, before ? &*before : nullptr, after, with_block});
    }
}

Commit World::commit(Commit commit) {
    for (const ChunkKey key : std::exchange(changed_chunks_, {})) {
        const ChunkPtr chunk = residents_[key.column()].saved.column.find(key.y);
        commit.chunks.push_back({key, chunk, stamps_.of({key.column(), key.y})});
    }
    commit.block_data = std::exchange(changed_data_, {});
    for (WorldListener* listener : listeners_) {
        listener->add_to(commit);
    }
    if (commit.empty()) {
        return commit;
    }
    commit.sequence = next_commit_++;
    return store_.submit(std::move(commit));
}

void World::poll_saves() {
    if (saved_.saved_sequence + 1 < next_commit_) {
        ++revision_;
        saved_ = store_.save_status();
    }
}

void World::tidy(TimePoint now) {
    loads_.cancel_unwanted(now);
    data_loads_.cancel_unwanted(now); // long before their column may go

    // One that is still being loaded stays, or the load could bring back what it was before its block data changed.
    size_t idle = 0;
    ++revision_;
    last_found_ = nullptr;
    std::erase_if(residents_, [&](const auto& entry) {
        const auto& [key, resident] = entry;
        if (now - resident.used_at < in_use_for || resident.last_commit > saved_commit() || loads_.contains(key)) {
            return false;
        }
        return now - resident.used_at > idle_kept_for || ++idle > limits::idle_columns;
    });
}

} // namespace farvox::server
