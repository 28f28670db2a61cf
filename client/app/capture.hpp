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
    bool is_timing() const { return stage_ != Stage::loading; }

    // A screenshot needs only its last frame drawn. A timedemo draws all along, since it times what a player would see.
    bool needs_picture() const { return !options_.screenshot || options_.timedemo_s || is_timing(); }

    // Timing each pass slows some drivers, so it is done in frames of its own.
    bool wants_pass_times() const { return stage_ == Stage::passes; }

    glm::dvec4 camera_shift() const { return options_.pan.value_or(glm::dvec4(0)) * static_cast<double>(saved_); }

    // Wind and waves stand still while a screenshot settles, and go on at 60 frames a second in those that follow.
    std::optional<double> picture_time_s() const {
        return stage_ == Stage::pictures ? std::optional(saved_ / 60.0) : std::nullopt;
    }

private:
    enum class Stage : uint8_t { loading, timing, passes, pictures };

    Result<> await_view(const LoadProgress& progress, TimePoint now);
    void time_frame(TimePoint now);
    bool time_passes(const RenderStats& stats);
    Result<bool> save_picture(const Renderer& renderer);
    std::string report(const LoadProgress& progress, const RenderStats& stats);

    const Options& options_;
    TimePoint launched_at_;
    Stage stage_ = Stage::loading;
    std::optional<double> first_terrain_s_;
    std::optional<double> horizon_s_;
    std::optional<double> full_view_s_;

    double last_fraction_ = 0;
    TimePoint progressed_at_;

    TimePoint timing_since_;
    TimePoint last_frame_at_;
    Duration cpu_before_{};
    Duration cpu_spent_{};
    std::vector<float> frame_ms_;

    std::vector<std::pair<std::string, double>> pass_ms_; // summed over `pass_frames_`
    int pass_frames_ = 0;
    int saved_ = 0;
};

} // namespace farvox::client
