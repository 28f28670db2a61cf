#include "server/app/cli/import_command.hpp"

#include "common/base/start_report.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/stop_signals.hpp"
#include "common/platform/waiter.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/data_folder.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/importing/packed_build.hpp"
#include "server/mapping/translator.hpp"
#include "server/tools/import_build.hpp"
#include "server/tools/progress_bar.hpp"

#include <array>
#include <cstdio>

namespace farvox::server {
namespace {

constexpr Duration progress_line_interval = std::chrono::milliseconds(100);

// Whoever was to read it may have gone.
void print_line_now(const std::string& line) {
    static_cast<void>(std::puts(line.c_str()));
    static_cast<void>(std::fflush(stdout));
}

class ImportWatcher {
public:
    explicit ImportWatcher(bool prints_lines) : prints_lines_(prints_lines) {
        if (waiter_) {
            waiter_->watch(signals_.get(), 0);
        }
    }

    ImportWatcher(const ImportWatcher&) = delete;
    ImportWatcher& operator=(const ImportWatcher&) = delete;
    ~ImportWatcher() { bar_.finish(done_, total_); }

    // False once a signal has asked to stop.
    bool tell(int64_t done, int64_t total) {
        done_ = done;
        total_ = total;
        if (clock_now() - shown_at_ >= (prints_lines_ ? progress_line_interval : bar_.interval())) {
            shown_at_ = clock_now();
            if (prints_lines_) {
                print_line_now(json_line({{"event", "progress"}, {"done", done}, {"total", total}}));
            } else {
                bar_.show(done, total);
            }
        }
        return !waiter_ || waiter_->wait({}).empty();
    }

private:
    bool prints_lines_;
    FileHandle signals_ = catch_stop_signals();
    std::optional<Waiter> waiter_ = Waiter::create();
    ProgressBar bar_{"Importing"};
    TimePoint shown_at_ = clock_now();
    int64_t done_ = 0;
    int64_t total_ = 0;
};

Json json_of_position(BlockPos pos) {
    return Json::array({pos.x, pos.y, pos.z});
}

// A mistake in the admin's or a mod's tables must show before a world is made or upgraded.
Result<> prepare_for_import(const std::string& folder, const ServerSettings& settings) {
    if (file_exists(mapping_file(folder)) || file_exists(mods_folder(folder))) {
        const auto check = [](const Content& content) {
            return content.mods.loaded.size() > 1 ? check_terrain(content) : Result<>();
        };
        ModSet mods = FARVOX_TRY(find_mods(folder));
        const Content content = FARVOX_TRY(load_working_content(std::move(mods), {.check = check}));
        FARVOX_TRY(load_translator(content, std::array{mapping_file(folder)}));
    }
    return prepare_folder(folder, settings);
}

Result<Json> import_whole_world(const ImportCommand& command, const ServerSettings& settings) {
    ImportWatcher watcher(command.progress_lines);
    WorldImportOptions options = command.what;
    options.workers = settings.workers;
    options.backup_folder = settings.upkeep.backup_folder;
    options.redact = settings.upkeep.redact;
    options.before_writing = [&] { return prepare_for_import(options.folder, settings); };
    options.on_progress = std::bind_front(&ImportWatcher::tell, &watcher);
    const WorldImportReport report = FARVOX_TRY(import_world(options));
    Json json = report.mapping.json();
    json.update(Json{{"read", report.read},
                     {"placed", report.placed},
                     {"same_shape", report.same_shape},
                     {"from", json_of_position(report.from)},
                     {"to", json_of_position(report.to)},
                     {"kept", report.kept},
                     {"spawn", json_of_position(report.spawn)},
                     {"around", report.around == Around::sea ? "sea" : "void"},
                     {"backup", report.backup},
                     {"damaged_count", report.damaged_count},
                     {"damaged", report.damaged},
                     {"report", report.text}});
    return json;
}

// All that can be refused is checked first, so that the folder then stays untouched.
Result<Json> import_one_build(ForeignBuild build, const ImportCommand& command, const ServerSettings& settings) {
    const WorldImportOptions& what = command.what;
    if (what.around) {
        return fail(ErrorCode::bad_input, "--around is for a world, and {} is a build", what.source.string());
    }
    const std::string format = build.format;
    FARVOX_TRY(box_of_build(build.size, what.at));
    FARVOX_TRY(prepare_for_import(what.folder, settings));
    ImportWatcher watcher(command.progress_lines);
    const BuildImportReport report =
        FARVOX_TRY(import_build(std::move(build), {name_of_build_source(what.source), what.folder, what.at,
                                                   what.overwrite, std::bind_front(&ImportWatcher::tell, &watcher)}));

    Json json = report.summary.report.json();
    json["placed"] = report.summary.report.totals().placed - static_cast<uint64_t>(report.summary.not_placed);
    json.update(Json{{"from", json_of_position(report.summary.box.low)},
                     {"to", json_of_position(report.summary.box.high)},
                     {"kept", report.summary.kept},
                     {"spawn", json_of_position(report.spawn)},
                     {"format", format},
                     {"report", report.text}});
    return json;
}

Result<Json> import_source(const ImportCommand& command, const ServerSettings& settings) {
    const WorldImportOptions& what = command.what;
    std::optional<ForeignBuild> build = FARVOX_TRY(read_source_as_build(what.source));
    if (!is_served(what.folder)) {
        return build ? import_one_build(*std::move(build), command, settings) : import_whole_world(command, settings);
    }
    if (!build) {
        return fail(ErrorCode::not_allowed, "a server is running in {}; stop it to import a whole world", what.folder);
    }
    return fail(ErrorCode::not_allowed,
                "a server is running in {0}; stop it, or have it import the build, which `undo` then takes back: "
                "farvox-server ctl --data {0} import {1} {2},{3},{4}",
                what.folder, what.source.string(), what.at.x, what.at.y, what.at.z);
}

} // namespace

Result<> run_import(const ImportCommand& command, const ServerSettings& settings) {
    const Result<Json> report = import_source(command, settings);
    if (report) {
        print_line_now(command.json ? json_line(*report) : std::string(trim(report->at("report").get<std::string>())));
    } else if (command.progress_lines) {
        print_line_now(format_start_report(report.error()));
    }
    return report ? Result<>() : report.error();
}

} // namespace farvox::server
