#!/usr/bin/python3
"""The crowd benchmark: a swarm of real clients on a new world, on loopback. Prints JSON."""

import argparse
import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO

BUILD = Path(os.environ.get("FARVOX_BUILD", Path(__file__).resolve().parents[2] / "build"))
sys.path.insert(0, str(BUILD / "python"))

import farvox  # noqa: E402

# The server's tick times cover the last 30 seconds, so the bots play a little longer than that.
TICK_WINDOW_S = 30
PATIENCE_S = 300


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_bytes(pid: int) -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def wait_for_line(log: Path, pattern: str, process: subprocess.Popen[str]) -> str:
    deadline = time.monotonic() + PATIENCE_S
    while not (found := re.search(pattern, log.read_text())):
        if process.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"crowd: no line like '{pattern}' came:\n{log.read_text()[-2000:]}")
        time.sleep(0.05)
    return found[1]


def start(program: str, arguments: list[object], log: IO[str]) -> subprocess.Popen[str]:
    return subprocess.Popen([str(BUILD / "bin" / program), *map(str, arguments)], stdin=subprocess.DEVNULL,
                            stdout=subprocess.PIPE, stderr=log, text=True)


def build_until_in_place(builder: farvox.Bot, log: Path, swarm: subprocess.Popen[str]) -> list[float]:
    """Places and digs while the swarm joins, and gives each edit's milliseconds."""
    x, y, z = builder.block_position
    times: list[float] = []
    while "are in place" not in log.read_text() and swarm.poll() is None:
        began = time.monotonic()
        with contextlib.suppress(farvox.Refused):  # in one spot, the swarm may want the same cell
            if len(times) % 2 == 0:
                builder.place((x, y + 5, z), "brick")
            else:
                builder.dig((x, y + 5, z))
        times.append(1000 * (time.monotonic() - began))
        time.sleep(0.05)
    return sorted(times)


def measure(folder: Path, options: argparse.Namespace, running: list[subprocess.Popen[str]]) -> dict[str, object]:
    profile, data, server_log, swarm_log = (folder / name for name in ("profile", "world", "server.log", "swarm.log"))
    with server_log.open("w") as log:
        server = start("farvox-server", ["--data", data, "--bind", "127.0.0.1", "--port", 0, "--seed", 1, "--admins",
                                         farvox.public_key(profile), "--max-players", options.count + 1], log)
    running.append(server)
    address = wait_for_line(server_log, r"listening on (\S+)\s", server)

    with farvox.connect(address, name="builder", profile=profile) as builder, swarm_log.open("w") as log:
        began = time.monotonic()
        swarm = start("farvox-bot", ["swarm", "--connect", address, "--profile", profile, "--json", "--count",
                                     options.count, "--seconds", options.seconds + 3, "--spread", options.spread,
                                     "--at-once", options.at_once], log)
        running.append(swarm)
        while_joining = build_until_in_place(builder, swarm_log, swarm)
        wait_for_line(swarm_log, r"(\d+) bots are in place", swarm)
        join_s = time.monotonic() - began

    before = [cpu_seconds(process.pid) for process in running]
    time.sleep(options.seconds)
    server_cpu, swarm_cpu = (cpu_seconds(process.pid) - spent for process, spent in zip(running, before))
    stats = json.loads(subprocess.check_output([BUILD / "bin/farvox-server", "ctl", "--data", data, "stats"]))
    result: dict[str, object] = {
        "count": options.count, "spread": options.spread, "join_s": round(join_s, 1),
        "builder_ms_p50": round(while_joining[len(while_joining) // 2], 1),
        "builder_ms_max": round(while_joining[-1], 1),
        "tick_ms_p50": stats["tick_ms_p50"], "tick_ms_p99": stats["tick_ms_p99"],
        "server_cores": round(server_cpu / options.seconds, 3), "swarm_cores": round(swarm_cpu / options.seconds, 3),
        "server_peak_bytes": peak_bytes(server.pid),
    }
    return result | dict(json.loads(swarm.communicate(timeout=PATIENCE_S)[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--spread", type=int, default=2000, help="the square's width in blocks; 0 for one spot")
    parser.add_argument("--at-once", type=int, default=24, help="how many may be joining at a time")
    parser.add_argument("--seconds", type=int, default=TICK_WINDOW_S + 2)
    parser.add_argument("--json", action="store_true", help="print it on one line, also to a terminal")
    options = parser.parse_args()

    running: list[subprocess.Popen[str]] = []
    with tempfile.TemporaryDirectory() as folder:
        try:
            result = measure(Path(folder), options, running)
        finally:
            for process in running:
                process.kill()
                process.wait()
    print(json.dumps(result, indent=2 if sys.stdout.isatty() and not options.json else None))
    if result["joined"] != options.count or result["dropped"] != 0:
        sys.exit("crowd: not every bot joined and stayed")


if __name__ == "__main__":
    main()
