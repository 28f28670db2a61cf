#include "client/app/app.hpp"

#include "client/core/io_thread.hpp"
#include "client/lobby/world_picture.hpp"
#include "client/render/driver.hpp"
#include "client/ui/hud/hud.hpp"
#include "client/ui/kit/widgets.hpp"
#include "common/base/log.hpp"
#include "common/base/profiler.hpp"

namespace farvox::client {
namespace {

constexpr double trouble_shown_s = 8;

// While an unattended run waits for its view, faster frames would only take time from the meshing.
constexpr int waiting_fps = 30;

} // namespace

Result<std::unique_ptr<App>> App::create(const Options& options, const WindowSetup& setup, TimePoint launched_at) {
    std::unique_ptr<Window> window = FARVOX_TRY(Window::open(setup));
    const Driver driver = FARVOX_TRY(load_driver(Window::find_gl_function));
    const Preset first_preset = driver.is_software && !options.is_unattended() ? Preset::low : Preset::medium;
    Profile profile = FARVOX_TRY(Profile::open(options, first_preset));
    std::shared_ptr<IoThread> io = FARVOX_TRY(IoThread::start());
    const Result<> secrets_removed = profile.worlds().remove_all_secrets(); // before a server holds one of them
    std::optional<FirstJourney> journey =
        set_out(options, profile, profile.settings().view(window->size_pixels().y), io);
    std::unique_ptr<Display> display = FARVOX_TRY(Display::open(std::move(window), profile.settings().graphics));
    return std::unique_ptr<App>(new App(options, launched_at,
                                        {std::move(display), std::move(profile), std::move(io), std::move(journey),
                                         secrets_removed, driver.is_software}));
}

App::App(const Options& options, TimePoint launched_at, Parts parts)
    : options_(options), display_(std::move(parts.display)), profile_(std::move(parts.profile)),
      workers_(make_mesh_workers()), input_(profile_.settings().controls),
      detail_(profile_.settings(), options.is_unattended(), parts.is_software),
      screens_({{profile_.settings(), display_->renderer(), *workers_, notice_, viewing_},
                options_,
                profile_,
                settings_screen_},
               std::move(parts.io), std::move(parts.journey)),
      capture_(options, launched_at) {
    if (!options.is_unattended()) {
        audio_.emplace();
    }
    tell(parts.secrets_removed);
}

Result<> App::run() {
    profiler::name_thread("main");
    log::info("drawing with {}", display_->renderer().device());
    while (!input_.quit_requested() && !screens_.wants_to_quit()) {
        const bool done = FARVOX_TRY(run_frame());
        if (done) {
            return {};
        }
    }
    return options_.is_unattended() ? fail("interrupted before it was done") : profile_.save_settings();
}

Result<bool> App::run_frame() {
    const profiler::Scope scope("Frame");
    const TimePoint now = clock_now();
    apply_settings(now);
    handle_input(now);
    screens_.advance();
    draw_frame(now);
    play_sound();

    Result<bool> done = options_.is_unattended() ? check_unattended_run() : Result<bool>(false);
    if (done && !*done) {
        present(now);
    }
    return done;
}

void App::apply_settings(TimePoint now) {
    tell(display_->apply(profile_.settings(), detail_.graphics()));
    viewing_ = {detail_.view(display_->window().size_pixels().y, now), capture_.camera_shift()};
    settings_screen_.show_given_way(detail_.description());
    display_->window().set_vsync(profile_.settings().vsync && !options_.is_unattended());
    if (!ui::is_mid_edit()) { // not at every step of a slider, or letter of a name
        tell(profile_.save_settings());
    }
}

void App::handle_input(TimePoint now) {
    const profiler::Scope scope("Input");
    if (options_.is_unattended()) {
        input_.discard();
        return;
    }

    input_.begin_frame(now, display_->window().pixels_per_unit());
    while (const std::optional<InputEvent> event = input_.next(screens_.focus())) {
        if (event->is(Action::screenshot)) {
            screenshot_wanted_ = true;
        } else if (event->is(Action::full_screen)) {
            profile_.settings().full_screen = !profile_.settings().full_screen;
        } else {
            screens_.handle(*event, input_, now);
        }
    }
    if (const std::vector<std::string> dropped = input_.take_dropped(); dropped.size() > 1) {
        notice_.show("Drop one world or build at a time", trouble_shown_s);
    } else if (!dropped.empty()) {
        screens_.take_dropped(dropped.front());
        display_->window().raise();
    }
    display_->window().capture_mouse(screens_.focus() == Focus::game);
}

void App::draw_frame(TimePoint now) {
    display_->begin_frame(now);
    ui::load_glyphs(*ui::font(ui::Font::body), input_.typed()); // a field draws them in this frame
    const glm::ivec2 size = capture_.needs_picture() ? display_->picture_size() : glm::ivec2(0);
    FrameInput picture = screens_.update(input_, size, now);
    picture.debug.measure = picture.debug.measure || capture_.wants_pass_times();
    detail_.prepare(picture);
    if (screens_.shows_hud() && !screenshot_wanted_) {
        ui::draw_notice(notice_, now);
    }
    if (const Composition& composition = input_.composition();
        !composition.text.empty() && ImGui::GetIO().WantTextInput) {
        ui::paint_composition(composition.text, composition.cursor);
    }
    const size_t gpu_bytes_before = display_->renderer().stats().gpu_bytes;
    draw_world(std::move(picture));
    display_->draw_ui();

    // Asking for errors stalls some drivers, and a correct frame fails only where it asks for memory.
    if (display_->renderer().stats().gpu_bytes > gpu_bytes_before && !options_.is_unattended()) {
        tell(display_->renderer().check_errors());
    }
    if (std::exchange(screenshot_wanted_, false)) {
        const Path file = profile_.new_screenshot_file();
        notice_.show("Saved " + file.string());
        tell(write_file(file, encode_png(display_->renderer().read_frame())));
    }
}

// The last frame in a local world becomes its picture in the list.
void App::draw_world(FrameInput picture) {
    const bool is_last = (screens_.is_leaving() || input_.quit_requested()) && !options_.is_unattended();
    const std::optional<Path> file = is_last && picture.size.x > 0 ? screens_.world_picture_file() : std::nullopt;
    if (file) {
        picture.hand.reset();
        picture.outline.reset();
        picture.aids = {};
    }
    display_->draw_world(std::move(picture), capture_.picture_time_s());
    if (file) {
        tell(save_world_picture(*file, display_->renderer().read_frame()));
    }
}

void App::play_sound() {
    if (!audio_) {
        return;
    }
    const profiler::Scope scope("Sound");
    SoundFrame frame = screens_.take_sound();
    frame.seconds = ImGui::GetIO().DeltaTime;
    const Settings& settings = profile_.settings();
    frame.volumes = {
        settings.volume,
        settings.music_volume,
        {settings.world_volume, settings.creature_volume, settings.ambience_volume, settings.interface_volume}};

    sounds_.assign(frame.events.begin(), frame.events.end());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::IsAnyItemHovered()) {
        sounds_.push_back({SoundEvent::Kind::click});
    }
    frame.events = sounds_;
    audio_->update(frame);
}

Result<bool> App::check_unattended_run() {
    if (screens_.failure()) {
        return *screens_.failure();
    }
    return capture_.after_frame(screens_.progress(), display_->renderer());
}

void App::present(TimePoint began_at) {
    const profiler::Scope scope("Present and wait");
    display_->window().present();
    detail_.note(display_->renderer().stats(), clock_now() - began_at);
    if (!options_.is_unattended()) {
        limiter_.wait(display_->window().is_minimised() ? fps_range.min : profile_.settings().max_fps);
    } else if (!capture_.is_timing()) {
        limiter_.wait(waiting_fps);
    }
}

void App::tell(const Result<>& result) {
    if (!result) {
        log::warn("{}", result.error().message);
        notice_.show(result.error().message, trouble_shown_s);
    }
}

} // namespace farvox::client
