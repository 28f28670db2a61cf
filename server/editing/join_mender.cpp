#include "server/editing/join_mender.hpp"

#include "common/sim/blocks/joins.hpp"
#include "common/voxel/block_transform.hpp"

namespace farvox::server {
namespace {

constexpr std::string_view corner_property = "corner";

bool has_joins(const World& world, ChunkKey key) {
    const ResidentColumn* resident = world.find(key.column());
    const ChunkPtr chunk = resident != nullptr ? resident->saved.column.find(key.y) : nullptr;
    return chunk && std::ranges::any_of(chunk->palette(), [&](StateId state) { return world.registry().mends(state); });
}

bool borders(ChunkKey key, uint16_t cell, Face side) {
    return chunk_of(key.block(LocalPos::from_index(cell)).beside(side)) != key;
}

StateId with_joins_of(const BlockRegistry& blocks, StateId state, StateId model) {
    for (const std::string_view key :
         {corner_property, name_of(Face::north), name_of(Face::east), name_of(Face::south), name_of(Face::west)}) {
        if (blocks.mends(state)) {
            state = blocks.with_property(state, key, blocks.value_of(model, key)).value_or(state);
        }
    }
    return state;
}

} // namespace

void JoinMender::note(const TaskContext& context, const Patch& patch) {
    const bool all_matter = has_joins(context.world, patch.key);
    std::vector<uint16_t> cells;
    for (const CellEdit& edit : patch.blocks) {
        const LocalPos cell = LocalPos::from_index(edit.cell);
        if (all_matter || std::min(cell.x, cell.z) == 0 || std::max(cell.x, cell.z) == chunk_size - 1) {
            cells.push_back(edit.cell);
        }
    }
    if (!cells.empty()) {
        std::vector<uint16_t>& all = changed_[patch.key];
        all.insert(all.end(), cells.begin(), cells.end());
        std::ranges::sort(all);
    }
}

Result<bool> JoinMender::step(TaskContext& context) {
    const auto next = last_mended_ ? changed_.upper_bound(*last_mended_) : changed_.begin();
    if (next == changed_.end()) {
        return true;
    }
    const auto& [key, cells] = *next;
    last_mended_ = key;
    const bool is_last = std::next(next) == changed_.end();
    if (const bool finds_joins = FARVOX_TRY(open_around(context, key)); !finds_joins) {
        return is_last;
    }

    const BlockRegistry& blocks = context.world.registry();
    const CellTest changed = [this](BlockPos pos) { return is_changed(pos); };
    std::vector<BlockEdit> edits;
    const auto look_at = [&](BlockPos pos) {
        const StateId present = context.world.block(pos).value_or(air);
        if (!blocks.mends(present) ||
            (mending_ == Mending::arms && !blocks.value_of(present, corner_property).empty())) {
            return;
        }
        const StateId state =
            mended(context.world, pos, changed, mending_ == Mending::form_corners ? Corners::form : Corners::keep);
        if (state != present && (!may_change_ || may_change_(pos))) {
            edits.push_back({pos, state});
        }
    };
    for (const uint16_t cell : cells) {
        const BlockPos pos = key.block(LocalPos::from_index(cell));
        look_at(pos);
        for (const Face side : compass) {
            if (!is_changed(pos.beside(side))) {
                look_at(pos.beside(side));
            }
        }
    }
    std::ranges::sort(edits, {}, &BlockEdit::pos);
    edits.erase(std::ranges::unique(edits, {}, &BlockEdit::pos).begin(), edits.end());

    context.cost += std::ssize(cells);
    const int64_t counted = context.changed_blocks;
    FARVOX_TRY(context.apply(edits));
    context.changed_blocks = counted;
    return is_last;
}

bool JoinMender::is_changed(BlockPos pos) const {
    const auto found = changed_.find(chunk_of(pos));
    return found != changed_.end() && std::ranges::binary_search(found->second, local_of(pos).index());
}

// Loads the chunk and those that its changed cells touch, and tells whether any of them has a block that joins.
Result<bool> JoinMender::open_around(TaskContext& context, ChunkKey key) const {
    std::vector<ChunkKey> touched{key};
    for (const Face side : compass) {
        if (in_world(key.beside(side)) &&
            std::ranges::any_of(changed_.at(key), [&](uint16_t cell) { return borders(key, cell, side); })) {
            touched.push_back(key.beside(side));
        }
    }
    for (const ChunkKey each : touched) {
        if (context.world.check_writable(each) == Outcome::not_loaded) {
            FARVOX_TRY(context.open(each));
        }
    }
    return std::ranges::any_of(touched, [&](ChunkKey each) { return has_joins(context.world, each); });
}

bool names_joins(const BlockRegistry& blocks, StateId state) {
    return with_joins_of(blocks, state, blocks.default_of(state)) != state;
}

bool differ_only_in_joins(const BlockRegistry& blocks, StateId one, StateId other) {
    return blocks.default_of(one) == blocks.default_of(other) && with_joins_of(blocks, one, other) == other;
}

} // namespace farvox::server
