// Most states are those of another block in a new material, so the catalogue sends each shape's states only once.
#pragma once

#include "common/voxel/block_state.hpp"

#include <span>

namespace farvox::wire {

// The `count` states after some state are like those after the earlier state `like`.
struct StateRun {
    StateId like = air;
    uint16_t count = 0;
};

// By state; most have a count of 0. Each run is exact: repeat_state() gives every one of its states.
std::vector<StateRun> find_runs(std::span<const BlockState> states);

// The state that is `offset` after `head`, in a run that is like the one after `like`. Its links may lead nowhere.
BlockState repeat_state(std::span<const BlockState> states, size_t head, size_t like, size_t offset);

} // namespace farvox::wire
