// The game's program: it owns the parts and calls them in order, once a frame.
#pragma once

#include "client/app/capture.hpp"
#include "client/app/detail_control.hpp"
#include "client/app/display.hpp"
#include "client/app/frame_limiter.hpp"
#include "client/app/screen_manager.hpp"
#include "client/audio/audio.hpp"

namespace farvox::client {

class App {
public:
    static Result<std::unique_ptr<App>> create(const Options& options, const WindowSetup& setup, TimePoint launched_at);

    // Until the player quits, or an unattended run is done.
    Result<> run();

    // One turn of run(). Gives true when an unattended run is done.
    Result<bool> run_frame();

    LoadProgress progress() const { return screens_.progress(); }

private:
    struct Parts {
        std::unique_ptr<Display> display;
        Profile profile;
        std::shared_ptr<IoThread> io;
        std::optional<FirstJourney> journey;
        Result<> secrets_removed;
        bool is_software = false;
    };

    App(const Options& options, TimePoint launched_at, Parts parts);

    void apply_settings(TimePoint now);
    void handle_input(TimePoint now);
    void draw_frame(TimePoint now);
    Result<bool> check_unattended_run();
    void draw_world(FrameInput picture);
    void play_sound();
    void present(TimePoint began_at);
    void tell(const Result<>& result);

    const Options& options_;
    std::unique_ptr<Display> display_;
    Profile profile_;
    std::unique_ptr<Executor> workers_;
    InputQueue input_;
    Notice notice_;
    DetailControl detail_;
    Viewing viewing_;
    ui::SettingsScreen settings_screen_;
    ScreenManager screens_;
    Capture capture_;
    std::optional<Audio> audio_;     // not in an unattended run
    std::vector<SoundEvent> sounds_; // of one frame
    FrameLimiter limiter_;
    bool screenshot_wanted_ = false;
};

} // namespace farvox::client
