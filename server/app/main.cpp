// farvox-server: the command line of the server and of its tools.
#include "common/base/text.hpp"
#include "common/base/version.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "common/platform/process.hpp"
#include "common/platform/standard_streams.hpp"
#include "common/platform/user.hpp"
#include "protocol/net/invitation.hpp"
#include "server/admin/control_socket.hpp"
#include "server/admin/parsing/positions.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/import_command.hpp"
#include "server/app/mod_sounds.hpp"
#include "server/app/mod_tools.hpp"
#include "server/app/secrets.hpp"
#include "server/app/server.hpp"
#include "server/app/settings_file.hpp"
#include "server/app/status_output.hpp"
#include "server/exporting/export.hpp"
#include "server/scripting/mod_tools.hpp"
#include "server/tools/map.hpp"
#include "server/tools/place_finder.hpp"
#include "server/tools/pregen.hpp"
#include "server/tools/upkeep.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <filesystem>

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

constexpr const char* import_examples =
    R"(A build is a .schem, .schematic, .litematic, .nbt, .mts or .vox. A world is the folder of a
Minecraft Java or Luanti save, a zip of one, a region file, or a map.sqlite. The source is only
read. If DIR has no world, a void one is made. An import that was stopped goes on when it is run
again. For a server that is running, use `ctl import FILE X,Y,Z`.

Examples:
  farvox-server import castle.schem --data ~/worlds/castle
  farvox-server import tower.mts --data ~/worlds/home --at 200,12,-40
  farvox-server import ~/.minecraft/saves/Home --data ~/worlds/old-home --around sea
  farvox-server import ~/.minetest/worlds/farm/map.sqlite --data ~/worlds/farm --json)";

// What the command line asks for. Parsing sets it, so nothing runs until the whole line is known to be good.
using Action = std::function<Result<>()>;

// CLI11 reports wrong usage by throwing.
template <typename T>
T checked(const std::string& what, Result<T> result) {
    if (!result) {
        throw CLI::ValidationError((what.empty() ? "" : what + ": ") + result.error().message);
    }
    return *std::move(result);
}

template <typename Field, typename Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, Field& field, Parse parse, const std::string& help) {
    return app.add_option_function<std::string>(
        name,
        [flag = name.substr(0, name.find(',')), &field, parse](const std::string& text) {
            field = checked(flag, parse(text));
        },
        help);
}

Result<BlockPos> parse_corner(const std::string& text) {
    return parse_block_pos(text);
}

Result<Around> parse_surroundings(const std::string& text) {
    if (text != "void" && text != "sea") {
        return fail("\"{}\" is neither void nor sea", text);
    }
    return text == "sea" ? Around::sea : Around::empty;
}

Result<std::array<int32_t, 2>> parse_centre(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 2) {
        return fail("\"{}\" is not a place; write X,Z, such as 0,-2000", text);
    }
    const BlockPos pos = FARVOX_TRY(parse_block_pos(std::array<std::string_view, 3>{parts[0], "0", parts[1]}));
    return std::array{pos.x, pos.z};
}

Result<std::array<int, 2>> parse_size(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, 'x');
    const Result<int64_t> width = parse_integer(parts.front(), 1, limits::map_side_pixels);
    const Result<int64_t> height = parse_integer(parts.back(), 1, limits::map_side_pixels);
    if (parts.size() > 2 || !width || !height) {
        return fail("\"{}\" is not a size; write WxH, such as 1920x1080, each up to {}", text, limits::map_side_pixels);
    }
    return std::array{static_cast<int>(*width), static_cast<int>(*height)};
}

enum class FolderUse : bool { alone, beside_a_server };

class CommandLine {
public:
    CommandLine() {
        app_.allow_windows_style_options(false); // a word may start with a slash
        app_.set_version_flag("--version", fmt::format("farvox-server {} (protocol {})", version(), protocol_version));
        app_.require_subcommand(0, 1);
        add_settings();
        add_hosting();
        add_create();
        add_ctl();
        add_status();
        add_import();
        add_pregen();
        add_map();
        add_export();
        add_places();
        add_check();
        add_seed();
        add_restore();
        add_prune();
        add_mod();
        add_remove_secrets();
        app_.footer(examples); // Last, or each subcommand would repeat it.
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
            if (!action_) {
                choose_serving(argv);
            }
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() != 0) {
                report(Error{error.what(), ErrorCode::bad_input});
            }
            return app_.exit(error) == 0 ? 0 : exit_wrong_usage;
        }
        const Result<> outcome = action_();
        if (!outcome) {
            report(outcome.error());
        }
        if (!outcome && log_format_ == log::Format::json) {
            log::error("{}", outcome.error().message);
        } else if (!outcome) {
            fmt::print(stderr, "farvox-server: {}\n", escape_controls(outcome.error().message));
        }
        return outcome ? 0 : exit_failed;
    }

private:
    // Parsing may have stopped before it set any variable.
    void report(const Error& error) const {
        if (app_.count("--json") > 0) {
            print_start_report(error);
        }
    }

    void add_folder(CLI::App& app) {
        app.add_option("--data", folder_, "The world's folder; also FARVOX_DATA")
            ->type_name("DIR")
            ->default_str(folder_);
    }

    // For a tool that may make the world.
    void add_world_options(CLI::App& app, WantedWorld& world) {
        add_parsed(app, "--seed", world.seed, parse_seed, "For a new world: a number or any text; also FARVOX_SEED");
        add_setting(app, setting_named("terrain"));
        add_setting(app, setting_named("workers"));
    }

    void add_settings() {
        add_folder(app_);
        for (const Setting& setting : all_settings()) {
            add_setting(app_, setting)->group("Settings");
        }
    }

    CLI::Option* add_setting(CLI::App& app, const Setting& setting) {
        const auto keep = [this, &setting](const std::string& text) {
            flags_[std::string(setting.name)] = {text, setting.flag()};
        };
        return app.add_option_function<std::string>(setting.flag(), keep, std::string(setting.help))
            ->type_name(std::string(setting.form))
            ->default_str(std::string(setting.default_text));
    }

    // For a program that serves its user's own world.
    void add_hosting() {
        const std::string group = "For a local world";
        add_parsed(app_, "--owner", owner_, parse_key, "Always an admin, and never kept out")
            ->type_name("KEY")
            ->group(group);
        add_key_file(app_)->group(group);
        app_.add_flag("--json", json_, "Print where it listens, or why it failed, as JSON on standard output")
            ->group(group);
    }

    CLI::Option* add_key_file(CLI::App& app) {
        return app
            .add_option("--key-file", key_file_, "The server's key, outside the folder, which then holds no secret")
            ->type_name("FILE");
    }

    void choose_serving(char* const* arguments) {
        checked("", combine_settings({read_environment(), flags_}));
        action_ = [this, program = program_file(), arguments]() -> Result<> {
            while (true) {
                const Ending ending = FARVOX_TRY(serve_once());
                if (ending == Ending::stop) {
                    return {};
                }
                replace_process(program, arguments); // which may be a newer version by now
            }
        };
    }

    Result<Ending> serve_once() {
        const ServerSettings settings = FARVOX_TRY(load_settings());
        SettingValues file = FARVOX_TRY(read_settings_file(folder_));
        SettingSources sources{.kept = std::move(file), .fixed = flags_};
        sources.fixed.merge(read_environment());
        log_format_ = settings.log_format;
        log::set_format(log_format_);
        keep_new_files_private();
        const Result<Ending> ending = serve(folder_, settings, sources, [this] { return check_restart(); });
        return ending ? ending : with_restore_advice(ending.error(), folder_, settings).error();
    }

    Result<> check_restart() const {
        if (owner_) {
            return fail("a local world does not restart; leave it and open it again");
        }
        const Result<ServerSettings> settings = load_settings();
        return settings ? Result<>() : fail("the server would not start again: {}", settings.error().message);
    }

    Result<ServerSettings> load_settings() const {
        const SettingValues file = FARVOX_TRY(read_settings_file(folder_));
        ServerSettings settings = FARVOX_TRY(combine_settings({file, read_environment(), flags_}));
        settings.game.owner = owner_;
        settings.key_file = key_file_.empty() ? key_file_of_profile(folder_) : key_file_;
        settings.prints_report = json_;
        if (!settings.key_file.empty()) {
            settings.upkeep.redact = OutsideSecrets::redact;
        }
        return settings;
    }

    // For the tools that must work whatever state the folder is in.
    ServerSettings settings_or_defaults() const {
        const Result<ServerSettings> settings = load_settings();
        return settings ? *settings : *combine_settings({});
    }

    // For a tool that writes to the world.
    Action on_world(std::function<Result<>(const ServerSettings&)> tool, FolderUse use = FolderUse::alone) {
        return [this, tool = std::move(tool), use]() -> Result<> {
            const ServerSettings settings = FARVOX_TRY(load_settings());
            const Result<> prepared = prepare_folder(folder_, settings);
            const bool may_run =
                prepared || (use == FolderUse::beside_a_server && is_kept_from_us(prepared.error(), folder_));
            return with_restore_advice(may_run ? tool(settings) : prepared, folder_, settings);
        };
    }

    // A tool that makes the world must make it as the server would. One that exists is held only to the flags.
    void complete(WantedWorld& world, const ServerSettings& settings) const {
        const bool is_new = !file_exists(folder_ + "/world.db");
        if (is_new && !world.seed) {
            world.seed = settings.seed;
        }
        if (is_new || flags_.contains("terrain")) {
            world.terrain = settings.terrain;
        }
    }

    static const Setting& setting_named(std::string_view name) {
        return *std::ranges::find(all_settings(), name, &Setting::name);
    }

    void add_create() {
        CLI::App& create = *app_.add_subcommand("create", "Make a new world, also in a folder that has lost its own");
        add_folder(create);
        add_setting(create, setting_named("seed"));
        add_setting(create, setting_named("terrain"));
        create.callback([this] {
            checked("", combine_settings({flags_}));
            action_ = [this]() -> Result<> {
                const ServerSettings settings = FARVOX_TRY(load_settings());
                return create_world(folder_, settings);
            };
        });
    }

    void add_ctl() {
        CLI::App& ctl = *app_.add_subcommand("ctl", "Run one command on the running server; `ctl help` lists them");
        add_folder(ctl);
        ctl.prefix_command()->footer("Example:\n  farvox-server ctl --data world setblock 0 100 -5 brick");
        ctl.callback([this, &ctl] {
            const std::vector<std::string> words = ctl.remaining();
            const std::string line = fmt::to_string(fmt::join(words, " "));
            if (line.empty() || line.starts_with('-')) {
                throw CLI::ValidationError("ctl needs a command after its flags; `ctl help` lists them");
            }
            if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("--data"); })) {
                throw CLI::ValidationError("--data goes before the command: ctl --data DIR COMMAND");
            }
            action_ = [this, line]() -> Result<> {
                const Result<std::string> answer = call_server(folder_, line);
                FARVOX_TRY(answer);
                fmt::print("{}\n", *answer);
                return {};
            };
        });
    }

    void add_status() {
        CLI::App& status = *app_.add_subcommand("status", "Ask a server for its name, players and version");
        add_parsed(status, "server", status_server_, parse_invitation,
                   "The server; by default the one that the settings of --data describe")
            ->type_name("HOST[:PORT]");
        add_folder(status);
        add_timeout(status);
        status.add_flag("--json", json_, "Print one JSON object");
        status.callback([this] {
            action_ = [this]() -> Result<> {
                const std::vector<Address> addresses = FARVOX_TRY(status_addresses());
                return print_status(addresses, from_seconds(status_timeout_s_), json_);
            };
        });

        CLI::App& find = *app_.add_subcommand("find", "List the servers on the local network");
        add_timeout(find);
        find.add_flag("--json", json_, "Print one JSON object");
        find.callback(
            [this] { action_ = [this] { return print_local_servers(from_seconds(status_timeout_s_), json_); }; });
    }

    void add_timeout(CLI::App& app) {
        app.add_option("--timeout", status_timeout_s_, "Seconds to wait")
            ->check(CLI::Range(0.01, 600.0))
            ->capture_default_str();
    }

    Result<std::vector<Address>> status_addresses() const {
        if (status_server_) {
            return resolve_all(status_server_->server);
        }
        const ServerSettings settings = FARVOX_TRY(load_settings());
        const bool is_everywhere = settings.address.ip == any_ip || settings.address.ip == any_ipv4;
        return std::vector{is_everywhere ? Address{loopback_ip, settings.address.port} : settings.address};
    }

    void add_import() {
        CLI::App& app =
            *app_.add_subcommand("import", "Bring in a build or a world of Minecraft, Luanti or MagicaVoxel");
        app.add_option("source", import_source_, "A build's file, or a world")->type_name("SOURCE")->required();
        add_folder(app);
        add_parsed(app, "--at", import_.what.at, parse_corner,
                   "Where a build's lowest corner goes, or a world's origin at sea level")
            ->type_name("X,Y,Z")
            ->default_str("0,0,0");
        add_parsed(app, "--around", import_.what.around, parse_surroundings,
                   "What surrounds a world; by default the sea, if it has one")
            ->type_name("void|sea");
        app.add_flag("--overwrite", import_.what.overwrite, "Also replace what players have built there");
        add_setting(app, setting_named("workers"));
        CLI::Option* json = app.add_flag("--json", import_.json, "Print one JSON object");
        app.add_flag("--progress", import_.progress_lines, "Before that, print the progress as lines of JSON")
            ->needs(json);
        app.footer(import_examples)->callback([this] {
            checked("", combine_settings({flags_}));
            import_.what.source = import_source_;
            import_.what.folder = folder_;
            action_ = [this]() -> Result<> {
                const ServerSettings settings = FARVOX_TRY(load_settings());
                keep_new_files_private();
                return run_import(import_, settings);
            };
        });
    }

    void add_pregen() {
        CLI::App& pregen = *app_.add_subcommand("pregen", "Generate and store a box of the world ahead of its players");
        add_folder(pregen);
        add_world_options(pregen, pregen_.world);
        add_parsed(pregen, "--from", pregen_.from, parse_corner, "One corner")->type_name("X,Y,Z")->required();
        add_parsed(pregen, "--to", pregen_.to, parse_corner, "The opposite corner")->type_name("X,Y,Z")->required();
        pregen.add_flag("--json", pregen_.json, "Print one JSON object");
        pregen.callback([this] {
            checked("", combine_settings({flags_}));
            pregen_.folder = folder_;
            action_ = on_world([this](const ServerSettings& settings) {
                complete(pregen_.world, settings);
                pregen_.workers = settings.workers;
                return run_pregen(pregen_);
            });
        });
    }

    void add_map() {
        CLI::App& map = *app_.add_subcommand("map", "Draw the world from above, builds included");
        add_folder(map);
        add_world_options(map, map_.world);
        map.add_option("--out", map_.out, "The picture to write")->type_name("FILE.png")->required();
        add_parsed(map, "--centre,--center", map_.centre, parse_centre, "The middle; by default the spawn")
            ->type_name("X,Z");
        add_parsed(map, "--size", map_size_, parse_size, "In pixels")
            ->type_name("WxH")
            ->default_str(fmt::format("{}x{}", map_.width, map_.height));
        map.add_option("--scale", map_.scale, "Blocks to a pixel")->capture_default_str();
        map.callback([this] {
            checked("", combine_settings({flags_}));
            map_.folder = folder_;
            map_.width = map_size_[0];
            map_.height = map_size_[1];
            action_ = on_world(
                [this](const ServerSettings& settings) {
                    complete(map_.world, settings);
                    map_.workers = settings.workers;
                    return run_map(map_);
                },
                FolderUse::beside_a_server);
        });
    }

    void add_export() {
        CLI::App& out = *app_.add_subcommand("export", "Write a box of the world for Minecraft, Luanti or Blender");
        add_folder(out);
        add_parsed(out, "--from", export_.from, parse_corner, "One corner")->type_name("X,Y,Z")->required();
        add_parsed(out, "--to", export_.to, parse_corner, "The opposite corner")->type_name("X,Y,Z")->required();
        out.add_option("--out", export_.out, "A .schem, .mts, .glb or .gltf file")->type_name("FILE")->required();
        add_setting(out, setting_named("workers"));
        out.add_flag("--json", export_.json, "Print one JSON object");
        out.footer("It only reads the world, so a server may be running on it.\n\nExample:\n"
                   "  farvox-server export --data world --from -20,0,-20 --to 20,40,20 --out castle.schem");
        out.callback([this] {
            checked("", combine_settings({flags_}));
            checked("--out", export_format(export_.out));
            action_ = [this] {
                export_.folder = folder_;
                export_.workers = settings_or_defaults().workers;
                return run_export(export_);
            };
        });
    }

    void add_places() {
        CLI::App& places = *app_.add_subcommand("places", "List or draw the places of a seed, without a world");
        places.add_option("kind", places_.kind, "A kind or a tag; by default the nearest of each")->type_name("KIND");
        add_parsed(places, "--seed", places_.seed, parse_seed, "A number or any text")->type_name("SEED")->required();
        places.add_option("--mod", places_.mod, "A mod to load beside the base game")->type_name("FOLDER");
        add_parsed(places, "--near", places_.near, parse_centre, "By default the spawn")->type_name("X,Z");
        places.add_option("--nth", places_.nth, "Take the Nth nearest")->check(CLI::Range(1, 100));
        places.add_flag("--json", places_.json, "Print it as one JSON object, with its blocks");
        places.add_option("--out", places_.out, "Draw it")->type_name("FILE.png");
        places.add_option("--turn", places_.view.turn, "Look from another corner")->check(CLI::Range(0, 3));
        places.add_flag("--cut", places_.view.cut, "Take away the half that faces you");
        places.add_option("--below", places_.view.below, "Take away all above this height over its origin")
            ->check(CLI::Range(limits::world_bottom, limits::world_top));
        places.add_flag("--bare", places_.view.bare, "Leave out the ground, and the ceilings of buried pieces");
        places.add_option("--level", places_.view.level, "As it is from afar")->check(CLI::Range(0, max_level));
        places.callback([this] { action_ = [this] { return run_place_finder(places_); }; });
    }

    void add_check() {
        CLI::App& check = *app_.add_subcommand("check", "Verify every edited chunk and the history; exits 1 on damage");
        add_folder(check);
        check.add_option("file", checked_backup_, "A backup to check instead of the world")->type_name("FILE");
        check.add_flag("--json", json_, "Print one JSON object");
        check.callback([this] {
            action_ = [this] {
                const Result<> outcome = run_check({folder_, checked_backup_, json_});
                return checked_backup_.empty() ? with_restore_advice(outcome, folder_, settings_or_defaults())
                                               : outcome;
            };
        });
    }

    void add_seed() {
        CLI::App& seed = *app_.add_subcommand("seed", "Print the seed of a world, or a line for each of several");
        add_folder(seed);
        seed.add_option("folders", seed_folders_, "In place of --data")->type_name("DIR");
        seed.callback([this] {
            action_ = [this] { return print_seeds(seed_folders_.empty() ? std::vector{folder_} : seed_folders_); };
        });
    }

    void add_restore() {
        CLI::App& restore =
            *app_.add_subcommand("restore", "Verify a backup and make it the world, keeping the old one");
        add_folder(restore);
        restore.add_option("file", restore_.order.file, "The backup")->type_name("FILE")->required();
        restore.add_flag("--with-moderation", restore_.order.with_moderation,
                         "Take the backup's bans, roles, names and regions too, in place of the present ones");
        restore.add_flag("--allow-damaged-chunks", restore_.allow_damaged_chunks,
                         "Take it even so; they stay closed to edits");
        restore.callback([this] {
            action_ = [this] {
                restore_.order.folder = folder_;
                restore_.order.backup_folder = settings_or_defaults().upkeep.backup_folder;
                return run_restore(restore_);
            };
        });
    }

    void add_prune() {
        CLI::App& prune =
            *app_.add_subcommand("prune", "Remove history older than history_days, and the terrain cache");
        add_folder(prune);
        add_setting(prune, setting_named("history_days"));
        prune.add_flag("--keep-terrain", prune_.keep_terrain, "Leave terrain.db as it is");
        prune.add_flag("--trust-clock", prune_.trust_clock, "Also count the time since the server last ran");
        prune.callback([this] {
            checked("", combine_settings({flags_}));
            action_ = on_world([this](const ServerSettings& settings) {
                prune_.folder = folder_;
                prune_.history_lifetime_s = settings.upkeep.history_lifetime_s();
                return run_prune(prune_);
            });
        });
    }

    void add_mod() {
        CLI::App& mod = *app_.add_subcommand("mod", "Make, check, test, list and switch mods")->require_subcommand(1);
        CLI::App& fresh = *mod.add_subcommand("new", "Write a starter that works, named after its folder");
        fresh.add_option("folder", mod_.folder, "It must be empty or missing")->type_name("FOLDER")->required();
        fresh.footer("Example:\n  farvox-server mod new world/mods/ruby");
        fresh.callback([this] { action_ = [this] { return write_starter_mod(mod_.folder); }; });

        add_mod_tool(mod, "check", "Find the mistakes in a mod, without a world; exits 1 on one", check_mod)
            .add_flag("--json", mod_.json, "Print one JSON object");
        add_mod_tool(mod, "test", "Run a mod's tests, with scripted players; exits 1 if one fails", test_mod)
            .add_option("filter", mod_.filter, "Only those with this in their name or their file's")
            ->type_name("FILTER");
        add_mod_sheet(mod);
        add_mod_sound(mod);
        add_printing(mod, "reference", "Print the reference of the Lua API, in Markdown", api_reference);
        add_printing(mod, "types", "Print the API's definitions for lua-language-server", api_types);

        CLI::App& list = *mod.add_subcommand("list", "List a world's mods, and say why one does not load");
        add_folder(list);
        list.add_flag("--json", json_, "Print one JSON object");
        list.callback([this] { action_ = [this] { return list_mods(folder_, json_); }; });

        for (const bool on : {true, false}) {
            CLI::App& turn = on ? *mod.add_subcommand("enable", "Switch a world's mod on again")
                                : *mod.add_subcommand("disable", "Switch a world's mod off; what it made is kept");
            add_folder(turn);
            turn.add_option("name", mod_name_, "As `mod list` gives it")->type_name("NAME")->required();
            turn.callback([this, on] { action_ = [this, on] { return switch_mod(folder_, mod_name_, on); }; });
        }
    }

    void add_mod_sheet(CLI::App& mod) {
        CLI::App& sheet = add_mod_tool(
            mod, "sheet", "Draw a mod's creatures from several sides, and through each animation", draw_mod_sheet);
        sheet.add_option("kinds", mod_.sheet.kinds, "By default all of the mod's")->type_name("KIND");
        sheet.add_option("--out", mod_.sheet.out, "The PNG file to write")->type_name("FILE")->default_val("sheet.png");
        sheet.add_flag("--still", mod_.sheet.still, "Leave out the animations");
    }

    void add_mod_sound(CLI::App& mod) {
        CLI::App& sound = add_mod_tool(mod, "sound", "Write a mod's [[sound]] recipes as WAV files", write_mod_sounds);
        sound.add_option("names", mod_.sounds, "By default all of the mod's")->type_name("NAME");
        sound.add_option("--out", mod_.sound_folder, "The folder for each NAME.wav")
            ->type_name("DIR")
            ->default_val(".");
    }

    void add_printing(CLI::App& mod, const std::string& name, const std::string& help, std::string (*text)()) {
        mod.add_subcommand(name, help)->callback([this, text] {
            action_ = [text] {
                fmt::print("{}", text());
                return Result<>();
            };
        });
    }

    // One that works on a mod's folder.
    CLI::App& add_mod_tool(CLI::App& mod, const std::string& name, const std::string& help,
                           Result<> (*tool)(const ModToolOptions&)) {
        CLI::App& app = *mod.add_subcommand(name, help);
        app.add_option("folder", mod_.folder, "The mod's folder")->type_name("FOLDER")->required();
        app.add_option("--mods", mod_.dependencies, "Where its dependencies are; by default beside it")
            ->type_name("DIR");
        app.footer(fmt::format("Example:\n  farvox-server mod {} world/mods/ruby", name));
        app.callback([this, tool] { action_ = [this, tool] { return tool(mod_); }; });
        return app;
    }

    void add_remove_secrets() {
        CLI::App& remove =
            *app_.add_subcommand("remove-secrets", "Take the key and password out of a folder and its backups");
        add_folder(remove);
        add_key_file(remove)->required();
        remove.add_flag("--erase", erases_secrets_, "For a world about to be deleted: delete what is kept outside it");
        remove.callback([this] {
            action_ = [this] {
                keep_new_files_private();
                return erases_secrets_ ? erase_secrets(folder_, key_file_) : remove_secrets(folder_, key_file_);
            };
        });
    }

    static std::string default_folder() {
        const char* chosen = std::getenv("FARVOX_DATA");
        return chosen != nullptr && *chosen != '\0' ? chosen : "world";
    }

    CLI::App app_{"Serves a Farvox world, creating it if need be.", "farvox-server"};
    Action action_;
    std::string folder_ = default_folder();
    SettingValues flags_;
    log::Format log_format_ = log::Format::text;

    std::optional<Invitation> status_server_;
    double status_timeout_s_ = 3;
    bool json_ = false;
    std::string import_source_;
    ImportCommand import_;
    PregenOptions pregen_;
    MapOptions map_;
    ExportOptions export_;
    PlaceFinderOptions places_;
    std::optional<PublicKey> owner_;
    std::string key_file_;
    std::string checked_backup_;
    std::vector<std::string> seed_folders_;
    RestoreOptions restore_;
    PruneOptions prune_;
    ModToolOptions mod_;
    std::string mod_name_;
    bool erases_secrets_ = false;
    std::array<int, 2> map_size_{map_.width, map_.height};
};

} // namespace
} // namespace farvox::server

int main(int argc, char** argv) {
    farvox::prepare_process();
    return farvox::server::CommandLine().run(argc, argv);
}
