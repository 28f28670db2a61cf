#include "server/toolbox/tool_task.hpp"

namespace farvox::server {

Result<Task::Progress> ToolTask::step(TaskContext& context) {
    if (phase_ == Phase::planning) {
        if (const bool is_planned = FARVOX_TRY(plan(context)); is_planned) {
            phase_ = Phase::surveying;
            surveyed_ = permit().is_staff() ? groups_.size() : 0;
        }
    } else if (phase_ == Phase::surveying) {
        FARVOX_TRY(surveyed_ < groups_.size() ? survey(context) : begin_writing(context));
    } else if (written_ < groups_.size()) {
        FARVOX_TRY(write(context));
    } else if (const bool is_mended = FARVOX_TRY(mender_.step(context)); is_mended) {
        return Progress::done;
    }
    return Progress::more;
}

std::string ToolTask::answer(const TaskContext& context) const {
    return "changed " + count_blocks(context.changed_blocks) + use_->permit.remarks() + context.removed.report();
}

void ToolTask::add(StencilPtr stencil) {
    if (stencil) {
        for (const ChunkKey key : stencil->chunks()) {
            groups_.push_back({stencil.get(), {key}});
        }
        stencils_.push_back(std::move(stencil));
    }
}

void ToolTask::add(StencilPtr stencil, const std::vector<std::vector<ChunkKey>>& groups) {
    for (const std::vector<ChunkKey>& chunks : groups) {
        groups_.push_back({stencil.get(), chunks});
    }
    stencils_.push_back(std::move(stencil));
}

Result<> ToolTask::survey(TaskContext& context) {
    const Group& group = groups_[surveyed_++];
    for (const ChunkKey key : group.chunks) {
        Patch patch = FARVOX_TRY(trace(*group.stencil, context, key));
        closed_blocks_ += permit().keep_out_of_closed(patch);
        quota_cost_ += quota_cost(patch);
    }
    return {};
}

Result<> ToolTask::begin_writing(TaskContext& context) {
    if (closed_blocks_ > 0 && quota_cost_ == 0) {
        return permit().refuse(Outcome::protected_area);
    }
    if (!stencils_.empty()) {
        Cuboid all = stencils_.front()->bounds();
        for (const StencilPtr& stencil : stencils_) {
            all = all.joined(stencil->bounds());
        }
        FARVOX_TRY(permit().check_bystanders(all, [&](BlockPos pos, StateId present) {
            for (const StencilPtr& stencil : stencils_) {
                present = stencil->bounds().contains(pos) ? stencil->state_at(pos, present).value_or(present) : present;
            }
            return present;
        }));
    }
    FARVOX_TRY(permit().spend(quota_cost_, context.now));

    if (use_->operation != 0) {
        context.operation.id = context.cause.operation = use_->operation;
    }
    use_->operation = context.operation.id;
    mender_ = JoinMender(mending_.value_or(Mending::arms), [this](BlockPos pos) { return !permit().is_closed(pos); });
    phase_ = Phase::writing;
    return {};
}

Result<> ToolTask::write(TaskContext& context) {
    const Group& group = groups_[written_++];
    for (const ChunkKey key : group.chunks) {
        Patch patch = FARVOX_TRY(trace(*group.stencil, context, key));
        permit().report.protected_blocks += permit().keep_out_of_closed(patch);
        // The survey's price is paid. What others have changed since can make the work dearer.
        quota_cost_ -= quota_cost(patch);
        if (quota_cost_ < 0) {
            FARVOX_TRY(permit().spend(-quota_cost_, context.now));
            quota_cost_ = 0;
        }
        vet_data(context, *group.stencil, patch);
        FARVOX_TRY(context.apply(patch));
        if (mending_) {
            mender_.note(context, patch);
        }
    }
    if (use_->on_progress) {
        use_->on_progress(static_cast<int>(100 * written_ / groups_.size()), context.now);
    }
    return {};
}

void ToolTask::vet_data(const TaskContext& context, const Stencil& stencil, Patch& patch) {
    for (auto& [cell, data] : patch.data) {
        if (data && data_source_ != DataSource::moved) {
            const BlockPos pos = patch.key.block(LocalPos::from_index(cell));
            const BlockState& block = context.world.registry()[stencil.state_at(pos, air).value_or(air)];
            data = permit().pasted(pos, block, *data, data_source_ == DataSource::client);
        }
    }
}

} // namespace farvox::server
