#!/usr/bin/python3
"""Measures large commands beside a playing bot, and worlds with many chunks, rows, flows or drops. Prints JSON."""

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
from typing import NamedTuple

BUILD = Path(os.environ.get("FARVOX_BUILD", Path(__file__).resolve().parents[2] / "build"))
SERVER = BUILD / "bin" / "farvox-server"
sys.path.insert(0, str(BUILD / "python"))

import farvox  # noqa: E402

Figures = dict[str, float]

PLAYERS = 100
ROWS_PER_CHUNK = 1000
GRIEFED_BLOCKS = 10_000
FALL_BLOCKS = 10
DROPS_LOADED_A_SECOND = 15_000
PATIENCE_S = 600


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


class Server(NamedTuple):
    address: str
    pid: int

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def stat(folder: Path, key: str) -> float:
    return float(json.loads(tool("ctl", folder, "stats"))[key])


def wait_until_none(folder: Path, query: str) -> None:
    """The query counts rows of the saved world."""
    deadline = time.monotonic() + PATIENCE_S
    time.sleep(0.3)  # for the commit
    with closing(sqlite3.connect(f"file:{folder}/world.db?mode=ro", uri=True)) as world:
        while world.execute(query).fetchall() != [(0,)]:
            if time.monotonic() > deadline:
                sys.exit(f'"{query}" never came to 0')
            time.sleep(0.1)


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    flags = ["--bind=127.0.0.1", "--port=0", "--seed=1", "--spawn=0,2000,0", "--backup-every=off"]
    log_path = folder.with_suffix(".log")
    with open(log_path, "w") as log, subprocess.Popen([str(SERVER), "--data", str(folder), *flags], stderr=log,
                                                      stdin=subprocess.DEVNULL) as server:
        try:
            while not (found := re.search(r"listening on (\S+)\s", log_path.read_text())):
                if server.poll() is not None:
                    sys.exit(log_path.read_text())
                time.sleep(0.002)
            yield Server(found[1], server.pid)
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
        with serving(folder) as (address, _):
            tool("ctl", folder, f"copy {box}")
            measured = beside_a_player(folder, address, command, "1000000 blocks")
            measured["tick_ms_p99"] = stat(folder, "tick_ms_p99")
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
    with serving(folder) as (address, _):
        figures = {"start_s": round(time.monotonic() - began, 3)}
        figures["join_s"] = timed(lambda: farvox.connect(address, "anna", profile=folder / "bot").close())
        backup = beside_a_player(folder, address, "backup", "edited chunks")

    def check() -> None:
        if json.loads(tool("check", folder, "--json"))["chunks"] < count:
            sys.exit("check did not see every chunk")

    return figures | {"backup_s": backup["seconds"], "slowest_edit_ms": backup["slowest_edit_ms"],
                      "check_s": timed(check),
                      "mib": round((folder / "world.db").stat().st_size / 2 ** 20, 1)}


def add_history(world: sqlite3.Connection, count: int) -> None:
    """Single edits in the sky over the last 20 days, chunk after chunk. The griefer dug in the last few of them."""
    [(brick,)] = world.execute("SELECT number FROM states WHERE state = 'brick'")
    world.executemany("INSERT INTO actors VALUES (?1, ?2, ?2)", [(100 + n, f"player{n}") for n in range(PLAYERS)])
    world.execute("INSERT INTO actors VALUES (99, 'griefer', 'griefer')")
    world.execute("CREATE TEMPORARY TABLE digs (cell INTEGER PRIMARY KEY, changes BLOB)")
    world.executemany("INSERT INTO digs VALUES (?, ?)",
                      [(cell, struct.pack("<B5H", 0, 1, 0, cell, brick, 0)) for cell in range(ROWS_PER_CHUNK)])
    world.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT :count) "
        "INSERT INTO history SELECT NULL, :now - (:count - n) * 20 * 86400 / :count, "
        "iif(n >= :count - :griefed * 10 AND n % 10 = 0, 99, 100 + n % :players), 0, 0, "
        "10 + n / :rows / 100, 70, n / :rows % 100, cell, changes, '', 0 "
        "FROM numbers CROSS JOIN digs ON cell = n % :rows",
        {"count": count, "now": int(time.time()), "griefed": GRIEFED_BLOCKS, "players": PLAYERS,
         "rows": ROWS_PER_CHUNK})


def measure_history(folder: Path, count: int) -> Figures:
    create_world(folder)
    with closing(sqlite3.connect(folder / "world.db")) as world, world:
        world.execute("PRAGMA cache_size = -200000")
        add_history(world, count)

    figures = {"bytes_per_row": round((folder / "world.db").stat().st_size / count, 1)}
    with serving(folder) as (address, _):
        figures["history_s"] = statistics.median(
            timed(lambda: expect(folder, "history 321 2240 0", "player1: brick -> air")) for _ in range(5))
        figures["preview_s"] = timed(lambda: expect(folder, "rollback griefer 30d", f"{GRIEFED_BLOCKS} blocks"))
        rollback = beside_a_player(folder, address, "rollback griefer 30d confirm", f"{GRIEFED_BLOCKS} blocks")
    return figures | {"rollback_s": rollback["seconds"], "slowest_edit_ms": rollback["slowest_edit_ms"]}


def measure_flows(folder: Path, count: int) -> Figures:
    """A square sheet of water pours down to a floor, in the bot's view, and fills `count` cells under it."""
    side = round((count / FALL_BLOCKS) ** 0.5)
    low, high = 32, 32 + side - 1
    create_world(folder)
    with serving(folder):
        tool("ctl", folder, f"fill {low - 9} 1999 {low - 9} {high + 9} 1999 {high + 9} stone")

    with serving(folder) as server, farvox.connect(server.address, "anna", profile=folder / "bot", view=256) as bot:
        bot.wait_for_view()
        began, cpu_before = time.monotonic(), server.cpu_seconds()
        sheet = 2000 + FALL_BLOCKS
        expect(folder, f"fill {low} {sheet} {low} {high} {sheet} {high} water", f"{side * side} blocks")
        wait_until_none(folder, "SELECT count(*) FROM pending_updates")
        cells = side * side * FALL_BLOCKS
        figures = {"cells": cells, "seconds": round(time.monotonic() - began, 2),
                   "cpu_us_per_cell": round((server.cpu_seconds() - cpu_before) * 1e6 / cells, 2),
                   "tick_ms_p99": stat(folder, "tick_ms_p99")}
        expect(folder, f"replace {low} 2000 {low} {high} {sheet - 1} {high} water glass", f"{cells} blocks")
    return figures


def measure_drops(folder: Path, count: int) -> Figures:
    """The drops lie on a floor in the sky, in ten columns near the spawn. Then it goes, and all fall to another."""
    create_world(folder)
    with serving(folder):
        for y in (1999, 1999 - FALL_BLOCKS):
            tool("ctl", folder, f"fill 32 {y} -64 95 {y} 95 stone")
    cells = [(x, z) for x in range(32, 96) for z in range(-64, 96)]
    with closing(sqlite3.connect(folder / "world.db")) as world, world:
        for number in range(1, count + 1):  # Each has a cause of its own, so that none merge.
            x, z = cells[number % len(cells)]
            world.execute("INSERT INTO entities (column_x, column_z, id, kind, x, y, z, items, operation) "
                          "VALUES (?, ?, ?, 'drop', ?, 2000, ?, 'brick 1', ?)",
                          (x >> 5, z >> 5, number, x + 0.5, z + 0.5, number))

    began = time.monotonic()
    with serving(folder) as server:
        figures = {"start_s": round(time.monotonic() - began, 3), "mb": round(stat(folder, "rss_bytes") / 1e6, 1)}
        with farvox.connect(server.address, "anna", profile=folder / "bot", view=32) as bot:
            bot.wait_for_view()
            time.sleep(1 + count / DROPS_LOADED_A_SECOND)
            figures["mb_near"] = round(stat(folder, "rss_bytes") / 1e6, 1)
            cpu_before = server.cpu_seconds()
            tool("ctl", folder, "fill 32 1999 -64 95 1999 95 air")
            wait_until_none(folder, f"SELECT count(*) FROM entities WHERE y != {2000 - FALL_BLOCKS}")
            figures["fall_cpu_us_per_drop"] = round((server.cpu_seconds() - cpu_before) * 1e6 / count, 2)
            figures["tick_ms_p99"] = stat(folder, "tick_ms_p99")
    with closing(sqlite3.connect(folder / "world.db")) as world:
        [(kept,)] = world.execute("SELECT count(*) FROM entities WHERE items = 'brick 1'")
    if kept != count:
        sys.exit(f"{kept} of {count} drops are left")
    return figures


# Each with its usual count.
GROWTH = {"chunks": (measure_chunks, 10_000), "history": (measure_history, 1_000_000),
          "flows": (measure_flows, 100_000), "drops": (measure_drops, 10_000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["commands", *GROWTH])
    parser.add_argument("--count", type=int, help="by default " + ", ".join(
        f"{usual:,} for {name}" for name, (_, usual) in GROWTH.items()))
    parser.add_argument("--json", action="store_true", help="print it on one line")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="farvox-") as temporary:
        folder = Path(temporary) / "world"
        figures: object
        if arguments.what == "commands":
            figures = measure_commands(folder)
        else:
            measure, usual = GROWTH[arguments.what]
            figures = measure(folder, arguments.count or usual)
    print(json.dumps(figures, indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()
