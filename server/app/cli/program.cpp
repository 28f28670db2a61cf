#include "server/app/cli/program.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/base/version.hpp"
#include "common/platform/file_system.hpp"
#include "common/platform/process.hpp"
#include "common/platform/user.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/app/cli/command_line.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/server.hpp"
#include "server/app/settings_file.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

constexpr const char* examples =
    R"(Each setting can also be set in the environment (FARVOX_MAX_PLAYERS) or in DIR/server.toml
(max_players). A flag beats the environment, which beats the file.

Examples:
  farvox-server --data ~/worlds/home --seed "far away" --max-players 20
  farvox-server ctl --data ~/worlds/home tp mason 0 120 0
  farvox-server ctl --data ~/worlds/home backup home.db
  farvox-server restore --data ~/worlds/home home.db
  farvox-server import ~/.minecraft/saves/Home --data ~/worlds/old-home
  farvox-server mod check ~/worlds/home/mods/ruby
  farvox-server status localhost:27450 --json
  farvox-server pregen --data ~/worlds/home --from -500,-64,-500 --to 500,255,500
  farvox-server map --data ~/worlds/home --out home.png --scale 8)";

// Without a subcommand, it serves the world.
class ServerProgram {
public:
    ServerProgram() {
        CLI::App& app = line_.app;
        app.allow_windows_style_options(false); // a word may start with a slash
        app.set_version_flag("--version", fmt::format("farvox-server {} (protocol {})", version(), protocol_version));
        app.require_subcommand(0, 1);
        line_.add_folder(app);
        for (const Setting& setting : all_settings()) {
            line_.add_setting(app, setting.name)->group("Settings");
        }
        add_local_world_flags(app);
        add_remote_commands(line_);
        add_upkeep_commands(line_);
        add_terrain_commands(line_);
        add_mod_commands(line_);
        app.footer(examples); // Last, or each subcommand would repeat it.
    }

    int run(int argc, char** argv) {
        try {
            line_.app.parse(argc, argv);
            if (!line_.action) {
                or_usage_error("", combine_settings({read_environment(), line_.flags}));
                line_.action = [this, argv] { return serve_until_stopped(argv); };
            }
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() != 0) {
                report(Error{error.what(), ErrorCode::bad_input});
            }
            return line_.app.exit(error) == 0 ? 0 : exit_wrong_usage;
        }

        const Result<> outcome = line_.action();
        if (outcome) {
            return 0;
        }
        report(outcome.error());
        if (log_format_ == log::Format::json) {
            log::error("{}", outcome.error().message);
        } else {
            fmt::print(stderr, "farvox-server: {}\n", escape_controls(outcome.error().message));
        }
        return exit_failed;
    }

private:
    void add_local_world_flags(CLI::App& app) {
        const std::string group = "For a local world";
        add_parsed(app, "--owner", owner_, parse_key, "Always an admin, and never kept out")
            ->type_name("KEY")
            ->group(group);
        line_.add_key_file(app)->group(group);
        app.add_flag("--json")
            ->description("Print where it listens, or why it failed, as JSON on standard output")
            ->group(group);
    }

    // It holds even where parsing stopped before it set any variable.
    bool prints_report() const { return line_.app.count("--json") > 0; }

    void report(const Error& error) const {
        if (prints_report()) {
            print_start_report(error);
        }
    }

    Result<> serve_until_stopped(char* const* arguments) {
        const auto program = program_file();
        while (true) {
            const Ending ending = FARVOX_TRY(serve_once());
            if (ending == Ending::stop) {
                return {};
            }
            replace_process(program, arguments); // which may be a newer version by now
        }
    }

    Result<Ending> serve_once() {
        ServerSettings settings = FARVOX_TRY(line_.load_settings());
        settings.game.owner = owner_;
        settings.prints_report = prints_report();
        SettingValues file = FARVOX_TRY(read_settings_file(line_.folder));
        SettingSources sources{.kept = std::move(file), .fixed = line_.flags};
        sources.fixed.merge(read_environment());
        log_format_ = settings.log_format;
        log::set_format(log_format_);
        keep_new_files_private();
        const Result<Ending> ending = serve(line_.folder, settings, sources, [this] { return check_restart(); });
        return ending ? ending : with_restore_advice(ending.error(), line_.folder, settings).error();
    }

    Result<> check_restart() const {
        if (owner_) {
            return fail("a local world does not restart; leave it and open it again");
        }
        const Result<ServerSettings> settings = line_.load_settings();
        return settings ? Result<>() : fail("the server would not start again: {}", settings.error().message);
    }

    CommandLine line_;
    std::optional<PublicKey> owner_;
    log::Format log_format_ = log::Format::text;
};

} // namespace

int run_server_program(int argc, char** argv) {
    return ServerProgram().run(argc, argv);
}

} // namespace farvox::server
