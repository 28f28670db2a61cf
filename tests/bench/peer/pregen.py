#!/usr/bin/python3
"""Measures farvox-server pregen beside Minetest, and prints one line of JSON.

On each of five seeds it generates 480 by 480 blocks around the spawn, from y = -128 to 127, into a new world. The time
is that of the whole process, the median of five runs, and the disk is that of all its files. Only the blocks of the box
count, although whole chunks are made. Minetest's time leaves its start out. So `speedup_without_start` does the same
for Farvox, by taking off the time that a new world with a box of one block takes.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import minetest
import minetest_worldgen

WIDTH, BOTTOM, TOP = 480, -128, 127
COLUMNS = WIDTH * WIDTH
BLOCKS = COLUMNS * (TOP - BOTTOM + 1)
SEEDS, RUNS = 5, 5
LEAST_SOLID, SOLID_SAMPLES = 0.4, 1000
NOT_SOLID = ("air", "water", "lava")


def first_corner(server: Path, world: Path, seed: int) -> tuple[int, int]:
    """Of the square around the spawn, which is where a map is centred by default."""
    _, output = minetest.run_timed(
        [server, "map", "--data", world, f"--seed={seed}", "--size=1x1", "--out", world.parent / "spawn.png"]
    )
    ((x, z),) = re.findall(r"around (-?\d+),(-?\d+)", output)
    return int(x) - WIDTH // 2, int(z) - WIDTH // 2


def solid_share(server: Path, world: Path, x: int, z: int) -> float:
    """Asks a server for random blocks of the box."""
    pick = random.Random(1).randint
    blocks = [(x + pick(0, WIDTH - 1), pick(BOTTOM, TOP), z + pick(0, WIDTH - 1)) for _ in range(SOLID_SAMPLES)]
    command: list[str | Path] = [server, "--data", world, "--bind=127.0.0.1", "--port=0"]
    script = "".join("getblock %d %d %d\n" % block for block in blocks) + "stop\n"
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120, check=True)
    states = done.stdout.splitlines()
    if len(states) < SOLID_SAMPLES:
        sys.exit(f"the server answered only {len(states)} of {SOLID_SAMPLES} commands")
    return sum(not state.startswith(NOT_SOLID) for state in states[:SOLID_SAMPLES]) / SOLID_SAMPLES


def measure_seed(server: Path, folder: Path, seed: int) -> dict[str, float]:
    x, z = first_corner(server, folder / "map", seed)
    box = [f"--from={x},{BOTTOM},{z}", f"--to={x + WIDTH - 1},{TOP},{z + WIDTH - 1}"]
    worlds = [folder / str(run) for run in range(RUNS)]
    times = [minetest.run_timed([server, "pregen", "--data", world, f"--seed={seed}", *box])[0] for world in worlds]
    speck = [f"--seed={seed}", f"--from={x},{TOP},{z}", f"--to={x},{TOP},{z}"]
    starts = [minetest.run_timed([server, "pregen", "--data", f"{world}-start", *speck])[0] for world in worlds]
    return {
        "seed": seed,
        "start_cpu_s": round(statistics.median(starts), 3),
        "cpu_s": round(statistics.median(times), 3),
        "bytes_per_column": round(sum(file.stat().st_size for file in worlds[0].iterdir()) / COLUMNS, 2),
        "solid": solid_share(server, worlds[0], x, z),
    }


def measure(server: Path) -> list[dict[str, float]]:
    results: list[dict[str, float]] = []
    for seed in range(1, 100):
        with tempfile.TemporaryDirectory() as folder:
            result = measure_seed(server, Path(folder), seed)
        print(result, file=sys.stderr)
        if result["solid"] >= LEAST_SOLID:
            results.append(result)
        if len(results) == SEEDS:
            return results
    sys.exit("too few seeds have solid enough ground")


def main() -> None:
    built = Path(__file__).resolve().parents[3] / "build/bin/farvox-server"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", type=Path, default=built, help="the program to measure")
    parser.add_argument("--alone", action="store_true", help="leave Minetest out")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    arguments = parser.parse_args()
    if not arguments.server.is_file():
        parser.error(f"there is no {arguments.server}; make it with ./run build")

    seeds = measure(arguments.server)
    speed = BLOCKS / statistics.mean(seed["cpu_s"] for seed in seeds)
    disk = statistics.mean(seed["bytes_per_column"] for seed in seeds)
    report: dict[str, object] = {"blocks_per_cpu_s": round(speed), "bytes_per_column": round(disk, 2), "seeds": seeds}
    if not arguments.alone:
        print("Running Minetest", file=sys.stderr)
        peer = minetest_worldgen.measure()
        report["speedup"] = round(speed / peer["blocks_per_cpu_s"], 1)
        generating_s = statistics.mean(seed["cpu_s"] - seed["start_cpu_s"] for seed in seeds)
        report["speedup_without_start"] = round(BLOCKS / generating_s / peer["blocks_per_cpu_s"], 1)
        report["disk_ratio"] = round(disk / peer["bytes_per_column"], 2)
        report["minetest"] = peer
    print(json.dumps(report))


if __name__ == "__main__":
    main()
