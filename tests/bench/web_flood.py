#!/usr/bin/python3
"""The tick, and a player's wait for ground, under a flood of requests for new tiles of the web map. Prints JSON.

Each run has a new server on loopback, a swarm that plays, and a scout who is sent to the same new places.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from crowd import PATIENCE_S, TICK_WINDOW_S, cpu_seconds, peak_bytes, start, wait_for_line

import farvox  # importing crowd has put the build's package on the path

ARRIVAL_S = 0.4
FLOOD_ADDRESSES = 3  # so that each is past its limit, and refusals are flooded too
VISITOR = "127.0.0.200"


async def ask_for_tiles(port: int, source: str, seed: int, statuses: Counter[str]) -> None:
    """Asks again at once, whatever the answer, and never for the same tile."""
    luck = random.Random(seed)
    while True:
        with contextlib.suppress(OSError, asyncio.IncompleteReadError):
            reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0))
            with contextlib.closing(writer):
                while True:
                    tile = luck.randrange(9), luck.randrange(-10_000, 10_000), luck.randrange(-10_000, 10_000)
                    writer.write(b"GET /tiles/%d/%d/%d.png HTTP/1.1\r\n\r\n" % tile)
                    head = await reader.readuntil(b"\r\n\r\n")
                    await reader.readexactly(int(head.partition(b"Content-Length: ")[2].split()[0]))
                    statuses[head.split()[1].decode()] += 1


def flood(port: int, connections: int, seconds: float, results: Connection) -> None:
    statuses: Counter[str] = Counter()
    visitor: Counter[str] = Counter()

    async def run() -> None:
        askers = [ask_for_tiles(port, f"127.0.0.{2 + number % FLOOD_ADDRESSES}", number, statuses)
                  for number in range(connections)]
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.gather(*askers, ask_for_tiles(port, VISITOR, -10**6, visitor)), seconds)

    os.nice(10)  # a real flood costs its sender's CPU, and not the server's
    asyncio.run(run())
    results.send({"tiles_per_s": (statuses + visitor)["200"] / seconds, "refused_per_s": statuses["503"] / seconds,
                  "visitor_tiles_per_s": visitor["200"] / seconds})


def ground_waits_ms(scout: farvox.Bot, seconds: float) -> Iterator[float]:
    began = time.monotonic()
    for arrival in range(int(seconds / ARRIVAL_S)):
        time.sleep(max(began + arrival * ARRIVAL_S - time.monotonic(), 0))
        x, sent = 100_000 + 5000 * arrival, time.monotonic()
        scout.command(f"tp scout {x} 900 0")
        for across, down in itertools.product((-16, 16), repeat=2):
            scout.wait_for((x + across, 900, down), PATIENCE_S)
        yield 1000 * (time.monotonic() - sent)


def measure(folder: Path, options: argparse.Namespace, is_flooded: bool,
            cleanup: contextlib.ExitStack) -> dict[str, float]:
    def launch(program: str, arguments: list[object], ready: str) -> tuple[int, str]:
        with (folder / program).open("w") as log:
            process = start(program, arguments, log)
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)
        return process.pid, wait_for_line(folder / program, ready, process)

    profile = folder / "profile"
    pid, address = launch("farvox-server", [
        "--data", folder / "world", "--bind", "127.0.0.1", "--port", 0, "--web", "127.0.0.1:0", "--seed", 1,
        "--admins", farvox.public_key(profile), "--max-players", options.players + 1,
        *(["--workers", options.workers] if options.workers else [])], r"listening on (\S+)\s")
    port = int((folder / "farvox-server").read_text().partition("the map at http://127.0.0.1:")[2].split("/")[0])
    launch("farvox-bot", ["swarm", "--connect", address, "--profile", profile, "--count", options.players, "--spread",
                          1000, "--seconds", options.seconds + PATIENCE_S], r"(\d+) bots are in place")
    scout = cleanup.enter_context(farvox.connect(address, "scout", profile=profile, view=32))

    context = multiprocessing.get_context("spawn")
    results, sender = context.Pipe()
    if is_flooded:
        flooder = context.Process(target=flood, args=(port, options.connections, options.seconds, sender))
        flooder.start()
        cleanup.callback(flooder.join)
    cpu = cpu_seconds(pid)
    waits = list(ground_waits_ms(scout, options.seconds))
    stats = json.loads(scout.command("stats"))
    return {"tick_ms_p50": stats["tick_ms_p50"], "tick_ms_p99": stats["tick_ms_p99"],
            "ground_ms": statistics.median(waits), "server_cores": (cpu_seconds(pid) - cpu) / options.seconds,
            "server_peak_bytes": peak_bytes(pid), **(results.recv() if is_flooded else {})}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--connections", type=int, default=240, help=f"of the flood, from {FLOOD_ADDRESSES} addresses")
    parser.add_argument("--workers", type=int, help="of the server")
    parser.add_argument("--seconds", type=int, default=TICK_WINDOW_S + 2, help="of each run")
    parser.add_argument("--rounds", type=int, default=3, help="of a quiet run and a flooded one; the medians count")
    parser.add_argument("--json", action="store_true", help="print it on one line, also to a terminal")
    options = parser.parse_args()

    runs: dict[bool, list[dict[str, float]]] = {False: [], True: []}
    for is_flooded in [False, True] * options.rounds:
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
            runs[is_flooded].append(measure(Path(folder), options, is_flooded, cleanup))
    result = {prefix + key: round(statistics.median(run[key] for run in runs[is_flooded]), 3)
              for prefix, is_flooded in (("quiet_", False), ("", True)) for key in runs[is_flooded][0]}
    print(json.dumps(result, indent=2 if sys.stdout.isatty() and not options.json else None))
    if result["tiles_per_s"] == 0:
        sys.exit("web_flood: no tile was painted, so nothing was measured")


if __name__ == "__main__":
    main()
