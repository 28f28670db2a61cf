// The debug tools: the F3 overview, and the F4 panel that opens the others.
#pragma once

#include "client/ui/debug/chunk_inspector.hpp"
#include "client/ui/debug/overview.hpp"
#include "client/ui/debug/profiler_view.hpp"

namespace farvox::client::ui {

class DebugTools {
public:
    explicit DebugTools(Renderer& renderer) : renderer_(renderer) {}
    ~DebugTools();

    DebugTools(const DebugTools&) = delete;
    DebugTools& operator=(const DebugTools&) = delete;

    void toggle_overview() { show_overview_ = !show_overview_; }

    // The windows that are switched on stay up during play; the panel shows only while the pointer is free for it.
    // Adds the outlines that are switched on to `lines`.
    void draw(const DebugFacts& facts, bool show_panel, DebugLines& lines);

    const DebugOptions& options() const { return options_; }

private:
    void draw_panel(const DebugFacts& facts);
    void draw_targets();
    void add_outlines(const DebugFacts& facts, DebugLines& lines) const;

    Renderer& renderer_;
    Overview overview_;
    ProfilerView profiler_;
    ChunkInspector inspector_;
    DebugOptions options_;

    bool show_overview_ = false;
    bool show_profiler_ = false;
    bool show_targets_ = false;
    bool show_inspector_ = false;
    bool outline_chunks_ = false;
    bool outline_levels_ = false;
    bool outline_collisions_ = false;
    int target_ = 0;
    std::string reload_report_;
};

} // namespace farvox::client::ui
