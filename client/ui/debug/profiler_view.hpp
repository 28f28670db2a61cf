// The profiler: nested CPU scopes for each thread, as a timeline and as sums, and GPU time for each pass.
#pragma once

#include "client/render/render_stats.hpp"
#include "client/ui/debug/scope_tree.hpp"

namespace farvox::client::ui {

class ProfilerView {
public:
    void draw(const RenderStats& stats);

private:
    // What was recorded during about a second.
    struct Period {
        TimePoint start;
        TimePoint end;
        size_t frames = 0;
        std::vector<profiler::ThreadSamples> threads;
    };

    void collect();
    void draw_timeline(const profiler::ThreadSamples& thread) const;
    void draw_sums() const;

    Period recording_;
    Period shown_;
    std::vector<ScopeTree> sums_; // of shown_.threads
    bool paused_ = false;
};

} // namespace farvox::client::ui
