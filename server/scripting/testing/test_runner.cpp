// `mod check` and `mod test`.

#include "common/base/log.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/base/text.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/scripting/lua_files.hpp"
#include "server/scripting/mod_tools.hpp"
#include "server/scripting/state/timers.hpp"
#include "server/scripting/testing/test_server.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// A world of its own, with a copy of the mods, and a server on it that can be restarted.
class TestWorld {
public:
    Result<> install(const ModSet& mods) {
        mods_ = mods.loaded;
        for (const ModPtr& mod : mods.loaded) {
            for (const auto& [path, bytes] : mod->is_base() ? decltype(mod->files)() : mod->files) {
                FARVOX_TRY(write_file(mods_folder(folder_.path()) / mod->name / path, bytes, Durability::cached));
            }
        }
        return {};
    }

    Result<> restart(bool for_tests = true) {
        const message::WorldRules rules = server_ ? server_->rules() : message::WorldRules();
        if (server_) {
            FARVOX_TRY(server_->stop());
            server_.reset();
        }
        const auto note = [this](log::Level level, std::string_view line) {
            lines.push_back(escape_controls(with_original_paths(line)));
            has_errors = has_errors || level == log::Level::error;
        };
        server_ = FARVOX_TRY(TestServer::start(folder_.path(), note, for_tests, rules, land));
        for (const ModStatus& status : server_->scripts().statuses()) {
            if (status.state == ModStatus::State::failed) {
                return fail(ErrorCode::bad_input, "{}", with_original_paths(split(status.cause, '\n')[0]));
            }
        }
        return {};
    }

    // Runs a file of tests in its mod's state, so that they can require its files and read its storage.
    Result<std::vector<TestCases::Case>> declare(const Mod& mod, const std::string& file) {
        const std::shared_ptr<Script> script = server_->scripts().find(mod.name);
        FARVOX_TRY(script->call(
            {}, [&](lua_State* lua) { run_lua_file(lua, file); }, Script::Report::no));
        return script->state<TestCases>().cases;
    }

    // It ends at the first error of any mod.
    void run(const LuaReference& stage) {
        const std::weak_ptr<Script> owner = stage.script();
        Timers::Id task = 0;
        static_cast<void>(owner.lock()->call({}, [&](lua_State* lua) {
            stage.push(lua);
            task = Script::of(lua).state<Timers>().add_task(lua);
        }));
        const auto is_running = [&] { return stage.script() && owner.lock()->state<Timers>().has(task); };
        for (int64_t tick = 0; is_running() && !has_errors; ++tick) {
            if (tick == limits::mod_test_seconds * ticks_per_second) {
                note_failure(fmt::format("it had not ended after {} s of the game's time", limits::mod_test_seconds));
            }
            server_->step();
            ++ticks;
        }
        if (!stage.script() && !has_errors) {
            note_failure("it reloaded its own mod, which ends it; restart the server with a second function instead");
        }
    }

    void note_failure(const std::string& cause) {
        for (const std::string_view line : split(cause, '\n')) {
            lines.push_back(escape_controls(line));
        }
        has_errors = true;
    }

    TestLand land;
    std::vector<std::string> lines;
    bool has_errors = false;
    int64_t ticks = 0;

private:
    // A message names the copy of a file, and its reader knows the original.
    std::string with_original_paths(std::string_view message) const {
        std::string text(message);
        for (const ModPtr& mod : mods_) {
            const std::string copy = (mods_folder(folder_.path()) / mod->name / "").string();
            if (const size_t at = text.find(copy); at != std::string::npos) {
                text.replace(at, copy.size(), mod->path_of(""));
            }
        }
        return text;
    }

    std::vector<ModPtr> mods_;
    TemporaryFolder folder_;
    std::unique_ptr<TestServer> server_;
};

Result<> run_case(TestWorld& world, const ModSet& mods, const Mod& mod, const std::string& file, size_t number) {
    FARVOX_TRY(world.install(mods));
    for (size_t stage = 0, stages = 1; stage < stages && !world.has_errors; ++stage) {
        FARVOX_TRY(world.restart());
        const std::vector<TestCases::Case> cases = FARVOX_TRY(world.declare(mod, file));
        if (number >= cases.size() || stage >= cases[number].stages.size()) {
            return fail("{} declares other tests each time that it runs", file);
        }
        stages = cases[number].stages.size();
        world.run(cases[number].stages[stage]);
    }
    return {};
}

Result<std::vector<std::pair<std::string, TestLand>>> list_cases(const ModSet& mods, const Mod& mod,
                                                                 const std::string& file) {
    TestWorld world;
    FARVOX_TRY(world.install(mods));
    FARVOX_TRY(world.restart());
    const std::vector<TestCases::Case> cases = FARVOX_TRY(world.declare(mod, file));
    std::vector<std::pair<std::string, TestLand>> listed;
    for (const TestCases::Case& test : cases) {
        listed.emplace_back(escape_controls(test.name), test.land);
    }
    return listed;
}

} // namespace

Result<> check_mod_code(const ModSet& mods) {
    log::set_level(log::Level::error);
    TestWorld world;
    FARVOX_TRY(world.install(mods));
    return world.restart(false);
}

Result<> run_mod_tests(const ModSet& mods, const Mod& mod, std::string_view filter) {
    log::set_level(log::Level::error);
    const TimePoint began = clock_now();
    int passed = 0;
    int failed = 0;
    int64_t ticks = 0;
    for (const std::string& file : mod.files_in("tests", ".lua")) {
        const auto cases = FARVOX_TRY(list_cases(mods, mod, file));
        for (size_t number = 0; number < cases.size(); ++number) {
            const std::string title = fmt::format("{}: {}", file, cases[number].first);
            if (title.find(filter) == std::string::npos) {
                continue;
            }
            TestWorld world;
            world.land = cases[number].second;
            if (const Result<> ran = run_case(world, mods, mod, file, number); !ran) {
                world.note_failure(ran.error().message);
            }
            fmt::print("{} {}\n", world.has_errors ? "FAILED" : "ok    ", title);
            for (const std::string& line : world.lines) {
                fmt::print("       {}\n", line);
            }
            static_cast<void>(std::fflush(stdout));
            ++(world.has_errors ? failed : passed);
            ticks += world.ticks;
        }
    }
    if (passed + failed == 0) {
        return fail(ErrorCode::not_found, "no file in {} calls farvox.test.case{}", mod.path_of("tests"),
                    filter.empty() ? "" : fmt::format(" with \"{}\" in the name", filter));
    }
    fmt::print("{} passed, {} failed; {:.1f} s of play in {:.1f} s\n", passed, failed,
               static_cast<double>(ticks) / ticks_per_second, to_seconds(clock_now() - began));
    return failed == 0 ? Result<>() : fail("{} of {} tests failed", failed, passed + failed);
}

} // namespace farvox::server
