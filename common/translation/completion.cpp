#include "common/translation/completion.hpp"

#include "common/sim/blocks/joins.hpp"
#include "common/voxel/block_transform.hpp"

#include <algorithm>

namespace farvox {
namespace {

class BoxOfStates final : public BlockSource {
public:
    BoxOfStates(std::span<StateId> cells, BoxSize size, const BlockRegistry& blocks)
        : cells_(cells), size_(size), blocks_(blocks) {}

    // Null outside the box.
    StateId* cell(BlockPos pos) const {
        const bool is_inside = Cuboid{{}, {size_.x - 1, size_.y - 1, size_.z - 1}}.contains(pos);
        return is_inside ? &cells_[static_cast<size_t>((int64_t{pos.y} * size_.z + pos.z) * size_.x + pos.x)] : nullptr;
    }

    std::optional<StateId> block(BlockPos pos) const override {
        const StateId* id = cell(pos);
        return id == nullptr || *id == untouched_cell ? air : *id;
    }

    const BlockRegistry& registry() const override { return blocks_; }

private:
    std::span<StateId> cells_;
    BoxSize size_;
    const BlockRegistry& blocks_;
};

// Luanti has nodes for corners and for flat panes, so only a bare post waits for its neighbours.
bool is_bare_post(const BlockRegistry& blocks, StateId id) {
    return std::ranges::all_of(compass, [&](Face side) { return blocks.value_of(id, name_of(side)) == "false"; });
}

// Before Minecraft 1.13 a door's hinge was stored in its top, and all the rest in its bottom.
StateId completed_main_part(const BlockSource& world, BlockPos pos, StateId id, Omissions omissions) {
    const BlockRegistry& blocks = world.registry();
    if (omissions != Omissions::legacy) {
        return id;
    }
    const StateId other = world.block(pos.beside(blocks[id].other_part->side)).value_or(air);
    return blocks.with_property(id, "hinge", blocks.value_of(other, "hinge")).value_or(id);
}

// A second part is whatever the main part that reaches into its cell needs. Without one, Luanti shows nothing there.
StateId completed_second_part(const BlockSource& world, BlockPos pos, StateId id, Omissions omissions) {
    const BlockRegistry& blocks = world.registry();
    bool is_all_known = true;
    for (const Face side : {blocks[id].other_part->side, Face::north, Face::east, Face::south, Face::west}) {
        const std::optional<StateId> main = world.block(pos.beside(side));
        is_all_known = is_all_known && main.has_value();
        const std::optional<OtherPart>& reach = blocks[main.value_or(air)].other_part;
        if (reach && !reach->is_main && reach->side == opposite(side)) {
            return blocks[completed_main_part(world, pos.beside(side), *main, omissions)].other_part->state;
        }
    }
    return omissions == Omissions::luanti && is_all_known ? air : id;
}

// In Luanti a door or a bed is all in its first node, so a file may leave out the second.
void add_second_part(const BoxOfStates& box, BlockPos pos, const BlockState& state) {
    if (state.other_part && !state.is_second_part()) {
        const BlockPos other = pos.beside(state.other_part->side);
        if (box.cell(other) != nullptr && box.block(other) == air) {
            *box.cell(other) = state.other_part->state;
        }
    }
}

} // namespace

bool needs_completing(const BlockRegistry& blocks, StateId id, Omissions omissions) {
    return omissions != Omissions::none &&
           (blocks[id].other_part ||
            (blocks.mends(id) && (omissions == Omissions::legacy || is_bare_post(blocks, id))));
}

StateId completed(const BlockSource& world, BlockPos pos, Omissions omissions) {
    const BlockRegistry& blocks = world.registry();
    const StateId id = world.block(pos).value_or(air);
    if (!needs_completing(blocks, id, omissions)) {
        return id;
    }
    if (!blocks[id].other_part) {
        return mended(world, pos, [](BlockPos) { return true; });
    }
    return blocks[id].is_second_part() ? completed_second_part(world, pos, id, omissions)
                                       : completed_main_part(world, pos, id, omissions);
}

void complete_box(std::span<StateId> cells, BoxSize size, const BlockRegistry& blocks, Omissions omissions) {
    if (omissions == Omissions::none) {
        return;
    }
    const BoxOfStates box(cells, size, blocks);
    StateId plain = air; // the last state that needed nothing, since most cells are like the one before
    StateId* cell = cells.data();
    for (BlockPos pos; pos.y < size.y; ++pos.y) {
        for (pos.z = 0; pos.z < size.z; ++pos.z) {
            for (pos.x = 0; pos.x < size.x; ++pos.x, ++cell) {
                if (*cell == plain || *cell == untouched_cell || !needs_completing(blocks, *cell, omissions)) {
                    plain = *cell;
                    continue;
                }
                *cell = completed(box, pos, omissions);
                if (omissions == Omissions::luanti) {
                    add_second_part(box, pos, blocks[*cell]);
                }
            }
        }
    }
}

} // namespace farvox
