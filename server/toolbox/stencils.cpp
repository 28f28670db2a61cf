#include "server/toolbox/stencils.hpp"

#include "common/voxel/block_transform.hpp"

#include <unordered_map>

namespace farvox::server {
namespace {

BlockPos counted_from(BlockPos corner, BlockPos pos) {
    return {pos.x - corner.x, pos.y - corner.y, pos.z - corner.z};
}

const BlockData* find_data(const Clipboard& clipboard, uint32_t index) {
    const auto found = clipboard.data.find(index);
    return found == clipboard.data.end() ? nullptr : &found->second;
}

class PasteStencil final : public Stencil {
public:
    PasteStencil(const BlockRegistry& blocks, ClipboardPtr clipboard, const Pasting& pasting, Cuboid target)
        : clipboard_(std::move(clipboard)), transform_(clipboard_->size, pasting.turn, {}),
          tile_(transform_.target().size()), target_(target), old_data_(pasting.old_data),
          states_(size_t{Clipboard::unknown} + 1, Clipboard::unknown) {
        for (const StateId state : clipboard_->palette) {
            states_[state] = pasted_state(blocks, state, pasting);
        }
    }

    Cuboid bounds() const override { return target_; }
    OldData old_data() const override { return old_data_; }
    const BlockData* data_at(BlockPos pos) const override { return find_data(*clipboard_, index_at(pos)); }

    std::optional<StateId> state_at(BlockPos pos, StateId /*present*/) const override {
        const StateId state = states_[clipboard_->cells[index_at(pos)]];
        return state == Clipboard::unknown ? std::nullopt : std::optional(state);
    }

private:
    uint32_t index_at(BlockPos pos) const {
        const BlockPos cell = counted_from(target_.low, pos);
        return clipboard_->index_of(transform_.source_of({cell.x % tile_.x, cell.y % tile_.y, cell.z % tile_.z}));
    }

    ClipboardPtr clipboard_;
    BoxTransform transform_;
    BoxSize tile_;
    Cuboid target_;
    OldData old_data_;
    std::vector<StateId> states_; // by the clipboard's
};

class VacatingStencil final : public Stencil {
public:
    VacatingStencil(const World& world, ClipboardPtr moved, const order::Move& move)
        : world_(world), moved_(std::move(moved)), source_(Cuboid::around(move.from, move.to)),
          transform_(source_.size(), move.turn, move.corner), with_air_(move.with_air) {}

    Cuboid bounds() const override { return source_; }

    std::optional<StateId> state_at(BlockPos pos, StateId present) const override {
        if (transform_.target().contains(pos) &&
            (with_air_ || moved_->cells[moved_->index_of(transform_.source_of(pos))] != air)) {
            return std::nullopt;
        }
        const uint32_t index = moved_->index_of(counted_from(source_.low, pos));
        if (present == air || present != moved_->cells[index]) {
            return std::nullopt;
        }
        const BlockData* was = find_data(*moved_, index);
        const BlockData* is = world_.data(pos);
        return is == nullptr || (was != nullptr && *was == *is) ? std::optional(air) : std::nullopt;
    }

private:
    const World& world_;
    ClipboardPtr moved_;
    Cuboid source_;
    BoxTransform transform_;
    bool with_air_;
};

class HollowStencil final : public Stencil {
public:
    explicit HollowStencil(const order::Hollow& hollow)
        : box_(Cuboid::around(hollow.from, hollow.to)), inside_(box_.grown(-1)), mix_(hollow.mix), seed_(hollow.seed) {}

    Cuboid bounds() const override { return box_; }

    std::optional<StateId> state_at(BlockPos pos, StateId /*present*/) const override {
        return inside_.contains(pos) ? air : pick_from(mix_, pos, seed_);
    }

private:
    Cuboid box_;
    Cuboid inside_;
    Mix mix_;
    uint32_t seed_;
};

class CarvingStencil final : public Stencil {
public:
    CarvingStencil(const BlockRegistry& blocks, ClipboardPtr read, Cuboid box)
        : blocks_(blocks), read_(std::move(read)), box_(box), inside_(box.grown(-1)) {}

    Cuboid bounds() const override { return box_; }

    std::optional<StateId> state_at(BlockPos pos, StateId /*present*/) const override {
        const auto hides = [&](Face face) {
            return blocks_[read_->cells[read_->index_of(counted_from(box_.low, pos.beside(face)))]].is_opaque_cube();
        };
        return inside_.contains(pos) && std::ranges::all_of(all_faces, hides) ? std::optional(air) : std::nullopt;
    }

private:
    const BlockRegistry& blocks_;
    ClipboardPtr read_;
    Cuboid box_;
    Cuboid inside_;
};

class ListStencil final : public Stencil {
public:
    explicit ListStencil(std::span<const BlockEdit> edits) : box_{edits.front().pos, edits.front().pos} {
        for (const BlockEdit& edit : edits) {
            states_[edit.pos] = edit.state;
            box_ = box_.joined({edit.pos, edit.pos});
        }
    }

    Cuboid bounds() const override { return box_; }

    std::optional<StateId> state_at(BlockPos pos, StateId /*present*/) const override {
        const auto found = states_.find(pos);
        return found == states_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    Cuboid box_;
    std::unordered_map<BlockPos, StateId, KeyHash> states_;
};

} // namespace

StateId pasted_state(const BlockRegistry& blocks, StateId state, const Pasting& pasting) {
    if (pasting.only_placeable && state != air && !blocks[state].placeable) {
        const StateId usual = blocks.default_of(state);
        state = blocks[state].shape == Shape::liquid ? air : blocks[usual].placeable ? usual : Clipboard::unknown;
    }
    if (state == Clipboard::unknown || (state == air && !pasting.with_air)) {
        return Clipboard::unknown;
    }
    return turned(blocks, pasting.turn.mirrored ? mirrored(blocks, state, 0) : state, pasting.turn.quarters);
}

StencilPtr paste_stencil(const BlockRegistry& blocks, ClipboardPtr clipboard, const Pasting& pasting, Cuboid target) {
    return std::make_unique<PasteStencil>(blocks, std::move(clipboard), pasting, target);
}

StencilPtr vacating_stencil(const World& world, ClipboardPtr moved, const order::Move& move) {
    return std::make_unique<VacatingStencil>(world, std::move(moved), move);
}

StencilPtr hollow_stencil(const order::Hollow& hollow) {
    return std::make_unique<HollowStencil>(hollow);
}

StencilPtr carving_stencil(const BlockRegistry& blocks, ClipboardPtr read, Cuboid box) {
    return std::make_unique<CarvingStencil>(blocks, std::move(read), box);
}

StencilPtr list_stencil(std::span<const BlockEdit> edits) {
    return edits.empty() ? nullptr : std::make_unique<ListStencil>(edits);
}

} // namespace farvox::server
