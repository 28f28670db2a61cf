"""Shows a recording of a simulation in the game: python3 -m farvox.watch FILE"""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Sequence

from . import _native
from .errors import Error
from .simulation import Folder, _folders


def watch(file: Folder, *, mods: Folder | Sequence[Folder] = (), port: int = 0, game: str | None = "farvox") -> None:
    """Serve a recording on this machine, start `game` on it if that is installed, and return when the watcher leaves.

    `mods` are those that the simulation had.
    """
    if not 0 <= port <= 65535:
        raise ValueError(f"the port must be from 0 to 65535, not {port}")
    playback = _native.Playback(file, _folders(mods), port)
    program = shutil.which(game) if game else None
    print(f"To watch, run: farvox --connect {playback.address}" if program is None else f"Starting {program}",
          flush=True)
    started = subprocess.Popen([program, "--connect", playback.address]) if program else None
    while playback.serve(0.1) and (started is None or started.poll() is None):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m farvox.watch", description="Shows a recording in the game.")
    parser.add_argument("file", help="what Simulation.record() wrote")
    parser.add_argument("--mod", action="append", default=[], help="a mod that the simulation had; repeat for more")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1; by default a free one")
    parser.add_argument("--game", default="farvox", help="the game's program; with '', only print the address")
    chosen = parser.parse_args()
    try:
        watch(chosen.file, mods=chosen.mod, port=chosen.port, game=chosen.game)
    except (Error, OSError, ValueError) as error:
        sys.exit(f"farvox.watch: {error}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
