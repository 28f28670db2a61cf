#!/usr/bin/python3
"""Measures the game's frame beside Minetest's, and prints one line of JSON.

Both draw 1280 by 720 on llvmpipe into Xvfb. Farvox hovers 60 blocks above a jungle and looks 15
degrees down at noon: on the low preset at views of 4096 and 256, and on medium at 8192 for the terrain's GPU memory.
"""

import argparse
import json
import signal
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import minetest
import minetest_client

PLACE = ["--seed=1", "--spawn=15600,70,-300", "--time=12:00", "--day-length=0"]
CAMERA = ["--fly", "--look=90,-15", "--size=1280x720"]
MEASURED_S = 6
PEER_VIEW = 256
RATIOS = {"cpu_ratio_4096": ("low_4096", "cpu_ms_per_frame"), "memory_ratio_4096": ("low_4096", "rss_bytes"),
          "cpu_ratio_256": ("low_256", "cpu_ms_per_frame")}

Figures = dict[str, float]


def start_server(programs: ExitStack, program: Path, folder: Path) -> str:
    """Gives its address."""
    command: list[str | Path] = [program, "--data", folder / "world", "--bind=127.0.0.1", "--port=0", *PLACE]
    server = programs.enter_context(minetest.running(command, minetest.environment(folder), subprocess.PIPE))
    for line in server.stdout or ():
        if "listening on " in line:
            return line.split("listening on ")[1].split()[0]
    sys.exit(f"{program} did not start")


def measure(programs_folder: Path, folder: Path) -> dict[str, Figures]:
    with ExitStack() as programs:
        address = start_server(programs, programs_folder / "farvox-server", folder)
        display = minetest_client.start_display(programs, folder)
        env = minetest.environment(folder) | {"DISPLAY": display, "LIBGL_ALWAYS_SOFTWARE": "1"}

        def timedemo(preset: str, view: int, seconds: float) -> Figures:
            print(f"Drawing {preset} at view {view}", file=sys.stderr)
            command: list[str | Path] = [programs_folder / "farvox", "--connect", address, *CAMERA]
            command += ["--profile", folder / f"{preset}{view}", f"--name={preset}{view}"]
            command += [f"--preset={preset}", f"--view={view}", f"--timedemo={seconds}"]
            output = minetest.run_timed(command, env)[1]
            return dict(json.loads(next(line for line in output.splitlines() if line.startswith("{"))))

        figures = {
            "low_4096": timedemo("low", 4096, MEASURED_S),
            "low_256": timedemo("low", PEER_VIEW, MEASURED_S),
            "medium_8192": timedemo("medium", 8192, MEASURED_S / 2),
        }
    return figures


def measure_round(programs_folder: Path, with_peer: bool) -> dict[str, Figures]:
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(programs_folder, Path(folder))
    if with_peer:
        with tempfile.TemporaryDirectory() as folder:
            figures["minetest"] = minetest_client.measure(Path(folder), PEER_VIEW)
    return figures


def main() -> None:
    built = Path(__file__).resolve().parents[3] / "build/bin"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=built, help="the folder of farvox and farvox-server")
    parser.add_argument("--alone", action="store_true", help="leave Minetest out")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 22, 2), metavar="N",
                        help="an odd number of turns for each program; a figure is their median (default: 3)")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    arguments = parser.parse_args()
    if not (arguments.programs / "farvox").is_file():
        parser.error(f"there is no farvox in {arguments.programs}; make it with ./run build")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))

    rounds = [measure_round(arguments.programs, not arguments.alone) for _ in range(arguments.rounds)]
    medians = {name: {key: statistics.median(each[name][key] for each in rounds) for key in figures}
               for name, figures in rounds[0].items()}
    report: dict[str, object] = {**medians, "terrain_gpu_bytes": medians["medium_8192"]["terrain_gpu_bytes"]}
    if not arguments.alone:
        for name, (ours, key) in RATIOS.items():
            ratios = [round(each[ours][key] / each["minetest"][key], 2) for each in rounds]
            report |= {name: statistics.median(ratios), f"{name}_rounds": ratios}
    print(json.dumps(report))


if __name__ == "__main__":
    main()
