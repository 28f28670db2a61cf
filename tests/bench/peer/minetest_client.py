#!/usr/bin/python3
"""Measures the Minetest client on llvmpipe at 1280 by 720, and prints one line of JSON.

It joins a generated world on loopback and hovers at 0,60,0, looking 15 degrees down at noon. Times count from its
launch and come from its own profiler, which reports twice a second. Needs minetest, minetest-server and xvfb.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import minetest

SETTLED_S = 12  # with no growth of the geometry
MEASURED_S = 8  # the end of that time
PATIENCE_S = 240

CAMERA_MOD = """
minetest.register_on_joinplayer(function(player)
    player:set_physics_override({gravity = 0})
    player:set_pos(vector.new(0, 60, 0))
    player:set_look_horizontal(0)
    player:set_look_vertical(math.rad(15))
    minetest.set_timeofday(0.5)
end)
"""


class Report(NamedTuple):
    time_s: float
    frames: int
    vertices: float
    cpu_s: float


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def watch(log: Iterable[str], pid: int, launch: float) -> list[Report]:
    """Reads the profiler's reports until the picture has stopped growing."""
    reports: list[Report] = []
    frames, most_vertices, last_growth_s = 0, 0.0, 0.0
    for line in log:
        figures = re.search(r"(\d+)x +([\d.e+]+)$", line)
        if figures and "update frame [ms]" in line:
            frames = int(figures[1])
        elif figures and "(SOLID): vertices drawn" in line:
            report = Report(time.monotonic() - launch, frames, float(figures[2]), cpu_seconds(pid))
            reports.append(report)
            if report.vertices > most_vertices * 1.002:
                most_vertices, last_growth_s = report.vertices, report.time_s
            if most_vertices > 0 and report.time_s > last_growth_s + SETTLED_S:
                return reports
    sys.exit("the Minetest client ended before its view was complete")


def summarise(reports: list[Report]) -> dict[str, float]:
    last = reports[-1]
    first = [report for report in reports if report.time_s <= last.time_s - MEASURED_S][-1]
    frames = sum(report.frames for report in reports if report.time_s > first.time_s)
    return {
        "first_terrain_s": round(next(report.time_s for report in reports if report.vertices > 0), 1),
        "full_view_s": round(next(report.time_s for report in reports if report.vertices >= 0.99 * last.vertices), 1),
        "fps": round(frames / (last.time_s - first.time_s), 1),
        "cpu_ms_per_frame": round(1000 * (last.cpu_s - first.cpu_s) / frames, 1),
        "vertices": last.vertices,
    }


def start_server(programs: ExitStack, folder: Path, view: int) -> subprocess.Popen[str]:
    mapblocks = -(-view // 16)
    settings: minetest.Settings = {
        "max_block_send_distance": max(mapblocks, 12),
        "max_block_generate_distance": max(mapblocks, 10),
        "static_spawnpoint": "0,60,0",
        "time_speed": 0,
        "enable_damage": "false",
    }
    log = folder / "server.log"
    command = minetest.server_command(folder, CAMERA_MOD, settings)
    output = programs.enter_context(log.open("w"))
    server = programs.enter_context(minetest.running(command, minetest.environment(folder), output))
    while "listening on 127.0.0.1" not in log.read_text():
        if server.poll() is not None:
            sys.exit(f"the Minetest server did not start:\n{log.read_text()}")
        time.sleep(0.1)
    return server


def start_display(programs: ExitStack, folder: Path) -> str:
    program = minetest.find_program("xvfb", "bin/Xvfb")
    command: list[str | Path] = [program, "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    display = programs.enter_context(minetest.running(command, minetest.environment(folder), subprocess.PIPE))
    for line in display.stdout or ():
        if line.strip().isdigit():
            return ":" + line.strip()
    sys.exit("Xvfb did not start")


def measure(folder: Path, view: int) -> dict[str, float]:
    settings: minetest.Settings = {
        "screen_w": 1280,
        "screen_h": 720,
        "viewing_range": view,
        "fps_max": 1000,
        "fps_max_unfocused": 1000,
        "enable_sound": "false",
        "show_debug": "true",
        "profiler_print_interval": 0.5,
    }
    command: list[str | Path] = [minetest.find_program("minetest", "usr/games/minetest")]
    command += ["--config", minetest.write_settings(folder / "client.conf", settings), "--logfile", "", "--info"]
    command += ["--go", "--name", "bench", "--address", "127.0.0.1", "--port", str(minetest.SETTINGS["port"])]

    print("Generating Minetest's world", file=sys.stderr)
    minetest.generate(folder, (-272, -272, -112), (287, 287, 287), mapchunks=7 * 7 * 5)

    print("Waiting for its view to settle", file=sys.stderr)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"the view did not settle in {PATIENCE_S} s"))
    signal.alarm(PATIENCE_S)
    with ExitStack() as programs:
        server = start_server(programs, folder, view)
        environment = minetest.environment(folder) | {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
        environment["DISPLAY"] = start_display(programs, folder)
        launch = time.monotonic()
        client = programs.enter_context(minetest.running(command, environment, subprocess.PIPE))
        summary = summarise(watch(client.stdout or (), client.pid, launch))
        memory = {"rss_bytes": resident_bytes(client.pid), "server_rss_bytes": resident_bytes(server.pid)}
    return summary | memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("view", type=int, help="the viewing range in blocks, from 32 to 256")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    view = parser.parse_args().view
    if not 32 <= view <= 256:
        parser.error("the view must be from 32 to 256")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps({"view": view} | measure(Path(folder), view)))


if __name__ == "__main__":
    main()
