// Writes from Lua, singly and by the box, beside the same work in Minetest (peer/minetest_writes.py).
//
// Farvox's time is all the CPU that the process takes from the command until the blocks and their history are in
// world.db. Minetest's is only that inside the mod's calls.
#include "client/lockstep/bot_simulation.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/json_output.hpp"
#include "tests/support/mod_writer.hpp"

namespace farvox {
namespace {

constexpr int write_rounds = 5;
constexpr double single_writes = 100'000;
constexpr int write_batches = 10;
constexpr int round_spacing = 160;

// A call has a budget, so the single writes are made in ten.
constexpr const char* writing_mod = R"(
local SIDE, BATCH = 80, 10000
local names = { "brick", "oak_planks", "cobblestone", "sandstone" }

local function singles(stride)
    return function(low, _, batch)
        local set_block = farvox.set_block
        for n = batch * BATCH, (batch + 1) * BATCH - 1 do
            local cell = (n * stride + 32 * SIDE * SIDE) % (SIDE * SIDE * SIDE)
            set_block({ x = low.x + cell % SIDE, y = low.y + cell // (SIDE * SIDE), z = low.z + cell // SIDE % SIDE },
                      names[n % 4 + 1])
        end
    end
end

local function box(low, high)
    local cells = farvox.read_box(low, high)
    for y = 0, SIDE - 1 do
        for z = 0, SIDE - 1 do
            local row, name = (y * SIDE + z) * SIDE + 1, names[(y + z) % 4 + 1]
            for cell = row, row + SIDE - 1 do cells[cell] = name end
        end
    end
    farvox.write_box(low, high, cells)
end

local function load(low, high)
    farvox.find_blocks({ x = low.x - 1, y = low.y - 1, z = low.z - 1 },
                       { x = high.x + 1, y = high.y + 1, z = high.z + 1 }, "brick")
end

local function count(low, high)
    local cells, written = farvox.read_box(low, high), 0
    for cell = 1, #cells do
        if cells[cell] == "brick" then written = written + 1 end
    end
    return tostring(written)
end

for name, work in pairs({ in_order = singles(1), scattered = singles(104729), box = box, load = load, count = count }) do
    farvox.command(name, { args = { { name = "x", type = "integer" }, { name = "batch", type = "integer" } } },
        function(_, args)
            return work({ x = args.x, y = -32, z = 0 }, { x = args.x + SIDE - 1, y = SIDE - 33, z = SIDE - 1 }, args.batch)
        end)
end
)";

struct WritingWork {
    const char* name;
    int calls;
    const char* bricks; // that it leaves
};

constexpr std::array writing_works{WritingWork{"in_order", write_batches, "25000"},
                                   WritingWork{"scattered", write_batches, "25000"}, WritingWork{"box", 1, "128000"}};

Result<double> time_writes(lockstep::BotSimulation& sim, const WritingWork& work, int x) {
    FARVOX_TRY(sim.command(fmt::format("load {} 0", x)));
    sim.step(ticks_per_second);

    const Duration began = process_cpu_time();
    for (int batch = 0; batch < work.calls; ++batch) {
        FARVOX_TRY(sim.command(fmt::format("{} {} {}", work.name, x, batch))); // it is answered once it is saved
    }
    const double seconds = to_seconds(process_cpu_time() - began);

    sim.step(ticks_per_second);
    const std::string bricks = FARVOX_TRY(sim.command(fmt::format("count {} 0", x)));
    const std::string history = FARVOX_TRY(sim.command(fmt::format("history {} 0 0", x)));
    if (bricks != work.bricks || history.find("mod:bench: air -> brick") == std::string::npos) {
        return fail("{} left {} bricks and not {}, and the history says: {}", work.name, bricks, work.bricks, history);
    }
    return seconds;
}

} // namespace

Result<Report> bench_mods(const BenchOptions& /*options*/) {
    const TemporaryFolder folder;
    write_mod(folder.path(), "bench", {{"main.lua", writing_mod}});
    const auto sim =
        FARVOX_TRY(lockstep::BotSimulation::start({.folder = folder.path(), .terrain = server::TerrainType::flat}));

    std::map<std::string, std::vector<double>> rounds;
    for (int number = 0; number < write_rounds * std::ssize(writing_works); ++number) {
        const WritingWork& work = writing_works[number % writing_works.size()];
        const double seconds = FARVOX_TRY(time_writes(*sim, work, number * round_spacing));
        rounds[work.name].push_back(seconds);
    }
    const nlohmann::json peer = FARVOX_TRY(json_output_of("'" FARVOX_PEER_SCRIPTS "/minetest_writes.py'"));
    const auto ratio = [&](const std::string& ours, const std::string& theirs) {
        return peer.value(theirs + "_s", 0.0) / median(rounds[ours]);
    };

    Report report;
    for (const std::string name : {"in_order", "scattered"}) {
        report.add(name + "_us", median(rounds[name]) * 1e6 / single_writes);
        report.add("minetest_" + name + "_us", peer.value(name + "_s", 0.0) * 1e6 / single_writes);
    }
    report.add("box_ms", median(rounds["box"]) * 1e3);
    report.add("minetest_box_ms", peer.value("box_s", 0.0) * 1e3);
    report.add("minetest_box_unlit_ms", peer.value("box_unlit_s", 0.0) * 1e3);
    report.add("set_block_ratio", std::min(ratio("in_order", "in_order"), ratio("scattered", "scattered")));
    report.add("box_ratio", ratio("box", "box"));
    report.add("box_ratio_unlit", ratio("box", "box_unlit"));
    return report;
}

} // namespace farvox
