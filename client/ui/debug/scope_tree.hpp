// Adds up one thread's profiler samples by their path of nested scopes.
#pragma once

#include "common/base/profiler.hpp"

#include <string_view>

namespace farvox::client::ui {

struct ScopeTree {
    std::string_view name; // empty at the root
    size_t calls = 0;
    Duration total{};
    Duration longest{};
    Duration offset{};               // from its parent's start, when it was last seen
    std::vector<ScopeTree> children; // by offset
};

// A sample whose enclosing scope is not among `samples` is left out.
ScopeTree sum_scopes(std::vector<profiler::Sample> samples);

} // namespace farvox::client::ui
