#include "client/app/app.hpp"
#include "common/platform/standard_streams.hpp"

namespace farvox::client {
namespace {

Result<> play(const Options& options, TimePoint launched_at) {
    const WindowSetup window{.size = options.size, .may_be_offscreen = options.is_unattended()};
    const std::unique_ptr<App> app = FARVOX_TRY(App::create(options, window, launched_at));
    return app->run();
}

ExitCode run(int argc, const char* const* argv) {
    const TimePoint launched_at = clock_now();
    const std::variant<Options, ExitCode> parsed = parse_options(argc, argv);
    if (const auto* exit_code = std::get_if<ExitCode>(&parsed)) {
        return *exit_code;
    }
    if (const Result<> played = play(std::get<Options>(parsed), launched_at); !played) {
        show_fatal_error(played.error().message);
        return ExitCode::failed;
    }
    return ExitCode::done;
}

} // namespace
} // namespace farvox::client

int main(int argc, char** argv) {
    farvox::prepare_process();
    return static_cast<int>(farvox::client::run(argc, argv));
}
