// The F3 overlay: place, frame graph, terrain by level, jobs, memory and network.
#pragma once

#include "client/ui/debug/facts.hpp"

namespace farvox::client::ui {

class Overview {
public:
    // Call it on every frame, so that the graph is full when it is first shown.
    void record(const NetworkStats& network);

    void draw(const DebugFacts& facts, const Renderer& renderer) const;

private:
    static constexpr size_t graphed_frames = 180;

    void draw_frame_graph() const;

    std::array<float, graphed_frames> frame_ms_{};
    size_t frames_ = 0;

    // Over the last whole second.
    struct Rates {
        double fps = 0;
        double received = 0;
        double sent = 0;
    };
    Rates rates_;
    double counted_at_s_ = 0;
    size_t counted_frames_ = 0;
    NetworkStats counted_network_;
};

} // namespace farvox::client::ui
