// Lets detail give way while frames are too slow, and come back once there is room. The settings stay as they are.
#pragma once

#include "client/render/graphics_settings.hpp"
#include "common/base/clock.hpp"
#include "common/voxel/view.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace farvox::client {

struct FrameCost {
    Duration time{};        // from its start until it was presented, without the frame limit's wait
    size_t quads = 0;       // drawn
    size_t glass_quads = 0; // as in RenderStats
    bool is_loading = false;
};

// It judges the median frame of about a second, so a hitch changes nothing. Dense glass is thinned first. Then the
// picture goes down a ladder of steps. It climbs one again after a calm time, which doubles whenever that fails.
class DetailGovernor {
public:
    // Dense glass is thinned past `glass_budget` quads from the start, since one frame of it can take seconds.
    explicit DetailGovernor(size_t glass_budget) : most_glass_(glass_budget), glass_budget_(glass_budget) {}

    void note(const FrameCost& frame, int hold_fps);

    GraphicsSettings fit(GraphicsSettings chosen) const;
    ViewSettings fit(ViewSettings chosen) const;
    size_t glass_budget() const { return glass_budget_; }

    // 0 while nothing but glass gives way.
    int step() const { return step_; }

    // What has given way, for the player. Empty at step 0.
    std::string_view description() const;

private:
    void give_way(double slowness, const FrameCost& frame);
    void consider_return(double slowness, const FrameCost& frame, Duration elapsed);
    void move_to(int step);

    size_t most_glass_;
    size_t glass_budget_;
    int step_ = 0;

    std::array<Duration, 64> times_{}; // the latest, since the last judgement
    size_t frames_ = 0;
    Duration gathered_{};
    bool is_changing_ = false; // these frames pay for the last change, and do not count

    Duration calm_{};
    Duration without_glass_{};
    int failed_returns_ = 0;
    std::optional<Duration> since_return_;
    std::optional<size_t> quads_at_step_; // when this step first held the frame rate
};

} // namespace farvox::client
