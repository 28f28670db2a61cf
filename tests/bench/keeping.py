#!/usr/bin/python3
"""Measures large commands beside a playing bot, and worlds with many chunks or much history. Prints JSON."""

import argparse
import json
import os
import re
import sqlite3
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

BUILD = Path(os.environ.get("FARVOX_BUILD", Path(__file__).resolve().parents[2] / "build"))
SERVER = BUILD / "bin" / "farvox-server"
sys.path.insert(0, str(BUILD / "python"))

import farvox  # noqa: E402

Figures = dict[str, float]

PLAYERS = 100
ROWS_PER_CHUNK = 1000
GRIEFED_BLOCKS = 10_000


def tool(name: str, folder: Path, *words: object) -> str:
    command = [str(SERVER), name, "--data", str(folder), *map(str, words)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return round(time.monotonic() - began, 3)


def expect(folder: Path, command: str, answer: str) -> None:
    if answer not in (given := tool("ctl", folder, command)):
        sys.exit(f'"{command}" answered "{given.strip()}", which lacks "{answer}"')


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Gives the address."""
    flags = ["--bind=127.0.0.1", "--port=0", "--seed=1", "--spawn=0,2000,0", "--backup-every=off"]
    log_path = folder.with_suffix(".log")
    with open(log_path, "w") as log, subprocess.Popen([str(SERVER), "--data", str(folder), *flags], stderr=log,
                                                      stdin=subprocess.DEVNULL) as server:
        try:
            while not (found := re.search(r"listening on (\S+)\s", log_path.read_text())):
                if server.poll() is not None:
                    sys.exit(log_path.read_text())
                time.sleep(0.002)
            yield found[1]
        finally:
            server.terminate()


def create_world(folder: Path) -> None:
    with serving(folder):
        tool("ctl", folder, "fill -8 1999 -8 8 1999 8 stone")


def beside_a_player(folder: Path, address: str, command: str, answer: str) -> Figures:
    """The bot edits 50 times a second, so its slowest answer shows any stall."""
    waits = []
    with farvox.connect(address, "mason", profile=folder / "bot", view=256) as bot, ThreadPoolExecutor() as threads:
        bot.wait_for_view()
        seconds = threads.submit(timed, lambda: expect(folder, command, answer))
        while not seconds.done():
            for edit in (lambda: bot.place((2, 2000, 0), "brick"), lambda: bot.dig((2, 2000, 0))):
                waits.append(timed(edit))
                time.sleep(0.02)
    return {"seconds": seconds.result(), "slowest_edit_ms": 1000 * max(waits)}


def measure_commands(folder: Path) -> dict[str, Figures]:
    """Each changes a million blocks in the bot's view, on a server of its own so that the ticks are its own."""
    create_world(folder)
    box = "20 2000 20 119 2099 119"
    figures = {}
    for command in (f"fill {box} stone", f"replace {box} stone brick", "paste -120 2003 -120", "undo"):
        with serving(folder) as address:
            tool("ctl", folder, f"copy {box}")
            measured = beside_a_player(folder, address, command, "1000000 blocks")
            measured["tick_ms_p99"] = json.loads(tool("ctl", folder, "stats"))["tick_ms_p99"]
            figures[command.split()[0]] = measured
    with closing(sqlite3.connect(folder / "world.db")) as world:
        [(size,)] = world.execute("SELECT sum(length(changes)) FROM history WHERE operation != 0")
    return figures | {"history": {"bytes_per_million_blocks": size / len(figures)}}


def measure_chunks(folder: Path, count: int) -> Figures:
    """The chunks are copies of one that was edited under the ground, laid out in a square beside the spawn."""
    create_world(folder)
    with serving(folder):
        tool("ctl", folder, "fill 4 -60 4 20 -56 20 brick")
    with closing(sqlite3.connect(folder / "world.db")) as world, world:
        side = round(count ** 0.5)
        world.executemany("INSERT INTO chunks SELECT ?, y, ?, random(), slices FROM chunks "
                          "WHERE (x, y, z) = (0, -2, 0)", ((2 + n // side, n % side) for n in range(count)))

    began = time.monotonic()
    with serving(folder) as address:
        figures = {"start_s": round(time.monotonic() - began, 3)}
        figures["join_s"] = timed(lambda: farvox.connect(address, "anna", profile=folder / "bot").close())
        backup = beside_a_player(folder, address, "backup", "edited chunks")
    return figures | {"backup_s": backup["seconds"], "slowest_edit_ms": backup["slowest_edit_ms"],
                      "check_s": timed(lambda: tool("check", folder)),
                      "mib": round((folder / "world.db").stat().st_size / 2 ** 20, 1)}


def add_history(world: sqlite3.Connection, count: int) -> None:
    """Single edits in the sky over the last 20 days, chunk after chunk. The griefer dug in the last few of them."""
    [(brick,)] = world.execute("SELECT number FROM states WHERE state = 'brick'")
    world.executemany("INSERT INTO actors VALUES (?1, ?2, ?2)", [(100 + n, f"player{n}") for n in range(PLAYERS)])
    world.execute("INSERT INTO actors VALUES (99, 'griefer', 'griefer')")
    now = int(time.time())

    def rows() -> Iterator[tuple[object, ...]]:
        for n in range(count):
            chunk, cell = divmod(n, ROWS_PER_CHUNK)
            griefed = n >= count - GRIEFED_BLOCKS * 10 and n % 10 == 0
            yield (now - (count - n) * 20 * 86400 // count, 99 if griefed else 100 + n % PLAYERS, 10 + chunk // 100,
                   chunk % 100, cell, struct.pack("<B5H", 0, 1, 0, cell, brick, 0))

    world.executemany("INSERT INTO history VALUES (NULL, ?, ?, 0, 0, ?, 70, ?, ?, ?)", rows())


def measure_history(folder: Path, count: int) -> Figures:
    create_world(folder)
    with closing(sqlite3.connect(folder / "world.db")) as world, world:
        world.execute("PRAGMA cache_size = -200000")
        add_history(world, count)

    figures = {"bytes_per_row": round((folder / "world.db").stat().st_size / count, 1)}
    with serving(folder) as address:
        figures["history_s"] = statistics.median(
            timed(lambda: expect(folder, "history 321 2240 0", "player1: brick -> air")) for _ in range(5))
        figures["preview_s"] = timed(lambda: expect(folder, "rollback griefer 30d", f"{GRIEFED_BLOCKS} blocks"))
        rollback = beside_a_player(folder, address, "rollback griefer 30d confirm", f"{GRIEFED_BLOCKS} blocks")
    return figures | {"rollback_s": rollback["seconds"], "slowest_edit_ms": rollback["slowest_edit_ms"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["commands", "chunks", "history"])
    parser.add_argument("--count", type=int, help="of edited chunks (10,000) or of rows of history (1,000,000)")
    parser.add_argument("--json", action="store_true", help="print it on one line")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="farvox-") as temporary:
        folder = Path(temporary) / "world"
        figures: object
        if arguments.what == "commands":
            figures = measure_commands(folder)
        elif arguments.what == "chunks":
            figures = measure_chunks(folder, arguments.count or 10_000)
        else:
            figures = measure_history(folder, arguments.count or 1_000_000)
    print(json.dumps(figures, indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()
