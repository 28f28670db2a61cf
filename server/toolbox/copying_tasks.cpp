// The tools that take what is there: copy, paste, move and stack.

#include "server/toolbox/limits.hpp"
#include "server/toolbox/stencils.hpp"
#include "server/toolbox/tool_tasks.hpp"

namespace farvox::server {
namespace {

// In the time of one changed cell, as TaskContext::cost.
constexpr int64_t turning_cost = 8;
constexpr int64_t counts_per_cost = 64;

BoxReader copying_reader(const Cuboid& box, Permit& permit) {
    return BoxReader(box, [&permit](BlockPos pos, const BlockData& data) { return permit.copied(pos, data); });
}

class CopyTask final : public Task {
public:
    CopyTask(const order::Copy& copy, ToolUsePtr use, Clipboards& clipboards)
        : box_(Cuboid::around(copy.from, copy.to)), use_(std::move(use)), clipboards_(clipboards) {}

    Result<Progress> step(TaskContext& context) override {
        if (!reader_) {
            FARVOX_TRY(use_->permit.admit_reading(box_));
            reader_ = copying_reader(box_, use_->permit);
        }
        use_->clipboard = FARVOX_TRY(reader_->step(context));
        if (!use_->clipboard) {
            return Progress::more;
        }
        clipboards_.put(context.operation.actor, use_->clipboard);
        return Progress::done;
    }

    std::string answer(const TaskContext& /*context*/) const override {
        const BoxSize size = box_.size();
        return fmt::format("copied {}, {} by {} by {}{}", count_blocks(box_.volume()), size.x, size.y, size.z,
                           use_->permit.remarks());
    }

private:
    Cuboid box_;
    ToolUsePtr use_;
    Clipboards& clipboards_;
    std::optional<BoxReader> reader_;
};

class PastingTask : public ToolTask {
protected:
    using ToolTask::ToolTask;

    // Admits the target, notes what will be left out, and adds the stencil.
    Result<> plan_paste(TaskContext& context, const ClipboardPtr& clipboard, Pasting pasting, const Cuboid& target) {
        const BlockRegistry& blocks = context.world.registry();
        context.cost += std::ssize(clipboard->palette) * turning_cost + std::ssize(clipboard->cells) / counts_per_cost;
        pasting.only_placeable = !permit().is_admin();
        ToolReport& report = permit().report;
        report.unknown_names = clipboard->unknown_names;
        std::vector<StateId> placed;
        std::vector<bool> is_left_out(size_t{Clipboard::unknown} + 1);
        is_left_out[Clipboard::unknown] = true;
        for (const StateId state : clipboard->palette) {
            if (const StateId pasted = pasted_state(blocks, state, pasting); pasted != Clipboard::unknown) {
                placed.push_back(pasted);
            } else if (state != air && blocks[state].shape != Shape::liquid) {
                is_left_out[state] = true;
                if (std::vector<std::string>& names = report.unknown_names;
                    names.size() < limits::reported_unknown_blocks &&
                    std::ranges::count(names, blocks[state].name) == 0) {
                    names.push_back(blocks[state].name);
                }
            }
        }
        FARVOX_TRY(permit().admit_changes(target, placed));
        if (!report.unknown_names.empty()) {
            report.unknown =
                (std::ranges::count_if(clipboard->cells, [&](StateId state) { return is_left_out[state]; }) -
                 clipboard->gaps) *
                (target.volume() / std::ssize(clipboard->cells));
        }
        context.cause.at_rest = clipboard->at_rest;
        data_source_ = clipboard->is_from_client ? DataSource::client : DataSource::copied;
        add(paste_stencil(blocks, clipboard, pasting, target));
        return {};
    }
};

class PasteTask final : public PastingTask {
public:
    PasteTask(const order::Paste& paste, ToolUsePtr use, const Clipboards& clipboards)
        : PastingTask(std::move(use)), paste_(paste), clipboards_(clipboards) {}

private:
    Result<bool> plan(TaskContext& context) override {
        const ClipboardPtr clipboard = use_->clipboard ? use_->clipboard : clipboards_.find(context.operation.actor);
        if (!clipboard) {
            return fail("there is nothing to paste; copy a box first");
        }
        const auto [low, high] = BoxTransform(clipboard->size, paste_.turn, paste_.corner).target();
        const Cuboid target = FARVOX_TRY(Cuboid::between(low, high));
        FARVOX_TRY(plan_paste(context, clipboard, {paste_.turn, paste_.with_air}, target));
        return true;
    }

    order::Paste paste_;
    const Clipboards& clipboards_;
};

class StackTask final : public PastingTask {
public:
    StackTask(const order::Stack& stack, ToolUsePtr use) : PastingTask(std::move(use)), stack_(stack) {}

private:
    Result<bool> plan(TaskContext& context) override {
        if (!reader_) {
            const Cuboid source = Cuboid::around(stack_.from, stack_.to);
            FARVOX_TRY(permit().admit_reading(source));
            reader_ = copying_reader(source, permit());
        }
        const ClipboardPtr read = FARVOX_TRY(reader_->step(context));
        if (read) {
            FARVOX_TRY(plan_paste(context, read, {.with_air = stack_.with_air}, stack_.target()));
        }
        return read != nullptr;
    }

    order::Stack stack_;
    std::optional<BoxReader> reader_;
};

// No block is overwritten or taken away before its copy is in the world, so that each commit holds every block at least
// once. The source goes last. Where the boxes overlap, a shift starts at its far end, as memmove does; a turn has no
// such order, so it writes the overlap in one step.
class MoveTask final : public ToolTask {
public:
    MoveTask(const order::Move& move, ToolUsePtr use)
        : ToolTask(std::move(use)), move_(move), source_(Cuboid::around(move.from, move.to)),
          target_(BoxTransform(source_.size(), move.turn, move.corner).target()) {}

private:
    Result<bool> plan(TaskContext& context) override {
        if (!reader_) {
            FARVOX_TRY(check_overlap());
            FARVOX_TRY(permit().admit_changes(source_, std::array{air}));
            FARVOX_TRY(permit().check_all_open(source_));
            reader_.emplace(source_, [this](BlockPos pos, const BlockData& data) {
                has_lock_ = has_lock_ || permit().is_locked(pos, data);
                return data;
            });
        }
        const ClipboardPtr read = FARVOX_TRY(reader_->step(context));
        if (has_lock_) {
            return permit().refuse(Outcome::protected_area, "a chest in that box is locked");
        }
        if (!read) {
            return false;
        }
        FARVOX_TRY(permit().admit_changes(target_, read->palette));
        FARVOX_TRY(permit().check_all_open(target_));
        context.carried_off = source_;
        const Pasting pasting{.turn = move_.turn, .with_air = move_.with_air, .old_data = Stencil::OldData::goes};
        add(paste_stencil(context.world.registry(), read, pasting, target_),
            is_shift() ? far_end_first() : overlap_last());
        add(vacating_stencil(context.world, read, move_));
        return true;
    }

    bool is_shift() const { return move_.turn == BoxTurn(); }

    Result<> check_overlap() const {
        if (const int64_t shared = source_.overlaps(target_) ? overlap().volume() : 0;
            !is_shift() && shared > limits::turned_overlap_blocks) {
            return fail(
                "turned, that box would overlap itself in {}, and the limit is {}; move it to a free place first",
                count_blocks(shared), limits::turned_overlap_blocks);
        }
        return {};
    }

    Cuboid overlap() const {
        return {Cuboid::around(source_.low, target_.low).high, Cuboid::around(source_.high, target_.high).low};
    }

    std::vector<std::vector<ChunkKey>> far_end_first() const {
        std::vector<ChunkKey> keys = target_.chunks();
        const auto sign = [](int32_t from, int32_t to) { return to > from ? -1 : 1; };
        std::ranges::sort(keys, {}, [&](ChunkKey key) {
            return std::tuple(key.z * sign(source_.low.z, target_.low.z), key.x * sign(source_.low.x, target_.low.x),
                              key.y * sign(source_.low.y, target_.low.y));
        });
        std::vector<std::vector<ChunkKey>> groups(keys.size());
        std::ranges::transform(keys, groups.begin(), [](ChunkKey key) { return std::vector{key}; });
        return groups;
    }

    std::vector<std::vector<ChunkKey>> overlap_last() const {
        const std::vector<ChunkKey> shared = source_.overlaps(target_) ? overlap().chunks() : std::vector<ChunkKey>();
        std::vector<std::vector<ChunkKey>> groups;
        for (const ChunkKey key : target_.chunks()) {
            if (std::ranges::count(shared, key) == 0) {
                groups.push_back({key});
            }
        }
        groups.push_back(shared);
        return groups;
    }

    order::Move move_;
    Cuboid source_;
    Cuboid target_;
    bool has_lock_ = false;
    std::optional<BoxReader> reader_;
};

} // namespace

std::unique_ptr<Task> task_for(const order::Copy& copy, ToolUsePtr use, Clipboards& clipboards) {
    return std::make_unique<CopyTask>(copy, std::move(use), clipboards);
}

std::unique_ptr<Task> task_for(const order::Paste& paste, ToolUsePtr use, const Clipboards& clipboards) {
    return std::make_unique<PasteTask>(paste, std::move(use), clipboards);
}

std::unique_ptr<Task> task_for(const order::Move& move, ToolUsePtr use) {
    return std::make_unique<MoveTask>(move, std::move(use));
}

std::unique_ptr<Task> task_for(const order::Stack& stack, ToolUsePtr use) {
    return std::make_unique<StackTask>(stack, std::move(use));
}

} // namespace farvox::server
