#!/usr/bin/python3
"""Measures the Minetest client on llvmpipe at 1280 by 720, and prints one line of JSON.

It joins a generated world on loopback and hovers at 0,60,0, looking 15 degrees down at noon. It draws as a player's
would, with no debug text, profiler or verbose log, and its leaves are opaque, as Farvox's are on the low preset. A
client mod counts the frames, and prints the count twice a second. Needs minetest, minetest-server and xvfb.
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

SETTLED_S = 12  # with no growth of its memory, which holds the meshes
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

COUNTER_MOD = """
local frames, since_report = 0, 0
minetest.register_globalstep(function(seconds)
    frames, since_report = frames + 1, since_report + seconds
    if since_report >= 0.5 then
        since_report = 0
        minetest.log("action", "frames drawn: " .. frames)
    end
end)
"""


class Report(NamedTuple):
    time_s: float
    frames: int
    cpu_s: float


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def watch(log: Iterable[str], pid: int) -> list[Report]:
    """Reads the mod's reports until the view has stopped growing."""
    reports: list[Report] = []
    most_bytes, last_growth_s = 0, 0.0
    for line in log:
        if count := re.search(r"frames drawn: (\d+)", line):
            reports.append(Report(time.monotonic(), int(count[1]), cpu_seconds(pid)))
            if (held := resident_bytes(pid)) > most_bytes * 1.002:
                most_bytes, last_growth_s = held, reports[-1].time_s
            if reports[-1].time_s > last_growth_s + SETTLED_S:
                return reports
    sys.exit("the Minetest client ended before its view was complete")


def summarise(reports: list[Report]) -> dict[str, float]:
    last = reports[-1]
    first = [report for report in reports if report.time_s <= last.time_s - MEASURED_S][-1]
    frames = last.frames - first.frames
    return {
        "fps": round(frames / (last.time_s - first.time_s), 1),
        "cpu_ms_per_frame": round(1000 * (last.cpu_s - first.cpu_s) / frames, 1),
    }


def install_counter(folder: Path) -> None:
    mods = folder / ".minetest/clientmods"
    (mods / "counter").mkdir(parents=True)
    (mods / "counter/init.lua").write_text(COUNTER_MOD)
    (mods / "mods.conf").write_text("load_mod_counter = true\n")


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
        "leaves_style": "opaque",
        "enable_client_modding": "true",
    }
    install_counter(folder)
    command: list[str | Path] = [minetest.find_program("minetest", "usr/games/minetest")]
    command += ["--config", minetest.write_settings(folder / "client.conf", settings), "--logfile", ""]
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
        client = programs.enter_context(minetest.running(command, environment, subprocess.PIPE))
        summary = summarise(watch(client.stdout or (), client.pid))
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
