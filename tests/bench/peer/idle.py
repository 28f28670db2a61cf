"""Starts farvox-server and Minetest's server in turn on existing worlds, and watches each with no players.

Prints one JSON object.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import minetest

FARVOX_SERVER = Path(__file__).resolve().parents[3] / "build/bin/farvox-server"
STARTS = 5
SETTLING_S = 2

Command = list[str | Path]


def cpu_s(pid: int) -> float:
    """Of all its threads, which the scheduler counts in nanoseconds."""
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def resident_bytes(pid: int) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return 1024 * int(next(line for line in lines if line.startswith("VmRSS:")).split()[1])


def wait_until_listening(process: subprocess.Popen[str]) -> None:
    assert process.stdout is not None
    if not any("listening on" in line for line in process.stdout):
        sys.exit(f"{process.args!r} ended before it listened")


def measure(command: Command, env: dict[str, str], seconds: float) -> dict[str, float]:
    starts = []
    for start in range(1 + STARTS):
        began = time.monotonic()
        with minetest.running(command, env, subprocess.PIPE) as process:
            wait_until_listening(process)
            starts.append(time.monotonic() - began)
            time.sleep(SETTLING_S if start == 0 else 0)  # the first one makes the world
            process.kill()  # Minetest can hang on a SIGTERM that comes this early

    with minetest.running(command, env, subprocess.PIPE) as process:
        wait_until_listening(process)
        time.sleep(SETTLING_S)
        before = cpu_s(process.pid)
        time.sleep(seconds)
        return {"start_s": round(statistics.median(starts[1:]), 4), "rss_bytes": resident_bytes(process.pid),
                "cpu_percent": round(100 * (cpu_s(process.pid) - before) / seconds, 4)}


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, nargs="?", default=10, help="how long to watch each server")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    return parser.parse_args(words)


def main() -> None:
    seconds = parse_arguments(sys.argv[1:]).seconds
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        commands: dict[str, Command] = {
            "farvox": [FARVOX_SERVER, "--data", folder / "farvox", "--bind", "127.0.0.1", "--port", "0"],
            "minetest": minetest.server_command(folder, "", {}),
        }
        print(json.dumps({f"{name}_{key}": value for name, command in commands.items()
                          for key, value in measure(command, minetest.environment(folder), seconds).items()}))


if __name__ == "__main__":
    main()
