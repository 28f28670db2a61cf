// Reads a weighted mix of blocks, in the ways that people write one.
#pragma once

#include "common/building/mix.hpp"
#include "server/admin/parsing/words.hpp"

#include <functional>

namespace farvox::server {

// "stone", "stone,dirt", "70% stone, 30% dirt" or "3*stone,dirt". Weights are relative. Blocks without one share what
// the percentages leave of 100, and otherwise count as 1.
Result<Mix> read_mix(Words& words, const std::function<Result<StateId>(Words&)>& read_block);

} // namespace farvox::server
