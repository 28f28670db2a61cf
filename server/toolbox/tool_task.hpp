// What all tools that change blocks go through: planning, a survey for the quota, writing, and mending the joins.
#pragma once

#include "server/editing/join_mender.hpp"
#include "server/editing/stencil.hpp"
#include "server/toolbox/clipboard.hpp"
#include "server/toolbox/permit.hpp"

namespace farvox::server {

// One use of a tool. Its task and whoever waits for the answer share it.
struct ToolUse {
    Permit permit;
    OperationId operation = 0; // to add to, if any; afterwards the one that it made
    ClipboardPtr clipboard;    // to paste, if not the player's own; afterwards what a copy read
    std::function<void(int percent, TimePoint now)> on_progress;
};

using ToolUsePtr = std::shared_ptr<ToolUse>;

// Nothing is changed until every check has passed.
class ToolTask : public Task {
public:
    Result<Progress> step(TaskContext& context) final;
    bool holds_own_flows() const final { return true; }
    std::string answer(const TaskContext& context) const override;

protected:
    // Where the data that a stencil sets is from.
    enum class DataSource : uint8_t { moved, copied, client };

    explicit ToolTask(ToolUsePtr use) : use_(std::move(use)) {}

    // Called until it gives true, by when it has admitted its boxes and added its stencils.
    virtual Result<bool> plan(TaskContext& context) = 0;

    // They are written in the order in which they are added.
    void add(StencilPtr stencil);

    // Each group of chunks is written in one step, and so is saved whole or not at all.
    void add(StencilPtr stencil, const std::vector<std::vector<ChunkKey>>& groups);

    Permit& permit() { return use_->permit; }

    ToolUsePtr use_;
    std::optional<Mending> mending_ = Mending::keep_corners;
    DataSource data_source_ = DataSource::moved;

private:
    enum class Phase : uint8_t { planning, surveying, writing };

    struct Group {
        const Stencil* stencil = nullptr;
        std::vector<ChunkKey> chunks;
    };

    Result<> survey(TaskContext& context);
    Result<> begin_writing(TaskContext& context);
    Result<> write(TaskContext& context);
    void vet_data(const TaskContext& context, const Stencil& stencil, Patch& patch);

    Phase phase_ = Phase::planning;
    std::vector<StencilPtr> stencils_;
    std::vector<Group> groups_;
    size_t surveyed_ = 0;
    size_t written_ = 0;
    int64_t quota_cost_ = 0;
    int64_t closed_blocks_ = 0;
    JoinMender mender_;
};

} // namespace farvox::server
