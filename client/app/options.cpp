#include "client/app/options.hpp"

#include "client/lobby/local_worlds.hpp"
#include "client/settings/settings.hpp"
#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"
#include "common/base/version.hpp"
#include "protocol/net/invitation.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace farvox::client {
namespace {

constexpr Range<int> window_range{16, 16384};
constexpr Range<double> yaw_range{-720, 720};
constexpr Range<double> pitch_range{-90, 90};
constexpr Range<double> timedemo_range{0.01, 3600};
constexpr Range<int> frames_range{1, 9999};
constexpr Range<double> pan_range{-16, 16};

constexpr const char* examples = R"(Examples:
  farvox                                   the title screen
  farvox --world alps --seed 7             play the local world "alps", making it if need be
  farvox --connect example.org --name ada  join a server
  farvox farvox://HOST:PORT/KEY/TOKEN      join by an invitation
  farvox --world alps --fly --look 90,-15 --screenshot east.png
  farvox --world alps --fly --screenshot turn.png --frames 60 --pan 0,0,0,0.1
  farvox --world alps --preset low --view 4096 --timedemo 10)";

template <typename T>
Result<T> parse_number(std::string_view text, Range<T> range) {
    T number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || !(number >= range.min && number <= range.max)) {
        return fail("'{}' is not a {}number from {} to {}", escape_controls(text),
                    std::is_integral_v<T> ? "whole " : "", range.min, range.max);
    }
    return number;
}

template <typename T>
Result<glm::vec<2, T>> parse_pair(std::string_view text, char separator, Range<T> first, Range<T> second) {
    const std::vector<std::string_view> parts = split(text, separator);
    if (parts.size() != 2) {
        return fail("'{}' is not two numbers with '{}' between them", escape_controls(text), separator);
    }
    const T x = FARVOX_TRY(parse_number(trim(parts[0]), first));
    const T y = FARVOX_TRY(parse_number(trim(parts[1]), second));
    return glm::vec<2, T>(x, y);
}

Result<glm::dvec4> parse_pan(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ',');
    glm::dvec4 pan(0);
    if (std::ssize(parts) != glm::dvec4::length()) {
        return fail("'{}' is not four numbers with ',' between them", escape_controls(text));
    }
    for (int axis = 0; const std::string_view part : parts) {
        pan[axis++] = FARVOX_TRY(parse_number(trim(part), pan_range));
    }
    return pan;
}

Result<Preset> parse_preset(const std::string& text) {
    const std::optional<Preset> preset = preset_named(text);
    if (!preset) {
        return fail("'{}' is not low, medium, high or ultra", escape_controls(text));
    }
    return *preset;
}

Result<std::string> parse_address(const std::string& text) {
    FARVOX_TRY(parse_invitation(text));
    return text;
}

// What is wrong with the rest of it is said in the window, since whoever clicked it has no terminal.
Result<std::string> parse_link(const std::string& text) {
    if (!is_link(text)) {
        return fail("'{}' is neither an option nor an invitation, which starts with {}", escape_controls(text),
                    invitation_scheme);
    }
    return text;
}

Result<std::string> parse_player_name(const std::string& text) {
    FARVOX_TRY(check_player_name(text));
    return composed(text);
}

Result<std::string> parse_world_name(const std::string& text) {
    FARVOX_TRY(check_world_name(text));
    return text;
}

Result<std::string> parse_text(const std::string& text) {
    if (text.empty()) {
        return fail("the value is empty");
    }
    return text;
}

struct Flag {
    const char* name;
    const char* value;
    const char* help;
};

template <typename T, typename Parse>
CLI::Option* add_flag(CLI::App& program, Flag flag, std::optional<T>& place, Parse parse) {
    const auto store = [&place, flag, parse](const std::string& text) {
        Result<T> value = parse(text);
        if (!value) {
            throw CLI::ValidationError(flag.name, value.error().message);
        }
        place = std::move(*value);
    };
    return program.add_option_function<std::string>(flag.name, store, flag.help)->type_name(flag.value);
}

void add_flags(CLI::App& program, Options& options) {
    auto* connect =
        add_flag(program, {"--connect", "HOST[:PORT]|LINK", "Join a server"}, options.connect, parse_address);
    auto* link = add_flag(program, {"invitation", "LINK", "Join by a farvox:// link, as a click on it does"},
                          options.link, parse_link)
                     ->excludes(connect);
    add_flag(program, {"--world", "NAME", "Play a local world"}, options.world, parse_world_name)
        ->excludes(connect, link);
    add_flag(program, {"--seed", "SEED", "The seed of a new local world"}, options.seed, parse_text)
        ->excludes(connect, link);
    add_flag(program, {"--name", "NAME", "Your name in the game"}, options.name, parse_player_name);
    add_flag(program, {"--profile", "DIR", "The folder of your key, settings, local worlds and cache"}, options.profile,
             parse_text);
    add_flag(program, {"--preset", "low|medium|high|ultra", "Effects and detail"}, options.preset, parse_preset);
    add_flag(program, {"--view", "BLOCKS", "How far you see, up to 32768"}, options.view_blocks,
             [](const std::string& text) { return parse_number(text, view_range); });
    add_flag(program, {"--size", "WxH", "The window's size"}, options.size,
             [](const std::string& text) { return parse_pair(text, 'x', window_range, window_range); });
    add_flag(program,
             {"--look", "YAW,PITCH", "In degrees: yaw 0 faces -Z and 90 faces +X; a negative pitch looks down"},
             options.look, [](const std::string& text) { return parse_pair(text, ',', yaw_range, pitch_range); });
    program.add_flag("--fly", options.fly, "Start in flight");
    auto* screenshot =
        add_flag(program, {"--screenshot", "FILE.png", "Wait until the view is complete, save it and exit"},
                 options.screenshot, parse_text);
    auto* frames = add_flag(program, {"--frames", "NUMBER", "Save so many more frames, as FILE-0001.png and on"},
                            options.frames, [](const std::string& text) { return parse_number(text, frames_range); });
    frames->needs(screenshot);
    add_flag(program, {"--pan", "X,Y,Z,YAW", "How far the camera moves for each of them, in blocks and degrees"},
             options.pan, parse_pan)
        ->needs(frames);
    add_flag(program, {"--timedemo", "SECONDS", "Wait likewise, draw uncapped, print figures as JSON and exit"},
             options.timedemo_s, [](const std::string& text) { return parse_number(text, timedemo_range); });
}

} // namespace

std::variant<Options, ExitCode> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App program("Farvox, a multiplayer voxel game with a view to the horizon.", "farvox");
    program.allow_windows_style_options(false); // a word may start with a slash
    program.footer(examples);
    program.set_version_flag("--version", fmt::format("farvox {}", version()));
    add_flags(program, options);
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? ExitCode::done : ExitCode::wrong_usage;
    }
    return options;
}

} // namespace farvox::client
