#include "server/editing/stencil.hpp"
#include "server/editing/join_mender.hpp"

namespace farvox::server {
namespace {

// Reading a cell takes about this share of the time of changing it.
constexpr int64_t reads_per_cost = 8;

class FillStencil final : public Stencil {
public:
    FillStencil(const BlockRegistry& blocks, Figure figure, Mix mix, std::span<const StateId> only, uint32_t seed)
        : blocks_(blocks), figure_(figure), mix_(std::move(mix)), replaced_(only.empty() ? 0 : blocks.size()),
          seed_(seed), is_whole_box_(figure.kind == FigureKind::box && !figure.hollow) {
        for (const StateId state : only) {
            replaced_[state] = true;
        }
    }

    Cuboid bounds() const override { return figure_.bounds(); }
    std::vector<ChunkKey> chunks() const override { return figure_.chunks(); }
    Crowding crowding() const override { return mix_.size() == 1 ? Crowding::overwrites : Crowding::is_left_out; }

    std::optional<StateId> state_at(BlockPos pos, StateId present) const override {
        if ((!replaced_.empty() && !replaced_[present]) || (!is_whole_box_ && !figure_.covers(pos))) {
            return std::nullopt;
        }
        const StateId state = pick_from(mix_, pos, seed_);
        const std::optional<OtherPart>& other = blocks_[state].other_part;
        return other && takes_other_part(*other, pos, blocks_[present]) ? other->state : state;
    }

private:
    // The parts alternate from the box's edge on. But in place of another block of two cells, part replaces part.
    bool takes_other_part(const OtherPart& other, BlockPos pos, const BlockState& present) const {
        if (!replaced_.empty() && present.other_part && axis_of(present.other_part->side) == axis_of(other.side)) {
            return present.other_part->side != other.side;
        }
        const int axis = axis_of(other.side);
        const BlockPos edge = step_of(other.side, axis) > 0 ? bounds().low : bounds().high;
        return std::array{pos.x - edge.x, pos.y - edge.y, pos.z - edge.z}[axis] % 2 != 0;
    }

    const BlockRegistry& blocks_;
    Figure figure_;
    Mix mix_;
    std::vector<bool> replaced_; // by state
    uint32_t seed_;
    bool is_whole_box_;
};

class FillTask final : public Task {
public:
    FillTask(Cuboid box, StateId state) : box_(box), state_(state) {}

    Result<Progress> step(TaskContext& context) override {
        const BlockRegistry& blocks = context.world.registry();
        if (next_ < box_.chunk_count()) {
            const FillStencil stencil(blocks, {FigureKind::box, box_.low, box_.high}, {{state_}}, {}, 0);
            const Patch patch = FARVOX_TRY(trace(stencil, context, box_.chunk(next_++)));
            FARVOX_TRY(context.apply(patch));
            if (!names_joins(blocks, state_)) {
                mender_.note(context, patch);
            }
        }
        const bool is_done = FARVOX_TRY(next_ < box_.chunk_count() ? false : mender_.step(context));
        return is_done ? Progress::done : Progress::more;
    }

    std::string answer(const TaskContext& context) const override {
        return "changed " + count_blocks(context.changed_blocks) + context.removed.report();
    }

private:
    Cuboid box_;
    StateId state_;
    size_t next_ = 0;
    JoinMender mender_;
};

} // namespace

Result<Patch> trace(const Stencil& stencil, TaskContext& context, ChunkKey key) {
    const ChunkPtr chunk = FARVOX_TRY(context.open_sound(key));
    const ChunkData& held = *context.world.data_in(key);
    const Stencil::OldData old_data = stencil.old_data();
    Patch patch{.key = key, .crowding = stencil.crowding()};
    int64_t reads = 0;
    stencil.bounds().for_each_cell(key, [&](LocalPos cell) {
        ++reads;
        const BlockPos pos = key.block(cell);
        const StateId present = chunk->at(cell);
        const std::optional<StateId> state = stencil.state_at(pos, present);
        const auto index = static_cast<uint16_t>(cell.index());
        if (state && *state != present) {
            patch.blocks.push_back({index, *state});
        }
        if (!state || old_data == Stencil::OldData::stays) {
            return;
        }
        if (const BlockData* data = stencil.data_at(pos)) {
            patch.data.push_back({index, *data});
        } else if ((*state == present || old_data == Stencil::OldData::goes) && held.find(pos) != nullptr) {
            patch.data.push_back({index, std::nullopt});
        }
    });
    context.cost += reads / reads_per_cost;
    return patch;
}

StencilPtr fill_stencil(const BlockRegistry& blocks, Figure figure, Mix mix, std::span<const StateId> only,
                        uint32_t seed) {
    return std::make_unique<FillStencil>(blocks, figure, std::move(mix), only, seed);
}

std::unique_ptr<Task> fill_task(Cuboid box, StateId state) {
    return std::make_unique<FillTask>(box, state);
}

} // namespace farvox::server
