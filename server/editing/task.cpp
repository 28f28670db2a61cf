#include "server/editing/task.hpp"

#include "server/editing/at_rest.hpp"
#include "server/world/kept_data.hpp"

#include <bitset>
#include <numeric>

namespace farvox::server {
namespace {

// In the time of one changed cell.
constexpr int64_t chunk_cost = 1024;
constexpr int64_t loading_cost = 8192;
constexpr int64_t data_cost = 32;
constexpr int64_t pairing_cost = 4;    // of keeping blocks of two cells whole
constexpr int64_t uncovering_cost = 8; // of following the sky down, and of what it stirs there

int64_t count_uncovered(const ColumnRecord& before, const ColumnRecord& after) {
    return std::inner_product(before.sky_height.begin(), before.sky_height.end(), after.sky_height.begin(), int64_t{0},
                              std::plus(), std::greater());
}

} // namespace

TaskContext::TaskContext(TaskParts parts, TaskRequest request)
    : TaskParts(parts),
      operation{recorder.new_operation(), recorder.now(), std::move(request.player), std::move(request.command)},
      cause{operation.actor, operation.id}, removed(world.registry(), items) {}

Result<ChunkPtr> TaskContext::open(ChunkKey key) {
    cost += world.check_writable(key) == Outcome::not_loaded ? loading_cost : chunk_cost;
    FARVOX_TRY(world.load_now(key, now));
    if (world.check_writable(key) == Outcome::damaged) {
        return ChunkPtr();
    }
    const ChunkPtr chunk = world.find(key.column())->saved.column.find(key.y);
    return chunk ? chunk : share(Chunk());
}

Result<ChunkPtr> TaskContext::open_sound(ChunkKey key) {
    Result<ChunkPtr> chunk = open(key);
    if (chunk && !*chunk) {
        const BlockPos first = key.block();
        return fail("{}; run restorechunk {} {} {}", describe(Outcome::damaged), first.x, first.y, first.z);
    }
    return chunk;
}

Result<> TaskContext::apply(const Patch& patch) {
    if (!world.save_error().empty()) {
        return fail("{}: {}", describe(Outcome::cannot_save), world.save_error());
    }
    const ChunkPtr chunk = world.find(patch.key.column())->saved.column.find(patch.key.y);
    // A build's box may cut through a door, and an import changes no cell but its own.
    if (!cause.at_rest && touches_two_cell_blocks(world.registry(), chunk.get(), patch.blocks)) {
        return apply_whole(patch);
    }
    apply_as_given(patch);
    return {};
}

Result<> TaskContext::apply(std::span<const BlockEdit> edits) {
    EditsByChunk by_chunk;
    for (const BlockEdit& edit : edits) {
        by_chunk[chunk_of(edit.pos)].push_back({static_cast<uint16_t>(local_of(edit.pos).index()), edit.state});
    }
    for (auto& [key, cells] : by_chunk) {
        if (const ChunkPtr chunk = FARVOX_TRY(open(key)); chunk) {
            FARVOX_TRY(apply(Patch{key, std::move(cells)}));
        }
    }
    return {};
}

Result<> TaskContext::apply_whole(Patch patch) {
    const auto peek = [&](BlockPos pos) -> std::optional<StateId> {
        const bool is_open = in_world(pos) && (chunk_of(pos) == patch.key || world.load_now(chunk_of(pos), now));
        return is_open && world.check_writable(chunk_of(pos)) == Outcome::accepted ? world.block(pos) : std::nullopt;
    };
    cost += pairing_cost * std::ssize(patch.blocks);
    const EditsByChunk further =
        FARVOX_TRY(keep_blocks_whole(world.registry(), patch.key, patch.blocks, patch.crowding, peek));
    apply_as_given(patch);

    recorder.mark_reverts(nullptr); // the marks of a revert are for its own cells
    for (const auto& [key, edits] : further) {
        cost += chunk_cost;
        apply_as_given({key, edits});
    }
    return {};
}

void TaskContext::apply_as_given(const Patch& patch) {
    const auto pos_of = [&](uint16_t cell) { return patch.key.block(LocalPos::from_index(cell)); };
    const auto block_at_cell = [&](uint16_t cell) -> const BlockState& { return world.state_at(pos_of(cell)); };
    const auto replace_data = [&](BlockPos pos, const std::optional<BlockData>& data) {
        const BlockData* present = world.data(pos);
        if (present == nullptr ? !data : data == *present) {
            return false;
        }
        if (const std::optional<BlockData> lost = present != nullptr ? lost_data(*present, data) : std::nullopt;
            lost && !(carried_off && carried_off->contains(pos))) {
            removed.add(*lost);
        }
        const Outcome outcome = world.set_data(pos, data, cause);
        FARVOX_ASSERT(outcome == Outcome::accepted); // the chunk is open
        return true;
    };
    cost += std::ssize(patch.blocks) + data_cost * std::ssize(patch.data);

    std::bitset<chunk_volume> changed;
    const ResidentColumn& resident = *world.find(patch.key.column());
    const ChunkData& chunk_data = *world.data_in(patch.key);
    for (const CellEdit& edit : patch.blocks) {
        changed.set(edit.cell);
        const BlockData* present = chunk_data.blocks().empty() ? nullptr : chunk_data.find(pos_of(edit.cell));
        if (present != nullptr) {
            replace_data(pos_of(edit.cell),
                         kept_data(*present, block_at_cell(edit.cell), world.registry()[edit.state]));
        }
    }
    const std::shared_ptr<const ColumnRecord> record_before = resident.saved.column.record;
    world.edit(patch.key, patch.blocks, cause);
    cost += uncovering_cost * count_uncovered(*record_before, *resident.saved.column.record);

    for (const auto& [cell, data] : patch.data) {
        const std::optional<BlockData> fitting =
            data ? kept_data(*data, block_at_cell(cell), block_at_cell(cell)) : data;
        if (fitting.has_value() == data.has_value() && replace_data(pos_of(cell), fitting)) {
            changed.set(cell);
        }
    }

    changed_blocks += static_cast<int64_t>(changed.count());
    if (changed_blocks > 0) {
        save_operation();
    }
}

void TaskContext::save_operation() {
    if (!std::exchange(operation_saved_, true)) {
        if (cause.at_rest && !operation.command.ends_with(at_rest_note)) {
            operation.command += at_rest_note;
        }
        recorder.save(operation);
    }
}

bool TaskContext::is_saved() {
    if (!awaited_commit_) {
        awaited_commit_ = world.next_commit() - (world.has_uncommitted() || recorder.has_uncommitted() ? 0 : 1);
    }
    return world.saved_commit() >= *awaited_commit_ || !world.save_error().empty();
}

std::string count_blocks(int64_t count) {
    return fmt::format("{} block{}", count, count == 1 ? "" : "s");
}

} // namespace farvox::server
