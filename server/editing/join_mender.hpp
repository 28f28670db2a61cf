// Mends the joins and corners around what a task has changed, once all of that is in place.
#pragma once

#include "server/editing/task.hpp"

namespace farvox::server {

enum class Mending : uint8_t {
    arms,         // of fences, walls and panes, and nothing else
    keep_corners, // also the corners of the stairs beside the changed cells
    form_corners, // also those of the changed stairs themselves
};

class JoinMender {
public:
    using MayChange = std::function<bool(BlockPos)>;

    explicit JoinMender(Mending mending = Mending::arms, MayChange may_change = {})
        : mending_(mending), may_change_(std::move(may_change)) {}

    // Once it is applied.
    void note(const TaskContext& context, const Patch& patch);

    // Call until it gives true. What it changes is not counted among the task's blocks.
    Result<bool> step(TaskContext& context);

private:
    bool is_changed(BlockPos pos) const;
    Result<bool> open_around(TaskContext& context, ChunkKey key) const;

    Mending mending_;
    MayChange may_change_;
    std::map<ChunkKey, std::vector<uint16_t>> changed_; // sorted; without those that cannot lie beside a join
    std::optional<ChunkKey> last_mended_;
};

// Whether a state has arms or a corner that the usual one lacks. Whoever asks for it by name means to have them.
bool names_joins(const BlockRegistry& blocks, StateId state);

// Whether two states differ in nothing but what mending sets.
bool differ_only_in_joins(const BlockRegistry& blocks, StateId one, StateId other);

} // namespace farvox::server
