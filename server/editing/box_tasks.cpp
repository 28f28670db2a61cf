#include "server/editing/box_tasks.hpp"

#include "common/base/text.hpp"
#include "server/editing/limits.hpp"

namespace farvox::server {
namespace {

// Reading a cell takes about this share of the time of changing it.
constexpr int64_t reads_per_cost = 8;

uint16_t index_of(LocalPos cell) {
    return static_cast<uint16_t>(cell.index());
}

class BoxTask : public Task {
public:
    explicit BoxTask(Cuboid box) : box_(box) {}

    Result<Progress> step(TaskContext& context) override {
        const ChunkKey key = box_.chunk(next_++);
        const Result<ChunkPtr> chunk = context.open_sound(key);
        FARVOX_TRY(chunk);
        FARVOX_TRY(visit(context, key, *chunk));
        return next_ < box_.chunk_count() ? Progress::more : Progress::done;
    }

    std::string answer(const TaskContext& context) const override {
        return "changed " + count_blocks(context.changed_blocks) + context.removed.report();
    }

protected:
    virtual Result<> visit(TaskContext& context, ChunkKey key, const ChunkPtr& chunk) = 0;

    // The cells of the box in one chunk for which `wanted(cell, present)` gives another state than the present one.
    template <typename Wanted>
    Patch compare(TaskContext& context, ChunkKey key, const Chunk& chunk, Wanted wanted) const {
        Patch patch{key};
        int64_t reads = 0;
        box_.for_each_cell(key, [&](LocalPos cell) {
            const StateId present = chunk.at(cell);
            if (const StateId state = wanted(cell, present); state != present) {
                patch.blocks.push_back({index_of(cell), state});
            }
            ++reads;
        });
        context.cost += reads / reads_per_cost;
        return patch;
    }

    Cuboid box_;

private:
    size_t next_ = 0;
};

// Replaces every state where `replaced` is empty.
class Fill final : public BoxTask {
public:
    Fill(Cuboid box, std::vector<bool> replaced, StateId state)
        : BoxTask(box), replaced_(std::move(replaced)), state_(state) {}

private:
    Result<> visit(TaskContext& context, ChunkKey key, const ChunkPtr& chunk) override {
        const BlockRegistry& blocks = context.world.registry();
        const std::optional<OtherPart> other = blocks[state_].other_part;
        Patch patch = compare(context, key, *chunk, [&](LocalPos cell, StateId present) {
            if (!replaced_.empty() && !replaced_[present]) {
                return present;
            }
            return other && takes_other_part(*other, key.block(cell), blocks[present]) ? other->state : state_;
        });
        patch.crowding = Crowding::overwrites;
        return context.apply(patch);
    }

    // The parts alternate from the box's edge on. But in place of another block of two cells, part replaces part.
    bool takes_other_part(const OtherPart& other, BlockPos pos, const BlockState& present) const {
        if (!replaced_.empty() && present.other_part && axis_of(present.other_part->side) == axis_of(other.side)) {
            return present.other_part->side != other.side;
        }
        const int axis = axis_of(other.side);
        const BlockPos edge = step_of(other.side, axis) > 0 ? box_.low : box_.high;
        return std::array{pos.x - edge.x, pos.y - edge.y, pos.z - edge.z}[axis] % 2 != 0;
    }

    std::vector<bool> replaced_;
    StateId state_;
};

class Copy final : public BoxTask {
public:
    Copy(Cuboid box, Clipboards& clipboards) : BoxTask(box), copy_{box}, clipboards_(clipboards) {}

    std::string answer(const TaskContext& /*context*/) const override {
        return fmt::format("copied {}, {} by {} by {}", count_blocks(box_.volume()), box_.high.x - box_.low.x + 1,
                           box_.high.y - box_.low.y + 1, box_.high.z - box_.low.z + 1);
    }

private:
    Result<> visit(TaskContext& context, ChunkKey key, const ChunkPtr& chunk) override {
        copy_.chunks.push_back(chunk);
        for (const auto& [pos, data] : context.world.data_in(key)->blocks()) {
            if (box_.contains(pos)) {
                copy_.data.emplace(pos, data);
            }
        }
        if (copy_.chunks.size() == box_.chunk_count()) {
            clipboards_.put(context.operation.actor, std::exchange(copy_, {}));
        }
        return {};
    }

    Clipboard copy_;
    Clipboards& clipboards_;
};

class Paste final : public BoxTask {
public:
    Paste(BlockPos corner, bool with_air, const Clipboards& clipboards)
        : BoxTask({corner, corner}), with_air_(with_air), clipboards_(clipboards) {}

    Result<Progress> step(TaskContext& context) override {
        if (!copy_) {
            FARVOX_TRY(take_clipboard(context.operation.actor));
            has_data_.resize(context.world.registry().size());
            for (const auto& entry : copy_->data) {
                has_data_[copied_state(entry.first)] = true;
            }
        }
        return BoxTask::step(context);
    }

private:
    Result<> take_clipboard(const std::string& player) {
        copy_ = clipboards_.find(player);
        if (!copy_) {
            return fail("there is nothing to paste; copy a box first");
        }
        const auto [low, high] = copy_->box;
        const BlockPos corner = box_.low;
        const Result<Cuboid> box = Cuboid::between(
            corner, {corner.x + (high.x - low.x), corner.y + (high.y - low.y), corner.z + (high.z - low.z)});
        FARVOX_TRY(box);
        box_ = *box;
        return {};
    }

    Result<> visit(TaskContext& context, ChunkKey key, const ChunkPtr& chunk) override {
        const BlockRegistry& blocks = context.world.registry();
        std::vector<Patch::Data> data;
        Patch patch = compare(context, key, *chunk, [&](LocalPos cell, StateId present) {
            const BlockPos from = source_of(key.block(cell));
            const StateId state = copied_state(from);
            if (blocks[state].holds_text || blocks[state].slots > 0 || has_data_[state]) {
                const auto found = copy_->data.find(from);
                if (found != copy_->data.end()) {
                    data.push_back({index_of(cell), found->second});
                } else if (state == present) { // An empty one that is turned another way only turns what is there.
                    data.push_back({index_of(cell), std::nullopt});
                }
            }
            return state != air || with_air_ ? state : present;
        });
        patch.data = std::move(data);
        return context.apply(patch);
    }

    StateId copied_state(BlockPos from) const {
        return copy_->chunks[copy_->box.index_of(chunk_of(from))]->at(local_of(from));
    }

    BlockPos source_of(BlockPos pos) const {
        const BlockPos from = copy_->box.low;
        return {from.x + (pos.x - box_.low.x), from.y + (pos.y - box_.low.y), from.z + (pos.z - box_.low.z)};
    }

    bool with_air_;
    const Clipboards& clipboards_;
    std::shared_ptr<const Clipboard> copy_;
    std::vector<bool> has_data_; // by state: whether any in the copy has
};

} // namespace

void Clipboards::put(const std::string& player, Clipboard clipboard) {
    const std::string name = fold_case(player);
    entries_.remove_if([&](const auto& entry) { return entry.first == name; });
    if (entries_.size() == limits::clipboards) {
        entries_.pop_front();
    }
    entries_.emplace_back(name, std::make_shared<const Clipboard>(std::move(clipboard)));
}

std::shared_ptr<const Clipboard> Clipboards::find(const std::string& player) const {
    const std::string name = fold_case(player);
    const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry.first == name; });
    return found == entries_.end() ? nullptr : found->second;
}

std::unique_ptr<Task> fill_task(Cuboid box, StateId state) {
    return std::make_unique<Fill>(box, std::vector<bool>(), state);
}

std::unique_ptr<Task> replace_task(Cuboid box, std::vector<bool> replaced, StateId state) {
    return std::make_unique<Fill>(box, std::move(replaced), state);
}

std::unique_ptr<Task> copy_task(Cuboid box, Clipboards& clipboards) {
    return std::make_unique<Copy>(box, clipboards);
}

std::unique_ptr<Task> paste_task(BlockPos corner, bool with_air, const Clipboards& clipboards) {
    return std::make_unique<Paste>(corner, with_air, clipboards);
}

} // namespace farvox::server
