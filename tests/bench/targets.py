"""The project's performance targets, and the programs that measure them."""

import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BENCH = HERE.parents[1] / "build/bin/farvox-bench"

Figures = dict[str, float]
Results = dict[str, Figures]

# What `farvox-bench fidelity` gave when far cells were plain cubes of one state, as in release 1.0.
FIDELITY_ERROR_OF_1_0 = 17.47

MESH_SCENES = ("flat", "sine_z", "sine_x", "cos_tanh", "hills")
STORAGE_BASELINES = ("flat", "palette", "linear", "morton", "hilbert")
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "at least": operator.ge, "at most": operator.le, "over": operator.gt, "under": operator.lt,
}

# Each prints one line of JSON, and fails if its own check does.
SOURCES: dict[str, list[str | Path]] = {
    **{name: [BENCH, name, "--json"]
       for name in ("generate", "codec", "mesh", "memory", "storage", "scene", "join", "cold", "edit", "views",
                    "fidelity", "walks", "simulation", "mods", "creatures")},
    "flight": [BENCH, "flight", "--seconds=8", "--speed=250", "--json"],
    **{name: [sys.executable, HERE / f"peer/{name}.py"] for name in ("pregen", "frame", "idle")},
    "import": [sys.executable, HERE / "peer/import_world.py"],
    "crowd_100": [sys.executable, HERE / "crowd.py", "--count=100"],
    "crowd": [sys.executable, HERE / "crowd.py", "--count=1000"],
    "crowd_2000": [sys.executable, HERE / "crowd.py", "--count=2000"],
    "launch_day": [sys.executable, HERE / "crowd.py", "--count=1000", "--spread=0"],
    "far_cell": [sys.executable, HERE / "far_cell.py"],
    "web_flood": [sys.executable, HERE / "web_flood.py"],
    "hiccup": [sys.executable, HERE / "hiccup.py"],
}


@dataclass(frozen=True)
class Target:
    measure: str
    read: Callable[[Results], float]  # raises KeyError if its source has not run
    comparison: str
    bound: float
    is_optional: bool = False  # its figure needs an option of the suite

    def is_met_by(self, value: float) -> bool:
        return COMPARISONS[self.comparison](value, self.bound)


def figure(source: str, key: str, unit: float = 1) -> Callable[[Results], float]:
    return lambda results: results[source][key] / unit


def ratio(source: str, key: str, other_key: str) -> Callable[[Results], float]:
    return lambda results: results[source][key] / results[source][other_key]


def memory_beside_best_baseline(results: Results) -> float:
    memory = results["memory"]
    return memory["bytes_per_block"] / min(memory[f"{name}_bytes_per_block"] for name in STORAGE_BASELINES)


def crowd_growth(results: Results) -> float:
    return results["crowd"]["server_cores"] / results["crowd_100"]["server_cores"]


TARGETS = [
    Target("Generate and store, times Minetest's speed", figure("pregen", "speedup"), "at least", 40),
    Target("Disk, share of Minetest's", figure("pregen", "disk_ratio"), "at most", 0.5),
    Target("Memory, bytes per block", figure("memory", "bytes_per_block"), "at most", 0.15),
    Target("Memory, share of the best baseline's", memory_beside_best_baseline, "under", 1),
    Target("Meshing terrain, times per-block speed", figure("mesh", "speedup_terrain"), "at least", 2.3),
    Target("Meshing a town, times per-block speed", figure("mesh", "speedup_town"), "at least", 1),
    Target("Meshing real builds, times per-block speed", figure("mesh", "speedup_builds"), "at least", 1, True),
    Target("Meshing hills, times per-block speed", figure("mesh", "speedup_hills"), "at least", 2.3),
    Target("Meshing five made-up scenes, times per-block speed", figure("mesh", "speedup"), "at least", 5.1),
    *(Target(f"Meshing {scene}, times the run mesher's speed", figure("mesh", f"speedup_over_runs_{scene}"),
             "at least", 1.2) for scene in ("terrain", "hills")),
    *(Target(f"Meshing {scene}, times the run mesher's speed", figure("mesh", f"speedup_over_runs_{scene}"), "over", 1)
      for scene in MESH_SCENES if scene != "hills"),
    *(Target(f"Light on the {scene}, share of the earlier build's", figure("mesh", f"light_share_{scene}"),
             "at most", 0.5, True) for scene in ("terrain", "town")),
    Target("Frame CPU at view 4096, share of Minetest's at 256", figure("frame", "cpu_ratio_4096"), "at most", 1),
    Target("Memory at view 4096, share of Minetest's at 256", figure("frame", "memory_ratio_4096"), "at most", 0.6),
    Target("Frame CPU at view 256, share of Minetest's", figure("frame", "cpu_ratio_256"), "at most", 0.75),
    Target("Far fidelity: error, share of 1.0's", figure("fidelity", "error", FIDELITY_ERROR_OF_1_0), "at most", 0.5),
    *(Target(f"Far cell on {preset} at 1080p, pixels", figure("far_cell", f"{preset}_far_cell_px"), "at most", pixels)
      for preset, pixels in (("medium", 4), ("high", 2))),
    Target("Medium at 1080p: received, MB", figure("far_cell", "medium_net_bytes", 1e6), "at most", 6),
    Target("Medium at 1080p: terrain on the GPU, MB", figure("far_cell", "medium_terrain_gpu_bytes", 1e6),
           "at most", 192),
    Target("Join: ground, s", figure("join", "ground_s"), "at most", 1),
    Target("Join: horizon, s", figure("join", "horizon_s"), "at most", 4),
    Target("Cold far view: horizon, s", figure("cold", "horizon_s"), "at most", 4),
    Target("Cold far view: others' wait for ground, beside none", ratio("cold", "ground_ms", "quiet_ground_ms"),
           "at most", 1.5),
    Target("Join: complete, s", figure("join", "complete_s"), "at most", 15),
    Target("Join: traffic, MB", figure("join", "bytes", 1e6), "at most", 6),
    Target("Join again, share of that traffic", ratio("join", "rejoin_bytes", "bytes"), "at most", 0.05),
    Target("Edit to lit mesh, median ms", figure("edit", "edit_ms_p50"), "at most", 4),
    Target("Edit to lit mesh, p99 ms", figure("edit", "edit_ms_p99"), "at most", 16),
    Target("Main thread's CPU in flight, p99 ms", figure("flight", "update_cpu_ms_p99"), "at most", 4),
    Target("Worst growth of a cost, view 2,560 to 32,768", figure("views", "worst_growth"), "at most", 3),
    Target("Terrain on the GPU, MB", figure("frame", "terrain_gpu_bytes", 1e6), "at most", 128),
    Target("Crowd: bots dropped", figure("crowd", "dropped"), "at most", 0),
    Target("Crowd: tick p99, ms", figure("crowd", "tick_ms_p99"), "at most", 50),
    Target("Crowd of 2,000: tick p99, ms", figure("crowd_2000", "tick_ms_p99"), "at most", 50),
    Target("Crowd: server memory, MB", figure("crowd", "server_peak_bytes", 1e6), "at most", 512),
    Target("Crowd: server CPU for 1,000 bots, times that for 100", crowd_growth, "at most", 10),
    Target("Launch day: all joined, s", figure("launch_day", "join_s"), "at most", 60),
    Target("Launch day: bots dropped", figure("launch_day", "dropped"), "at most", 0),
    Target("Launch day: tick p99, ms", figure("launch_day", "tick_ms_p99"), "at most", 100),
    Target("After a hiccup: an edit's cost, times that before", figure("hiccup", "cost_ratio"), "at most", 1.5),
    Target("After a hiccup: viewers dropped", figure("hiccup", "dropped"), "at most", 0),
    *(Target(f"Flood on the web map: {what}, beside none", ratio("web_flood", key, f"quiet_{key}"), "at most", 1.5)
      for what, key in (("median tick", "tick_ms_p50"), ("tick p99", "tick_ms_p99"), ("ground", "ground_ms"))),
    Target("Single writes from Lua, times Minetest's speed", figure("mods", "set_block_ratio"), "at least", 1),
    Target("A box from Lua, times Minetest's speed", figure("mods", "box_ratio"), "at least", 1),
    Target("Tick p99 with 5,000 creatures and 100 bots, ms", figure("creatures", "tick_ms_p99"), "at most", 50),
    Target("Creatures for each CPU-second, times Minetest's", figure("creatures", "speedup"), "at least", 10),
    Target("Walks of 1,000 blocks that arrive, of 100", figure("walks", "arrived"), "at least", 95),
    Target("Simulation, times real time", figure("simulation", "times_real_time"), "at least", 1000),
    Target("The same with a picture at each step", figure("simulation", "times_real_time_with_picture"), "at least",
           100),
    Target("Loading a state, times 100 steps with pictures",
           ratio("simulation", "load_ms", "hundred_steps_with_picture_ms"), "at most", 1),
    *(target for size, key in (("Import", ""), ("Import of ten times that", "tenfold_")) for target in (
        Target(f"{size}: CPU, times that of unpacking", figure("import", f"{key}cpu_ratio"), "at most", 5),
        Target(f"{size}: memory, MB", figure("import", f"{key}peak_bytes", 1e6), "at most", 512),
        Target(f"{size}: first join's horizon, s", figure("import", f"{key}join_horizon_s"), "at most", 4))),
    Target("Idle: start, share of Minetest's", ratio("idle", "farvox_start_s", "minetest_start_s"), "at most", 1),
    Target("Idle: memory, share of Minetest's", ratio("idle", "farvox_rss_bytes", "minetest_rss_bytes"), "under", 1),
    Target("Idle: CPU, share of Minetest's", ratio("idle", "farvox_cpu_percent", "minetest_cpu_percent"), "under", 1),
]
