// 5,000 of the base game's animals among 100 bots, beside as many walking entities in Minetest
// (peer/minetest_creatures.py).
//
// The real server runs on default terrain, with the bots on loopback, and all of its CPU time counts. The animals are
// measured as they live, which is with long pauses, and then while a mod keeps them walking on top of their own minds.
#include "tests/bench/bench_server.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/json_output.hpp"
#include "tests/support/mod_writer.hpp"

#include <farvox/bot.hpp>

#include <thread>

namespace farvox {
namespace {

using namespace std::chrono_literals;

constexpr int watching_bots = 100;
constexpr int animals_per_bot = 50;

// One mod may make 2,048.
constexpr int stocking_mods = 3;

constexpr Duration settling_time = 8s;
constexpr Duration grazing_time = 10s;
constexpr Duration walking_time = 32s; // the server's tick times cover the last 30 seconds

// `stockN NAME` puts a player on the next dry plot around the spawn, and animals around them.
constexpr const char* stocking_code = R"(
KINDS = { "sheep", "mossox", "bobhen", "truffler", "loper", "bramblebuck", "lyrehorn", "tufthare" }
local PLOT, plot = 48, NUMBER - MODS

local function ground_at(x, z)
    local feet = { x = x + 0.5, y = farvox.sky_height({ x = x, y = 0, z = z }) + 1, z = z + 0.5 }
    local under = farvox.block({ x = x, y = feet.y - 1, z = z })
    return feet.y > 0 and not under:find("water") and not under:find("leaves") and feet or nil
end

farvox.command("stock" .. NUMBER, { args = { { name = "who", type = "player" } } }, function(_, args)
    SPAWN = SPAWN or args.who.position
    farvox.task(function()
        local middle
        repeat
            plot = plot + MODS
            local row = (plot // 12 + 1) // 2 * (plot // 12 % 2 * 2 - 1)
            middle = ground_at(SPAWN.x // 1 + (plot + 6) % 12 * PLOT - 6 * PLOT, SPAWN.z // 1 + row * PLOT)
            farvox.wait(0)
        until middle
        args.who:teleport(middle)
        for count = 1, COUNT do
            local feet
            repeat
                feet = ground_at(middle.x // 1 + math.random(-24, 23), middle.z // 1 + math.random(-24, 23))
                if count % 10 == 0 or not feet then farvox.wait(0) end
            until feet
            assert(farvox.spawn(KINDS[count % #KINDS + 1], feet, { owner = args.who }) or
                   farvox.spawn(KINDS[count % #KINDS + 1], feet))
            made = (made or 0) + 1
        end
    end)
end)
farvox.command("made" .. NUMBER, {}, function() return tostring(made or 0) end)
)";

constexpr const char* driving_code = R"(
local function turn(animal)
    local angle = math.random() * 2 * math.pi
    animal:head({ x = math.cos(angle), y = 0, z = math.sin(angle) })
end

farvox.command("drive", {}, function()
    for _, kind in ipairs(KINDS) do
        farvox.creature(kind, { every = 0.5, stuck = turn, think = function(animal)
            if animal.order ~= "head" then turn(animal) end
        end })
    end
end)

farvox.command("walking", {}, function()
    local all, walking = farvox.entities_near(SPAWN, 512), 0
    for _, animal in ipairs(all) do
        local velocity = animal.velocity
        walking = walking + ((velocity.x ~= 0 or velocity.z ~= 0) and 1 or 0)
    end
    return tostring(walking / #all)
end)
)";

Result<> write_stocking_mods(const std::string& world) {
    for (int number = 0; number < stocking_mods; ++number) {
        const std::string code = fmt::format("local NUMBER, MODS, COUNT = {}, {}, {}{}{}", number, stocking_mods,
                                             animals_per_bot, stocking_code, number == 0 ? driving_code : "");
        write_mod(world, fmt::format("bench{}", number), {{"main.lua", code}});
    }
    return {};
}

Result<double> ask_number(const BenchServer& server, const std::string& command) {
    const nlohmann::json number = FARVOX_TRY(server.ask(command));
    return number.is_number() ? Result<double>(number.get<double>()) : fail("{} gave no number", command);
}

Result<> await_animals(const BenchServer& server) {
    for (const TimePoint deadline = clock_now() + 120s; clock_now() < deadline; std::this_thread::sleep_for(1s)) {
        double made = 0;
        for (int number = 0; number < stocking_mods; ++number) {
            made += FARVOX_TRY(ask_number(server, fmt::format("made{}", number)));
        }
        if (made == watching_bots * animals_per_bot) {
            return {};
        }
    }
    return fail("the animals were not all made: {}", server.log());
}

// The share of one core that the server takes.
Result<double> measure_load(const BenchServer& server, Duration duration) {
    const TimePoint began = clock_now();
    const double before = FARVOX_TRY(server.cpu_seconds());
    std::this_thread::sleep_for(duration);
    const double after = FARVOX_TRY(server.cpu_seconds());
    return (after - before) / to_seconds(clock_now() - began);
}

} // namespace

Result<Report> bench_creatures(const BenchOptions& options) {
    const auto server = FARVOX_TRY(BenchServer::start(
        options.seed, {"--max-players", "101", "--day-length", "0", "--difficulty", "peaceful"}, write_stocking_mods));
    std::vector<std::unique_ptr<bot::Bot>> bots;
    for (int number = 0; number < watching_bots; ++number) {
        const std::string name = fmt::format("bot{}", number);
        bots.push_back(std::make_unique<bot::Bot>(fmt::format("127.0.0.1:{}", server->address().port),
                                                  bot::Options{.name = name, .profile = server->profile_folder()}));
        static_cast<void>(server->ask(fmt::format("stock{} {}", number % stocking_mods, name)));
    }
    FARVOX_TRY(await_animals(*server));
    std::this_thread::sleep_for(settling_time);

    const double grazing_load = FARVOX_TRY(measure_load(*server, grazing_time));
    const double grazing_share = FARVOX_TRY(ask_number(*server, "walking"));
    static_cast<void>(server->ask("drive"));
    const double load = FARVOX_TRY(measure_load(*server, walking_time));
    const nlohmann::json stats = FARVOX_TRY(server->ask("stats"));
    const double walking_share = FARVOX_TRY(ask_number(*server, "walking"));
    std::vector<double> seen(bots.size());
    std::ranges::transform(bots, seen.begin(),
                           [](const auto& bot) { return static_cast<double>(bot->entities().size()); });
    if (walking_share < 0.5 || median(seen) < animals_per_bot || server->log().find(" error ") != std::string::npos) {
        return fail("{} of the animals walk, a bot sees {}, and the log says: {}", walking_share, median(seen),
                    server->log());
    }
    bots.clear();

    constexpr int animals = watching_bots * animals_per_bot;
    const nlohmann::json peer =
        FARVOX_TRY(json_output_of(fmt::format("'{}/minetest_creatures.py' --count {}", FARVOX_PEER_SCRIPTS, animals)));
    Report report;
    report.add("creatures", animals);
    report.add("seen_by_a_bot", median(seen));
    report.add("walking_share", walking_share);
    report.add("tick_ms_p50", stats.value("tick_ms_p50", 0.0));
    report.add("tick_ms_p99", stats.value("tick_ms_p99", 0.0));
    report.add("per_core", animals / load);
    report.add("walking_share_left_alone", grazing_share);
    report.add("per_core_left_alone", animals / grazing_load);
    for (const std::string collisions : {"engine", "lua", "none"}) {
        report.add("minetest_per_core_" + collisions, peer.value(collisions, 0.0));
    }
    report.add("speedup", animals / load / std::max(peer.value("engine", 0.0), peer.value("lua", 0.0)));
    report.add("speedup_over_engine", animals / load / peer.value("engine", 0.0));
    return report;
}

} // namespace farvox
