// The runs that nobody watches: --screenshot and --timedemo wait for the whole view, take what they came for, and end.
#pragma once

#include "client/app/options.hpp"
#include "client/play/load_progress.hpp"
#include "client/render/renderer.hpp"
#include "common/base/clock.hpp"

namespace farvox::client {

class Capture {
public:
    Capture(const Options& options, TimePoint launched_at);

    // Call it when a frame is drawn and not yet presented. Gives true when all is done.
    Result<bool> after_frame(const LoadProgress& progress, Renderer& renderer);

    // While it is timing frames, nothing may hold them back.
    bool is_timing() const { return full_view_s_.has_value(); }

    // A screenshot needs only its last frame drawn. A timedemo draws all along, since it times what a player would see.
    bool needs_picture() const { return !options_.screenshot || options_.timedemo_s || is_timing(); }

private:
    Result<> await_view(const LoadProgress& progress, TimePoint now);
    std::string report(const LoadProgress& progress, const RenderStats& stats, TimePoint now);

    const Options& options_;
    TimePoint launched_at_;
    std::optional<double> first_terrain_s_;
    std::optional<double> horizon_s_;
    std::optional<double> full_view_s_;

    double last_fraction_ = 0;
    TimePoint progressed_at_;

    TimePoint timing_since_;
    TimePoint last_frame_at_;
    Duration cpu_before_{};
    std::vector<float> frame_ms_;
};

} // namespace farvox::client
