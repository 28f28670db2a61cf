// Decides how much detail each frame gets: what the settings ask for on this screen, less what the frame rate forbids.
#pragma once

#include "client/render/frame_input.hpp"
#include "client/settings/detail_governor.hpp"
#include "client/settings/preset_trial.hpp"
#include "client/settings/steady_view.hpp"

namespace farvox::client {

class DetailControl {
public:
    // An unattended run gets just what the settings say.
    DetailControl(Settings& settings, bool is_unattended, bool is_software);

    // Once a frame, in this order. `time` runs until the frame is presented.
    GraphicsSettings graphics();
    ViewSettings view(int window_height, TimePoint now);
    void prepare(FrameInput& picture);
    void note(const RenderStats& stats, Duration time);

    // What has given way. Empty if nothing has.
    std::string_view description() const { return governor_.description(); }

private:
    bool adapts() const { return !is_unattended_ && settings_.hold_fps > 0; }

    Settings& settings_;
    bool is_unattended_;
    DetailGovernor fresh_governor_;
    DetailGovernor governor_;
    GraphicsSettings governed_; // the settings that `governor_` has learnt about
    int governed_fps_ = 0;
    PresetTrial trial_;
    SteadyView steady_view_;
    bool has_world_ = false; // in this frame
    bool is_whole_ = false;
};

} // namespace farvox::client
