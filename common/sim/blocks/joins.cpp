#include "common/sim/blocks/joins.hpp"

#include "common/voxel/block_transform.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr std::string_view straight = "straight";

bool share_a_group(const BlockRegistry& blocks, StateId one, StateId other) {
    const std::vector<std::string>& groups = blocks.definition(one).joins;
    return std::ranges::find_first_of(groups, blocks.definition(other).joins) != groups.end();
}

// Whether an arm of `id` reaches for `other`, which lies on that `side` of it: one of its own groups, or a plain wall.
bool reaches_for(const BlockRegistry& blocks, StateId id, StateId other, Face side) {
    const BlockState& state = blocks[blocks.with_property(other, "corner", straight).value_or(other)];
    if (share_a_group(blocks, id, other)) {
        return (state.join_sides & face_bit(opposite(side))) != 0;
    }
    return state.solid && state.look != Look::cutout && state.toggled == air && fills_side(state.boxes, opposite(side));
}

StateId with_arms(const BlockSource& world, BlockPos pos, StateId id, const CellTest& is_changed) {
    const BlockRegistry& blocks = world.registry();
    for (const Face side : compass) {
        const std::optional<StateId> other = world.block(pos.beside(side));
        if (other && (is_changed(pos) || is_changed(pos.beside(side)))) {
            const bool joins = reaches_for(blocks, id, *other, side);
            id = blocks.with_property(id, name_of(side), joins ? "true" : "false").value_or(id);
        }
    }
    return id;
}

std::optional<Face> facing_of(const BlockRegistry& blocks, StateId id) {
    const std::string_view value = blocks.value_of(id, "facing");
    const auto* found = std::ranges::find(compass, value, [](Face side) { return name_of(side); });
    return found == compass.end() ? std::nullopt : std::optional(*found);
}

// Stairs rise towards their facing. Others that run across that way make an outer corner of them from the high side,
// and an inner one from the low side, unless that would break a straight run.
StateId with_corner(const BlockSource& world, BlockPos pos, StateId id, Face facing, const CellTest& is_changed) {
    const BlockRegistry& blocks = world.registry();
    const auto facing_at = [&](Face side) {
        const StateId other = world.block(pos.beside(side)).value_or(air);
        const bool is_alike =
            share_a_group(blocks, id, other) && blocks.value_of(other, "half") == blocks.value_of(id, "half");
        return is_alike ? facing_of(blocks, other) : std::nullopt;
    };
    const auto matters = [&](Face side) {
        return is_changed(pos.beside(side)) && (axis_of(side) == axis_of(facing) || facing_at(side));
    };
    const bool was_straight = blocks.value_of(id, "corner") == straight;
    const auto is_loaded = [&](Face side) { return world.block(pos.beside(side)) || !in_world(pos.beside(side)); };
    if ((!is_changed(pos) && std::ranges::none_of(compass, matters)) || !std::ranges::all_of(compass, is_loaded)) {
        return id;
    }

    for (const bool is_outer : {true, false}) {
        const Face side = is_outer ? facing : opposite(facing);
        const std::optional<Face> across = facing_at(side);
        if (!across || axis_of(*across) == axis_of(facing) ||
            facing_at(is_outer ? opposite(*across) : *across) == facing ||
            (was_straight && !is_changed(pos) && !is_changed(pos.beside(side)))) {
            continue;
        }
        constexpr std::array names{"inner_right", "inner_left", "outer_right", "outer_left"};
        const size_t name = (is_outer ? 2 : 0) + (*across == turned(facing, -1) ? 1 : 0);
        return blocks.with_property(id, "corner", names[name]).value_or(id);
    }
    return blocks.with_property(id, "corner", straight).value_or(id);
}

class EditedBlocks final : public BlockSource {
public:
    EditedBlocks(const BlockSource& world, std::span<const BlockEdit> edits) : world_(world), edits_(edits) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const auto edit = std::ranges::find(edits_, pos, &BlockEdit::pos);
        return edit == edits_.end() ? world_.block(pos) : edit->state;
    }

    const BlockRegistry& registry() const override { return world_.registry(); }

private:
    const BlockSource& world_;
    std::span<const BlockEdit> edits_;
};

} // namespace

StateId mended(const BlockSource& world, BlockPos pos, const CellTest& is_changed, Corners corners) {
    const BlockRegistry& blocks = world.registry();
    const StateId id = world.block(pos).value_or(air);
    if (!blocks.mends(id)) {
        return id;
    }
    if (blocks.value_of(id, "corner").empty()) {
        return with_arms(world, pos, id, is_changed);
    }
    const std::optional<Face> facing = facing_of(blocks, id);
    return !facing || (corners == Corners::keep && is_changed(pos)) ? id
                                                                    : with_corner(world, pos, id, *facing, is_changed);
}

std::vector<BlockEdit> mend_joins(const BlockSource& world, std::span<const BlockPos> changed, Corners corners) {
    std::vector<BlockPos> cells;
    for (const BlockPos pos : changed) {
        for (const BlockPos cell :
             {pos, pos.beside(Face::north), pos.beside(Face::east), pos.beside(Face::south), pos.beside(Face::west)}) {
            if (world.registry().mends(world.block(cell).value_or(air))) {
                cells.push_back(cell);
            }
        }
    }
    if (cells.empty()) {
        return {};
    }
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());

    std::vector<BlockPos> sorted(changed.begin(), changed.end());
    std::ranges::sort(sorted);
    const CellTest is_changed = [&](BlockPos pos) { return std::ranges::binary_search(sorted, pos); };
    std::vector<BlockEdit> edits;
    for (const BlockPos pos : cells) {
        if (const StateId state = mended(world, pos, is_changed, corners); state != world.block(pos)) {
            edits.push_back({pos, state});
        }
    }
    return edits;
}

std::vector<BlockEdit> with_mends(const BlockSource& world, std::vector<BlockEdit> edits) {
    std::vector<BlockPos> changed;
    Corners corners = Corners::form;
    for (const BlockEdit& edit : edits) {
        changed.push_back(edit.pos);
        if (const std::string_view corner = world.registry().value_of(edit.state, "corner");
            !corner.empty() && corner != straight) {
            corners = Corners::keep;
        }
    }
    for (const BlockEdit& mend : mend_joins(EditedBlocks(world, edits), changed, corners)) {
        const auto own = std::ranges::find(edits, mend.pos, &BlockEdit::pos);
        (own == edits.end() ? edits.emplace_back() : *own) = mend;
    }
    return edits;
}

} // namespace farvox
