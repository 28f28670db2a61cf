// The list of benchmarks. To add one, write its file and name it here.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/view.hpp"
#include "tests/bench/report.hpp"

namespace farvox {

struct BenchOptions {
    uint64_t seed = 1;
    ViewSettings view{.distance = 8192, .detail = 256}; // the medium preset's detail
    double seconds = 600;                               // of a flight
    int speed = 60;                                     // of a flight, in blocks a second
    int worlds = 10;                                    // to walk in

    // Of `mesh`.
    std::vector<std::string> builds; // files to make one more scene of
    std::string before;              // another build's farvox-bench, to compare the light with

    std::string input; // for `unpack` a map.sqlite, and for `join` the folder of a world that nobody has changed

    // Of `fidelity`.
    std::string pictures; // a folder to write to
    bool reuse = false;   // the references that are there
    std::string only;     // one view, or one case of `growth`
};

// Each fails if its own check of its output does.
Result<Report> bench_generate(const BenchOptions& options);
Result<Report> bench_places(const BenchOptions& options);
Result<Report> bench_mesh(const BenchOptions& options);
Result<Report> bench_memory(const BenchOptions& options);
Result<Report> bench_storage(const BenchOptions& options);
Result<Report> bench_codec(const BenchOptions& options);
Result<Report> bench_unpack(const BenchOptions& options);
Result<Report> bench_catalogue(const BenchOptions& options);
Result<Report> bench_scene(const BenchOptions& options);
Result<Report> bench_fidelity(const BenchOptions& options);
Result<Report> bench_join(const BenchOptions& options);
Result<Report> bench_cold(const BenchOptions& options);
Result<Report> bench_edit(const BenchOptions& options);
Result<Report> bench_latency(const BenchOptions& options);
Result<Report> bench_flight(const BenchOptions& options);
Result<Report> bench_views(const BenchOptions& options);
Result<Report> bench_walks(const BenchOptions& options);
Result<Report> bench_simulation(const BenchOptions& options);
Result<Report> bench_mods(const BenchOptions& options);
Result<Report> bench_creatures(const BenchOptions& options);
Result<Report> bench_growth(const BenchOptions& options);

struct Benchmark {
    const char* name;
    const char* summary;
    Result<Report> (*run)(const BenchOptions&);
};

inline constexpr std::array benchmarks{
    Benchmark{"generate", "noise, generating, encoding and storing beside their limits", bench_generate},
    Benchmark{"places", "what places add to a start, to the spawn's box and to a first view; beacons in sight",
              bench_places},
    Benchmark{"mesh", "meshing, against a per-block mesher and a run mesher", bench_mesh},
    Benchmark{"memory", "bytes for each loaded block, against five other ways of storing chunks", bench_memory},
    Benchmark{"storage", "size, reads, writes and scans against the same five, on eight scenes", bench_storage},
    Benchmark{"codec", "packing, encoding, compressing and decoding chunks, and other uses of zstd", bench_codec},
    Benchmark{"unpack", "only reading and decompressing a Luanti map, as a yardstick for its import", bench_unpack},
    Benchmark{"catalogue", "reading the block files, sending the catalogue and making its tables", bench_catalogue},
    Benchmark{"scene", "quads, bytes and time for a whole view, with no server", bench_scene},
    Benchmark{"fidelity", "the far levels against a supersampled picture of level 0, on six views", bench_fidelity},
    Benchmark{"join", "joining a new world at 100 ms and 1% loss, and joining it again", bench_join},
    Benchmark{"cold", "the first far view of 30,000 edited chunks, and another player's ground meanwhile", bench_cold},
    Benchmark{"edit", "from a click to its lit mesh, while terrain streams", bench_edit},
    Benchmark{"latency", "from an edit or a line of chat to its answer, while terrain streams", bench_latency},
    Benchmark{"flight", "memory, and the main thread's work, during a straight flight", bench_flight},
    Benchmark{"views", "how the cost of a join grows with the view distance", bench_views},
    Benchmark{"walks", "ten walks of 1,000 blocks in each of ten worlds, by a bot in lockstep", bench_walks},
    Benchmark{"simulation", "a bot's walk in a simulation, with pictures and without, and going back",
              bench_simulation},
    Benchmark{"mods", "writes from Lua, singly and by the box, beside Minetest's (which must be installed)",
              bench_mods},
    Benchmark{"creatures", "5,000 animals that walk among 100 bots, beside Minetest's entities", bench_creatures},
    Benchmark{"growth", "the CPU time of mods' files and calls at a tenth of each limit, and at all of it",
              bench_growth},
};

} // namespace farvox
