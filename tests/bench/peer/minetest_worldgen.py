#!/usr/bin/python3
"""Measures how fast Minetest generates and stores 480 by 480 by 240 blocks, and prints one line of JSON.

The time includes its lighting and its Lua, and leaves out what a server that generates nothing takes.
"""

import argparse
import json
import tempfile
from pathlib import Path

import minetest

LOW, HIGH, MAPCHUNKS = (-272, -112, -272), (207, 127, 207), 108
COLUMNS = 480 * 480
BLOCKS = COLUMNS * 240


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as temporary:
        idle, busy = Path(temporary, "idle"), Path(temporary, "busy")
        idle_command = minetest.server_command(idle, "minetest.after(0, minetest.request_shutdown)", {})
        startup_s, _ = minetest.run_timed(idle_command, minetest.environment(idle))
        cpu_s = minetest.generate(busy, LOW, HIGH, MAPCHUNKS) - startup_s
        return {
            "cpu_s": round(cpu_s, 2),
            "startup_cpu_s": round(startup_s, 2),
            "blocks_per_cpu_s": round(BLOCKS / cpu_s),
            "bytes_per_column": round((busy / "world/map.sqlite").stat().st_size / COLUMNS, 2),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    parser.parse_args()
    print(json.dumps(measure()))
