#include "server/modding/mod_edits.hpp"

#include "common/base/log.hpp"
#include "common/sim/blocks/joins.hpp"
#include "common/voxel/block_transform.hpp"
#include "server/world/edit_bounds.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr size_t most_drafts = 64;
constexpr size_t kept_drafts = 4;

} // namespace

void ModEdits::advance(TimePoint now) {
    FARVOX_ASSERT(!has_drafts());
    now_ = now;
    contexts_.clear();
}

void ModEdits::act_for(std::string_view mod, std::string_view player) {
    if (mod != mod_ || player != player_) {
        flush();
        mod_ = mod;
        player_ = player;
    }
}

std::optional<StateId> ModEdits::block(BlockPos pos) const {
    if (!in_world(pos)) {
        return std::nullopt;
    }
    const Opened& opened = look_at(chunk_of(pos));
    const LocalPos cell = local_of(pos);
    if (opened.draft != nullptr && opened.draft->is_written[cell.index()]) {
        return opened.draft->cells[cell.index()];
    }
    if (opened.writable == Outcome::not_loaded) {
        return std::nullopt;
    }
    return opened.chunk != nullptr ? opened.chunk->at(cell) : air;
}

Outcome ModEdits::open(ChunkKey key) const {
    return in_world(key) ? look_at(key).writable : Outcome::outside_world;
}

Outcome ModEdits::set_block(BlockPos pos, StateId state) {
    const ChunkKey key = chunk_of(pos);
    if (const Outcome writable = open(key); writable != Outcome::accepted) {
        return writable;
    }
    const StateId present = block(pos).value_or(air);
    if (present == state) {
        return Outcome::accepted;
    }

    // A draft holds only the last state of a cell, so it takes no write that has an effect beyond that.
    const auto cell = static_cast<uint16_t>(local_of(pos).index());
    const bool has_more = look_at(key).has_data && parts_.world.data(pos) != nullptr;
    if (has_more || registry()[present].other_part || registry()[state].other_part) {
        flush();
        return apply({.key = key, .blocks = {{cell, state}}, .crowding = Crowding::overwrites}, {});
    }

    Draft* draft = look_at(key).draft;
    if (draft == nullptr) {
        draft = &start_draft(key);
    }
    draft->cells[cell] = state;
    if (!draft->is_written[cell]) {
        draft->is_written[cell] = true;
        draft->written.push_back(cell);
    }
    return Outcome::accepted;
}

void ModEdits::flush() {
    if (!has_drafts()) {
        return;
    }
    for (Opened& opened : opened_) {
        opened.draft = nullptr;
    }
    for (auto& [key, draft] : std::exchange(drafts_, {})) {
        Patch patch{key};
        patch.blocks.reserve(draft->written.size());
        for (const uint16_t cell : draft->written) {
            patch.blocks.push_back({cell, draft->cells[cell]});
            draft->is_written[cell] = false;
        }
        draft->written.clear();
        if (spare_drafts_.size() < kept_drafts) {
            spare_drafts_.push_back(std::move(draft));
        }
        const Outcome outcome = apply(patch, {});
        FARVOX_ASSERT(outcome == Outcome::accepted); // the chunk was open, and no block has two cells
        --work_.edited_chunks;                       // it was counted with its draft
    }
}

Outcome ModEdits::apply(const Patch& patch, const Manner& manner) {
    FARVOX_ASSERT(!has_drafts());
    ++work_.edited_chunks;
    TaskContext& task = context();
    task.cause.indirect = manner.moves_items;
    task.cause.at_rest = manner.at_rest;
    const Result<> applied = task.apply(patch);
    task.cause.at_rest = false;
    if (!applied) {
        return Outcome::no_room;
    }
    for (auto& [key, cells] : find_mends(patch, manner)) {
        const bool is_mended = open(key) != Outcome::accepted || task.apply(Patch{key, std::move(cells)});
        FARVOX_ASSERT(is_mended); // only a block of two cells can fail, and those do not join
    }
    return Outcome::accepted;
}

Cause ModEdits::dropping_cause() {
    FARVOX_ASSERT(!has_drafts());
    TaskContext& task = context();
    task.cause.indirect = true;
    task.save_operation();
    return task.cause;
}

ModEdits::Opened& ModEdits::look_at(ChunkKey key) const {
    Opened& opened = opened_[(key.x & 3) + (key.y & 3) * 4 + (key.z & 3) * 16];
    World& world = parts_.world;
    if (opened.key == key && opened.revision == world.revision()) {
        return opened;
    }

    const ResidentColumn* resident = world.find(key.column());
    work_.loaded_columns += resident == nullptr ? 1 : 0;
    work_.loaded_chunks += resident != nullptr && resident->saved.column.is_buried(key.y) ? 1 : 0;
    if (const Result<> loaded = world.load_now(key, now_); !loaded) {
        log::error("{}", loaded.error().message);
        return opened = {key, world.revision()};
    }
    const auto draft = drafts_.find(key);
    return opened = {.key = key,
                     .revision = world.revision(),
                     .writable = world.check_writable(key),
                     .chunk = world.find(key.column())->saved.column.find(key.y).get(),
                     .has_data = !world.data_in(key)->blocks().empty(),
                     .draft = draft == drafts_.end() ? nullptr : draft->second.get()};
}

ModEdits::Draft& ModEdits::start_draft(ChunkKey key) {
    if (drafts_.size() == most_drafts) {
        flush();
    }
    std::unique_ptr<Draft> draft;
    if (spare_drafts_.empty()) {
        draft = std::make_unique_for_overwrite<Draft>();
    } else {
        draft = std::move(spare_drafts_.back());
        spare_drafts_.pop_back();
    }
    ++work_.edited_chunks;
    Draft& started = *drafts_.emplace(key, std::move(draft)).first->second;
    look_at(key).draft = &started;
    return started;
}

bool ModEdits::has_joins(ChunkKey key) const {
    const Chunk* chunk = in_world(key) ? look_at(key).chunk : nullptr;
    return chunk != nullptr &&
           std::ranges::any_of(chunk->palette(), [&](StateId state) { return registry().mends(state); });
}

// Few chunks have anything that joins, which their palettes show.
EditsByChunk ModEdits::find_mends(const Patch& patch, const Manner& manner) const {
    if (patch.blocks.empty()) {
        return {};
    }
    const Cuboid bounds = bounds_of(patch.key, patch.blocks);
    const auto reaches_joins = [&](Face side) {
        const ChunkKey key = chunk_of((step_of(side, axis_of(side)) < 0 ? bounds.low : bounds.high).beside(side));
        return key != patch.key && has_joins(key);
    };
    if (!has_joins(patch.key) && std::ranges::none_of(compass, reaches_joins)) {
        return {};
    }
    std::vector<BlockPos> changed(patch.blocks.size());
    std::ranges::transform(patch.blocks, changed.begin(),
                           [&](const CellEdit& edit) { return patch.key.block(LocalPos::from_index(edit.cell)); });

    EditsByChunk mends;
    for (const auto& [pos, state] : mend_joins(*this, changed, Corners::keep)) {
        if (!manner.exact || !manner.exact->contains(pos)) {
            mends[chunk_of(pos)].push_back({static_cast<uint16_t>(local_of(pos).index()), state});
        }
    }
    return mends;
}

// The recorder keeps a mod's operation only if the same commit has a row of it, so none reaches past a commit.
TaskContext& ModEdits::context() {
    if (std::exchange(commit_of_contexts_, parts_.world.next_commit()) != parts_.world.next_commit()) {
        contexts_.clear();
    }
    const std::string actor = mod_actor(mod_);
    TaskContext& task = contexts_.try_emplace(mod_, parts_, TaskRequest{actor, "the edits of " + actor}).first->second;
    task.now = now_;
    task.cause = mod_cause(mod_, player_);
    task.cause.operation = task.operation.id;
    return task;
}

} // namespace farvox::server
