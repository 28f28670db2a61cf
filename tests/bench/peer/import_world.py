#!/usr/bin/python3
"""Measures farvox-server import on a world that Minetest makes, and prints one line of JSON.

The world is 2,000 by 2,000 blocks, from y = -112 to 127. It takes Minetest two minutes, and is kept for the next run.
One ten times as large is ten copies of its blocks, side by side. The time of an import is that of the whole process, on
all cores. It is set against reading every block from SQLite and decompressing it, on one. Then a player joins the
imported world for the first time.
"""

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import minetest

BUILD = Path(__file__).resolve().parents[3] / "build"
LOW, HIGH, MAPCHUNKS = (-992, -112, -992), (1007, 127, 1007), 1875
MAP_BLOCKS_ACROSS = 125
COPIES_ACROSS, COPIES = 5, 10

Figures = dict[str, float]


def usual_world(folder: Path) -> Path:
    if not (folder / "world/map.sqlite").is_file():
        print("Minetest makes the world", file=sys.stderr)
        draft = folder.with_name(folder.name + ".part")
        shutil.rmtree(draft, ignore_errors=True)
        minetest.generate(draft, LOW, HIGH, MAPCHUNKS)
        draft.rename(folder)
    return folder / "world/map.sqlite"


def tenfold_world(usual: Path, file: Path) -> Path:
    """Where copies meet, each leaves out the rim of blocks that were never generated, so that it is all one land."""
    first, last = LOW[0] // 16, HIGH[0] // 16
    with closing(sqlite3.connect(file.as_uri(), uri=True)) as database:
        database.execute("ATTACH ? AS usual", (usual.resolve().as_uri() + "?mode=ro",))
        database.executescript("PRAGMA journal_mode = OFF; CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        for copy in range(COPIES):
            row, column = divmod(copy, COPIES_ACROSS)
            bounds = (first - (column == 0), last + (column == COPIES_ACROSS - 1),
                      first - (row == 0), last + (row == COPIES // COPIES_ACROSS - 1))
            database.execute("""INSERT INTO main.blocks SELECT pos + ?, data FROM usual.blocks
                                WHERE ((pos + 0x800800800) & 4095) - 2048 BETWEEN ? AND ?
                                  AND ((pos + 0x800800800) >> 24) - 2048 BETWEEN ? AND ?""",
                             ((row * 4096 * 4096 + column) * MAP_BLOCKS_ACROSS, *bounds))
        database.commit()
    return file


def bench(programs: Path, *arguments: str | Path) -> Figures:
    done = subprocess.run([programs / "farvox-bench", *arguments, "--json"], stdout=subprocess.PIPE, check=True)
    figures: Figures = json.loads(done.stdout)
    return figures


def import_once(programs: Path, source: Path, world: Path) -> Figures:
    shutil.rmtree(world, ignore_errors=True)
    began = time.monotonic()
    command: list[str | Path] = [programs / "farvox-server", "import", source, "--data", world, "--json"]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        report = json.load(output) if process.returncode == 0 else sys.exit("the import failed")
    if report["damaged_count"] != 0 or report["placed"] < 0.99 * report["read"]:
        sys.exit(f"the import lost blocks: {report['report']}")
    return {"cpu_s": usage.ru_utime + usage.ru_stime, "wall_s": time.monotonic() - began,
            "peak_bytes": usage.ru_maxrss * 1024, "blocks": report["read"]}


def measure(programs: Path, source: Path, world: Path, runs: int) -> Figures:
    pairs = []
    for _ in range(runs):
        unpack = bench(programs, "unpack", "--input", source)
        pairs.append(import_once(programs, source, world) | {"unpack_cpu_s": unpack["cpu_s"]})
    figures = {key: statistics.median(pair[key] for pair in pairs) for key in pairs[0]}
    figures["peak_bytes"] = max(pair["peak_bytes"] for pair in pairs)
    figures["cpu_ratio"] = figures["cpu_s"] / figures["unpack_cpu_s"]
    figures["disk_ratio"] = (world / "world.db").stat().st_size / source.stat().st_size
    join = bench(programs, "join", "--input", world)
    return figures | {f"join_{key}": join[key] for key in ("ground_s", "horizon_s", "complete_s", "bytes")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=BUILD / "bin", help="the folder of the programs to measure")
    parser.add_argument("--keep", type=Path, default=BUILD / "bench/minetest-2000", help="for Minetest's world")
    parser.add_argument("--usual-only", action="store_true", help="leave the tenfold world out")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    arguments = parser.parse_args()
    if not (arguments.programs / "farvox-bench").is_file():
        parser.error(f"there is no farvox-bench in {arguments.programs}; make it with ./run bench")

    usual = usual_world(arguments.keep)
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(arguments.programs, usual, Path(folder, "world"), runs=3)
        if not arguments.usual_only:
            tenfold = tenfold_world(usual, Path(folder, "map.sqlite"))
            large = measure(arguments.programs, tenfold, Path(folder, "world"), runs=1)
            figures |= {f"tenfold_{key}": value for key, value in large.items()}
    print(json.dumps({key: round(value, 3) for key, value in figures.items()}))


if __name__ == "__main__":
    main()
