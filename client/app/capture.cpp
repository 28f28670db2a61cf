#include "client/app/capture.hpp"

#include "common/base/files.hpp"
#include "common/base/json_line.hpp"
#include "common/platform/process.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr double patience_s = 120;
constexpr int most_pass_frames = 64;

double rounded(double figure) {
    constexpr double thousandths = 1000;
    return std::round(figure * thousandths) / thousandths;
}

} // namespace

Capture::Capture(const Options& options, TimePoint launched_at)
    : options_(options), launched_at_(launched_at), progressed_at_(launched_at) {}

Result<bool> Capture::after_frame(const LoadProgress& progress, Renderer& renderer) {
    FARVOX_TRY(renderer.check_errors());
    renderer.finish(); // so that a frame's time is all its own
    const TimePoint now = clock_now();

    switch (stage_) {
    case Stage::loading:
        if (!first_terrain_s_ && (renderer.stats().quads_drawn > 0 || progress.horizon)) {
            first_terrain_s_ = to_seconds(now - launched_at_);
        }
        FARVOX_TRY(await_view(progress, now));
        return false;
    case Stage::timing:
        time_frame(now);
        return false;
    case Stage::passes:
        if (!time_passes(renderer.stats())) {
            return false;
        }
        fmt::print("{}\n", report(progress, renderer.stats()));
        stage_ = Stage::pictures;
        return !options_.screenshot;
    case Stage::pictures:
        break;
    }
    return saved_ > 0 || renderer.stats().is_settled ? save_picture(renderer) : Result<bool>(false);
}

void Capture::time_frame(TimePoint now) {
    frame_ms_.push_back(static_cast<float>(to_milliseconds(now - last_frame_at_)));
    last_frame_at_ = now;
    if (to_seconds(now - timing_since_) >= options_.timedemo_s.value_or(0)) {
        cpu_spent_ = process_cpu_time() - cpu_before_;
        stage_ = Stage::passes;
    }
}

// Tells whether it has enough. Slow frames get fewer.
bool Capture::time_passes(const RenderStats& stats) {
    for (const PassTime& pass : stats.passes) {
        const auto sum = std::ranges::find_if(pass_ms_, [&](const auto& each) { return each.first == pass.name; });
        (sum != pass_ms_.end() ? *sum : pass_ms_.emplace_back(pass.name, 0)).second += pass.gpu_ms;
    }
    pass_frames_ += stats.passes.empty() ? 0 : 1;
    return pass_frames_ >= std::clamp(static_cast<int>(frame_ms_.size()) / 4, 1, most_pass_frames);
}

// Tells whether it was the last.
Result<bool> Capture::save_picture(const Renderer& renderer) {
    Path file = options_.screenshot.value_or("");
    if (saved_ > 0) {
        file.replace_filename(fmt::format("{}-{:04}{}", file.stem().string(), saved_, file.extension().string()));
    }
    FARVOX_TRY(write_file(file, encode_png(renderer.read_frame())));
    return ++saved_ > options_.frames.value_or(0);
}

Result<> Capture::await_view(const LoadProgress& progress, TimePoint now) {
    const double since_launch_s = to_seconds(now - launched_at_);
    if (!horizon_s_ && progress.horizon) {
        horizon_s_ = since_launch_s;
    }
    if (progress.complete) {
        stage_ = options_.timedemo_s ? Stage::timing : Stage::pictures;
        full_view_s_ = since_launch_s;
        timing_since_ = last_frame_at_ = now;
        cpu_before_ = process_cpu_time();
    }

    if (progress.fraction != last_fraction_) {
        last_fraction_ = progress.fraction;
        progressed_at_ = now;
    } else if (!progress.complete && to_seconds(now - progressed_at_) > patience_s) {
        return fail("the view has stayed {:.0f}% complete for {} s; the server may be overloaded",
                    std::floor(progress.fraction * 100), patience_s);
    }
    return {};
}

std::string Capture::report(const LoadProgress& progress, const RenderStats& stats) {
    const auto frames = static_cast<double>(frame_ms_.size());
    const double cpu_ms = to_milliseconds(cpu_spent_);
    std::ranges::sort(frame_ms_);
    const float p99_ms = frame_ms_[static_cast<size_t>(std::ceil(frames * 0.99)) - 1];
    Json passes = Json::object();
    for (const auto& [name, sum_ms] : pass_ms_) {
        passes[name] = rounded(sum_ms / pass_frames_);
    }

    return json_line({{"first_terrain_s", rounded(first_terrain_s_.value_or(0))},
                      {"horizon_s", rounded(horizon_s_.value_or(0))},
                      {"full_view_s", rounded(full_view_s_.value_or(0))},
                      {"net_bytes", progress.net_bytes},
                      {"fps", rounded(frames / to_seconds(last_frame_at_ - timing_since_))},
                      {"cpu_ms_per_frame", rounded(cpu_ms / frames)},
                      {"frame_ms_p99", rounded(p99_ms)},
                      {"quads_drawn", stats.quads_drawn},
                      {"frustum_quads", stats.frustum_quads},
                      {"hidden_quads", stats.hidden_quads},
                      {"far_cell_px", rounded(stats.far_cell_px)},
                      {"gpu_bytes", stats.gpu_bytes},
                      {"terrain_gpu_bytes", stats.terrain_bytes},
                      {"rss_bytes", resident_bytes()},
                      {"pass_gpu_ms", passes}});
}

} // namespace farvox::client
