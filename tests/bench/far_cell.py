#!/usr/bin/python3
"""How large far cells are at 1920 by 1080 and view 8192, and what that costs. Prints one line of JSON.

Each preset hovers over a forest in a new local world of seed 1, with no display.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

WORLD = {"FARVOX_SPAWN": "3300,210,-6500", "FARVOX_MODE": "creative", "FARVOX_WEATHER": "clear",
         "SDL_VIDEODRIVER": "offscreen"}
CAMERA = ["--seed=1", "--fly", "--look=290,-10", "--size=1920x1080", "--view=8192", "--timedemo=0.01"]
PRESETS = ("low", "medium", "high", "ultra")
KEYS = ("far_cell_px", "net_bytes", "terrain_gpu_bytes", "frustum_quads", "hidden_quads")


def measure(game: Path, preset: str) -> dict[str, float]:
    print(f"Drawing {preset}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as profile:
        done = subprocess.run([str(game), f"--profile={profile}", f"--preset={preset}", *CAMERA],
                              env=os.environ | WORLD, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"far_cell: the game failed on {preset}:\n{done.stderr}")
    figures = json.loads(done.stdout)
    if figures["far_cell_px"] <= 0:
        sys.exit(f"far_cell: {preset} drew no far cell")
    return {f"{preset}_{key}": figures[key] for key in KEYS}


def main() -> None:
    built = Path(__file__).resolve().parents[2] / "build/bin"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=built, help="the folder of farvox and farvox-server")
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS[:3], help="(default: all but ultra)")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    arguments = parser.parse_args()
    if not (arguments.programs / "farvox").is_file():
        parser.error(f"there is no farvox in {arguments.programs}; make it with ./run build")

    report: dict[str, float] = {}
    for preset in arguments.presets:
        report |= measure(arguments.programs / "farvox", preset)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
