// The tools that make something new: figures, hollows and brushes.

#include "common/building/ground_brush.hpp"
#include "server/toolbox/stencils.hpp"
#include "server/toolbox/tool_tasks.hpp"
#include "server/toolbox/tree_brush.hpp"

namespace farvox::server {
namespace {

constexpr int64_t brushed_column_cost = 8;

std::vector<StateId> states_of(const Mix& mix) {
    std::vector<StateId> states(mix.size());
    std::ranges::transform(mix, states.begin(), &MixPart::state);
    return states;
}

std::optional<Mending> mending_for(const BlockRegistry& blocks, const Mix& mix) {
    const bool is_exact =
        std::ranges::any_of(mix, [&](const MixPart& part) { return names_joins(blocks, part.state); });
    return is_exact ? std::nullopt : std::optional(Mending::form_corners);
}

class FigureTask final : public ToolTask {
public:
    FigureTask(order::Fill fill, ToolUsePtr use) : ToolTask(std::move(use)), fill_(std::move(fill)) {}

private:
    Result<bool> plan(TaskContext& context) override {
        FARVOX_TRY(permit().check_placeable(fill_.mix));
        FARVOX_TRY(permit().admit_changes(fill_.figure.bounds(), states_of(fill_.mix)));
        mending_ = mending_for(context.world.registry(), fill_.mix);
        add(fill_stencil(context.world.registry(), fill_.figure, fill_.mix, fill_.only, fill_.seed));
        return true;
    }

    order::Fill fill_;
};

class HollowTask final : public ToolTask {
public:
    HollowTask(order::Hollow hollow, ToolUsePtr use) : ToolTask(std::move(use)), hollow_(std::move(hollow)) {}

private:
    Result<bool> plan(TaskContext& context) override {
        const Cuboid box = Cuboid::around(hollow_.from, hollow_.to);
        if (!reader_) {
            std::vector<StateId> placed = states_of(hollow_.mix);
            placed.push_back(air);
            FARVOX_TRY(permit().check_placeable(hollow_.mix));
            FARVOX_TRY(permit().admit_changes(box, placed));
            if (!hollow_.mix.empty()) {
                mending_ = mending_for(context.world.registry(), hollow_.mix);
                add(hollow_stencil(hollow_));
                return true;
            }
            reader_.emplace(box, [](BlockPos /*pos*/, const BlockData& /*data*/) { return std::nullopt; });
        }
        const ClipboardPtr read = FARVOX_TRY(reader_->step(context));
        if (read) {
            add(carving_stencil(context.world.registry(), read, box));
        }
        return read != nullptr;
    }

    order::Hollow hollow_;
    std::optional<BoxReader> reader_;
};

class BrushTask final : public ToolTask {
public:
    BrushTask(Brush brush, ToolUsePtr use, const TreeKinds& trees)
        : ToolTask(std::move(use)), brush_(std::move(brush)), trees_(trees) {}

private:
    Result<bool> plan(TaskContext& context) override {
        const Cuboid bounds = brush_.bounds();
        if (loaded_ == 0) {
            FARVOX_TRY(permit().check_placeable(brush_.mix));
            FARVOX_TRY(permit().check_reach({brush_.centre, brush_.centre}));
        }
        while (loaded_ < bounds.chunk_count()) {
            if (const ChunkKey key = bounds.chunk(loaded_++);
                context.world.check_writable(key) == Outcome::not_loaded) {
                FARVOX_TRY(context.open(key));
                return false;
            }
        }

        const std::vector<BlockEdit> edits =
            FARVOX_TRY(brush_.kind == BrushKind::trees ? tree_edits(context.world, trees_, brush_)
                                                       : ground_edits(context.world, brush_));
        context.cost += std::ssize(edits) + brushed_column_cost * bounds.size().x * bounds.size().z;
        if (StencilPtr stencil = list_stencil(edits)) {
            std::set<StateId> placed;
            std::ranges::transform(edits, std::inserter(placed, placed.end()), &BlockEdit::state);
            FARVOX_TRY(permit().admit(stencil->bounds(), true, std::vector(placed.begin(), placed.end())));
            add(std::move(stencil));
        }
        return true;
    }

    Brush brush_;
    const TreeKinds& trees_;
    size_t loaded_ = 0; // chunks of its bounds
};

} // namespace

std::unique_ptr<Task> task_for(const order::Fill& fill, ToolUsePtr use) {
    return std::make_unique<FigureTask>(fill, std::move(use));
}

std::unique_ptr<Task> task_for(const order::Hollow& hollow, ToolUsePtr use) {
    return std::make_unique<HollowTask>(hollow, std::move(use));
}

std::unique_ptr<Task> task_for(const Brush& brush, ToolUsePtr use, const TreeKinds& trees) {
    return std::make_unique<BrushTask>(brush, std::move(use), trees);
}

} // namespace farvox::server
