// A command's work, cut into steps that are short enough to run between ticks.
#pragma once

#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/items/items.hpp"
#include "common/voxel/cuboid.hpp"
#include "server/editing/recorder.hpp"
#include "server/editing/removed_contents.hpp"
#include "server/editing/revert/item_holders.hpp"
#include "server/editing/revert/revival.hpp"
#include "server/editing/whole_blocks.hpp"
#include "server/world/world.hpp"
#include "server/world/world_folder.hpp"

namespace farvox::server {

// Who asked for a task, and in which words.
struct TaskRequest {
    std::string player; // empty for the console and ctl
    std::string command;
};

// What one step changes. A block loses the data that its new state cannot hold, and then `data` is set.
struct Patch {
    struct Data {
        uint16_t cell = 0;
        std::optional<BlockData> data;
    };

    ChunkKey key;
    std::vector<CellEdit> blocks;
    std::vector<Data> data;
    Crowding crowding = Crowding::is_left_out;
};

// Told that an undo or a redo has taken an operation back, for what the history does not hold. Gives lines to add to
// the answer, each after a line break.
using RevertListener = std::function<std::string(const Operation& reverted, OperationId by)>;

// All of these outlive the tasks. Workers may use the folder and the items.
struct TaskParts {
    const WorldFolder& folder;
    const ItemBook& items;
    World& world;
    Recorder& recorder;
    ItemHolders& holders;
    Jobs& jobs;
    CreatureReviver* reviver = nullptr;        // for the tasks that take changes back
    const RevertListener* on_revert = nullptr; // likewise
};

// A task's hold on the world. All that it changes through here is one operation of the history.
class TaskContext : public TaskParts {
public:
    TaskContext(TaskParts parts, TaskRequest request);

    // Loads a chunk. Null if it is damaged.
    Result<ChunkPtr> open(ChunkKey key);

    // Likewise, but fails if it is damaged.
    Result<ChunkPtr> open_sound(ChunkKey key);

    // The chunk must be open. A chest that is replaced spills nothing, since undo would bring its items back.
    // Blocks of two cells come and go whole, which may change cells beyond the patch.
    Result<> apply(const Patch& patch);

    // For a few edits anywhere. It opens their chunks.
    Result<> apply(std::span<const BlockEdit> edits);

    // For a task that changes something other than through apply(), so that undo finds it.
    void save_operation();

    // Whether the disk holds all that had happened when this was first asked, or cannot be made to.
    bool is_saved();

    Operation operation;
    Cause cause; // of its changes: the operation and its actor, unless a mod acts for a player
    TimePoint now;
    int64_t changed_blocks = 0;
    RemovedContents removed;
    std::optional<Cuboid> carried_off; // what is removed in this box has only moved, and is not reported
    int64_t cost = 0;                  // of the steps so far, in cells or what takes as long

private:
    Result<> apply_whole(Patch patch);
    void apply_as_given(const Patch& patch);

    bool operation_saved_ = false;
    std::optional<uint64_t> awaited_commit_;
};

class Task {
public:
    enum class Progress : uint8_t { more, waiting, done };

    virtual ~Task() = default;

    // At most one chunk's work. After a failure, what was changed before stays.
    virtual Result<Progress> step(TaskContext& context) = 0;

    // While it runs, all of nature stands still, and so do the other tasks.
    virtual bool runs_alone() const { return false; }

    // While it runs, the flows and falls that its own player has set off stand still.
    virtual bool holds_own_flows() const { return false; }

    // For whoever asked, once it is done.
    virtual std::string answer(const TaskContext& context) const = 0;
};

// A part of a task that runs on a worker.
template <typename T>
class WorkerJob {
public:
    bool is_idle() const { return !job_.pending() && !result_; }

    template <typename Work>
    void start(Jobs& jobs, Work work) {
        job_ = jobs.submit(priority, std::move(work), [this](Result<T> result) { result_ = std::move(result); });
    }

    // Nothing while it runs. Afterwards it is idle again.
    std::optional<Result<T>> take() { return std::exchange(result_, std::nullopt); }

private:
    // After the ground under players' feet, and before the rest of their view.
    static constexpr Priority priority = ground_priority + 1;

    std::optional<Result<T>> result_;
    JobHandle job_;
};

// Such as "1 block" and "2 blocks".
std::string count_blocks(int64_t count);

} // namespace farvox::server
