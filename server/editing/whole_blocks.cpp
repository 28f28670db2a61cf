#include "server/editing/whole_blocks.hpp"

#include "common/sim/blocks/edit_rules.hpp"

#include <unordered_map>

namespace farvox::server {
namespace {

// The world as it will be after the edits so far.
class EditedView final : public BlockSource {
public:
    EditedView(const BlockRegistry& blocks, const PeekBlock& peek) : blocks_(blocks), peek_(peek) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const auto found = edited.find(pos);
        return found != edited.end() ? found->second : peek_(pos);
    }

    const BlockRegistry& registry() const override { return blocks_; }

    // Takes the whole of what was there away first.
    void put(BlockPos pos, StateId state) {
        if (const std::optional<BlockPos> other = find_other_part(*this, pos)) {
            edited[*other] = air;
        }
        edited[pos] = state;
    }

    std::unordered_map<BlockPos, StateId, KeyHash> edited;

private:
    const BlockRegistry& blocks_;
    const PeekBlock& peek_;
};

} // namespace

bool touches_two_cell_blocks(const BlockRegistry& blocks, const Chunk* chunk, std::span<const CellEdit> edits) {
    const auto has_two_cells = [&](StateId state) { return blocks[state].other_part.has_value(); };
    const bool chunk_has_some = chunk != nullptr && std::ranges::any_of(chunk->palette(), has_two_cells);
    return std::ranges::any_of(edits, [&](const CellEdit& edit) {
        return has_two_cells(edit.state) ||
               (chunk_has_some && has_two_cells(chunk->at(LocalPos::from_index(edit.cell))));
    });
}

Result<EditsByChunk> keep_blocks_whole(const BlockRegistry& blocks, ChunkKey key, std::vector<CellEdit>& edits,
                                       Crowding crowding, const PeekBlock& peek) {
    const auto pos_of = [&](const CellEdit& edit) { return key.block(LocalPos::from_index(edit.cell)); };

    // First all that is replaced goes, so that a block of two cells finds the room that the edits make for it.
    EditedView view(blocks, peek);
    for (const CellEdit& edit : edits) {
        view.put(pos_of(edit), blocks[edit.state].other_part ? air : edit.state);
    }
    for (const CellEdit& edit : edits) {
        const BlockState& part = blocks[edit.state];
        if (!part.other_part || view.block(pos_of(edit)) == edit.state) {
            continue;
        }
        const BlockPos other = pos_of(edit).beside(part.other_part->side);
        const std::optional<StateId> there = view.block(other);
        if (!there && crowding == Crowding::overwrites) {
            return fail("{} takes two cells, and {} {} {} is {}", part.name, other.x, other.y, other.z,
                        in_world(other) ? "in a damaged chunk" : "outside the world");
        }
        if (there &&
            (crowding == Crowding::overwrites || blocks[*there].replaceable || is_other_part(part, blocks[*there]))) {
            view.put(pos_of(edit), air);
            view.put(other, part.other_part->state);
            view.edited[pos_of(edit)] = edit.state;
        }
    }

    for (CellEdit& edit : edits) {
        edit.state = view.edited.extract(pos_of(edit)).mapped();
    }
    std::erase_if(edits, [&](const CellEdit& edit) { return peek(pos_of(edit)) == edit.state; });
    EditsByChunk further;
    for (const auto& [pos, state] : std::map(view.edited.begin(), view.edited.end())) {
        if (peek(pos) != state) {
            further[chunk_of(pos)].push_back({static_cast<uint16_t>(local_of(pos).index()), state});
        }
    }
    return further;
}

} // namespace farvox::server
