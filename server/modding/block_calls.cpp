#include "server/modding/block_calls.hpp"

#include "common/base/log.hpp"
#include "server/modding/limits.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

bool is_watched(const std::vector<bool>& watched, StateId state) {
    return state < watched.size() && watched[state];
}

// The watched blocks in and beside one chunk. Most chunks have none, which their palettes show.
class WatchedCells {
public:
    WatchedCells(World& world, const std::vector<bool>& watched, ChunkKey centre, TimePoint now)
        : world_(world), watched_(watched), centre_(centre), now_(now), own_(open(centre)) {}

    bool has_any_inside() const { return own_ != nullptr; }

    // `pos` lies towards `face` from a cell of the chunk.
    bool has(BlockPos pos, Face face) {
        const Chunk* chunk = own_.get();
        if (chunk_of(pos) != centre_) {
            std::optional<ChunkPtr>& beside = beside_[static_cast<size_t>(face)];
            if (!beside) {
                beside = open(chunk_of(pos));
            }
            chunk = beside->get();
        }
        return chunk != nullptr && is_watched(watched_, chunk->at(local_of(pos)));
    }

private:
    // Null if it has none.
    ChunkPtr open(ChunkKey key) const {
        const ChunkPtr chunk =
            in_world(key) && world_.load_now(key, now_) ? world_.find(key.column())->saved.column.find(key.y) : nullptr;
        const auto is_wanted = [this](StateId state) { return is_watched(watched_, state); };
        return chunk && std::ranges::any_of(chunk->palette(), is_wanted) ? chunk : nullptr;
    }

    World& world_;
    const std::vector<bool>& watched_;
    ChunkKey centre_;
    TimePoint now_;
    ChunkPtr own_;
    std::array<std::optional<ChunkPtr>, face_count> beside_;
};

} // namespace

BlockCalls::BlockCalls(World& world, const ModRecords& stored)
    : world_(world), age_at_start_(stored.age.value_or(0)), age_(age_at_start_) {
    for (const auto& [key, call] : stored.block_calls) {
        if (call && call->before < world.registry().size()) {
            add(place_of(key.pos, key.kind, key.mod), *call).has_row = true;
        }
    }
    unsaved_.clear();
}

void BlockCalls::advance(uint32_t tick, TimePoint now) {
    age_ = age_at_start_ + tick;
    now_ = now;
}

void BlockCalls::watch(const std::string& mod, std::optional<WatchedBlocks> watched) {
    queues_[mod].watched = std::move(watched);
}

Result<> BlockCalls::start_timer(const std::string& mod, BlockPos pos, int64_t ticks, std::string player) {
    stop_timer(mod, pos);
    if (queues_[mod].timers >= limits::mod_block_timers) {
        return fail("{} has {} block timers running, which is the limit", mod, limits::mod_block_timers);
    }
    add(place_of(pos, BlockCallKind::timer, mod), {age_ + ticks, world_.block(pos).value_or(air), std::move(player)});
    return {};
}

void BlockCalls::stop_timer(const std::string& mod, BlockPos pos) {
    if (const auto found = entries_.find(place_of(pos, BlockCallKind::timer, mod)); found != entries_.end()) {
        remove(found);
    }
}

std::optional<int64_t> BlockCalls::ticks_left(const std::string& mod, BlockPos pos) const {
    const auto found = entries_.find(place_of(pos, BlockCallKind::timer, mod));
    return found == entries_.end() ? std::nullopt : std::optional(std::max<int64_t>(found->second.call.due - age_, 0));
}

std::vector<BlockCalls::Timer> BlockCalls::take_timers(BlockPos pos) {
    std::vector<Timer> timers;
    auto entry = entries_.lower_bound(place_of(pos, BlockCallKind::timer, ""));
    while (entry != entries_.end() && entry->first.pos() == pos && entry->first.kind == BlockCallKind::timer) {
        timers.push_back({entry->first.mod, entry->second.call});
        entry = remove(entry);
    }
    return timers;
}

void BlockCalls::put_timers(BlockPos pos, const std::vector<Timer>& timers) {
    for (const auto& [mod, call] : timers) {
        stop_timer(mod, pos);
        add(place_of(pos, BlockCallKind::timer, mod), call);
    }
}

std::optional<BlockCall> BlockCalls::take_due(const std::string& mod, uint64_t round) {
    const auto& by_due = queues_[mod].by_due;
    if (by_due.empty() || by_due.begin()->first >= std::pair(age_, round)) {
        return std::nullopt;
    }
    const auto entry = by_due.begin()->second;
    BlockCall call{entry->first.pos(), entry->first.kind, entry->second.call.before, entry->second.call.player};
    remove(entry);
    return call;
}

bool BlockCalls::has_work_within(int64_t ticks) const {
    return std::ranges::any_of(queues_, [&](const auto& entry) {
        const Queue& queue = entry.second;
        return queue.watched && !queue.by_due.empty() && queue.by_due.begin()->first.first <= age_ + ticks;
    });
}

void BlockCalls::blocks_edited(const BlocksEdited& edit) {
    end_timers_of_replaced(edit);
    for (const auto& [mod, queue] : queues_) {
        if (queue.watched && !queue.watched->changes.empty()) {
            tell_changes(mod, queue.watched->changes, edit);
        }
        if (queue.watched && !queue.watched->neighbours.empty()) {
            tell_neighbours(mod, queue.watched->neighbours, edit);
        }
    }
}

void BlockCalls::add_to(Commit& commit) {
    for (const Place& place : std::exchange(stale_rows_, {})) {
        commit.mods.block_calls[{place.mod, place.pos(), place.kind}] = std::nullopt;
    }
    for (const Place& place : std::exchange(unsaved_, {})) {
        Entry& entry = entries_.at(place);
        entry.has_row = true;
        commit.mods.block_calls[{place.mod, place.pos(), place.kind}] = entry.call;
    }
    if (std::exchange(must_save_age_, false) || !commit.empty()) {
        commit.mods.age = age_;
    }
}

BlockCalls::Place BlockCalls::place_of(BlockPos pos, BlockCallKind kind, std::string mod) {
    return {chunk_of(pos), local_of(pos).index(), kind, std::move(mod)};
}

BlockCalls::Entry& BlockCalls::add(Place place, StoredBlockCall call) {
    Queue& queue = queues_[place.mod];
    queue.timers += place.kind == BlockCallKind::timer ? 1 : 0;
    unsaved_.insert(place);
    const auto [entry, is_new] = entries_.try_emplace(std::move(place), Entry{std::move(call), next_turn_++});
    FARVOX_ASSERT(is_new);
    queue.by_due.emplace(std::pair(entry->second.call.due, entry->second.turn), entry);
    return entry->second;
}

BlockCalls::Entries::iterator BlockCalls::remove(Entries::iterator entry) {
    const Place& place = entry->first;
    Queue& queue = queues_[place.mod];
    queue.timers -= place.kind == BlockCallKind::timer ? 1 : 0;
    queue.by_due.erase({entry->second.call.due, entry->second.turn});
    unsaved_.erase(place);
    if (entry->second.has_row) {
        stale_rows_.insert(place);
    }
    return entries_.erase(entry);
}

// A call that waits already stands for this change too.
void BlockCalls::tell(const std::string& mod, BlockPos pos, BlockCallKind kind, StateId before, const Cause& cause) {
    Queue& queue = queues_[mod];
    const size_t waiting = queue.by_due.size() - queue.timers;
    if (waiting >= limits::mod_unheard_changes) {
        if (!std::exchange(queue.is_overflowing, true)) {
            log::warn("{} has {} changes of blocks still to hear of, and will miss some", mod, waiting);
        }
        return;
    }
    queue.is_overflowing = queue.is_overflowing && waiting > 0;
    if (Place place = place_of(pos, kind, mod); !entries_.contains(place)) {
        add(std::move(place), {age_, before, mod_of_actor(cause.player).empty() ? cause.player : ""});
    }
}

void BlockCalls::end_timers_of_replaced(const BlocksEdited& edit) {
    const ChunkKey key = edit.changed.chunk;
    if (const auto first = entries_.lower_bound({key}); first == entries_.end() || first->first.chunk != key) {
        return;
    }
    const BlockRegistry& blocks = world_.registry();
    for (size_t n = 0; n < edit.before.size(); ++n) {
        const CellEdit& changed = edit.changed.edits[n];
        if (blocks[edit.before[n]].name != blocks[changed.state].name) {
            take_timers(key.block(LocalPos::from_index(changed.cell)));
        }
    }
}

void BlockCalls::tell_changes(const std::string& mod, const std::vector<bool>& watched, const BlocksEdited& edit) {
    for (size_t n = 0; n < edit.before.size(); ++n) {
        const CellEdit& changed = edit.changed.edits[n];
        if (is_watched(watched, edit.before[n]) || is_watched(watched, changed.state)) {
            tell(mod, edit.changed.chunk.block(LocalPos::from_index(changed.cell)), BlockCallKind::change,
                 edit.before[n], edit.cause);
        }
    }
}

void BlockCalls::tell_neighbours(const std::string& mod, const std::vector<bool>& watched, const BlocksEdited& edit) {
    WatchedCells cells(world_, watched, edit.changed.chunk, now_);
    for (const CellEdit& changed : edit.changed.edits) {
        const LocalPos cell = LocalPos::from_index(changed.cell);
        if (!cells.has_any_inside() && std::min({cell.x, cell.y, cell.z}) > 0 &&
            std::max({cell.x, cell.y, cell.z}) < chunk_size - 1) {
            continue;
        }
        for (const Face face : all_faces) {
            if (const BlockPos beside = edit.changed.chunk.block(cell).beside(face); cells.has(beside, face)) {
                tell(mod, beside, BlockCallKind::neighbour, air, edit.cause);
            }
        }
    }
}

} // namespace farvox::server
