"""Sets up Debian's Minetest for a benchmark: on loopback, in a folder of its own, with every online service off."""

import os
import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

Settings = dict[str, object]
Corner = tuple[int, int, int]

SETTINGS: Settings = {
    "bind_address": "127.0.0.1",
    "port": random.randrange(20000, 30000),
    "enable_ipv6": "false",
    "ipv6_server": "false",
    "server_announce": "false",
    "serverlist_url": "",
    "contentdb_url": "",
    "update_information_url": "",
    "enable_remote_media_server": "false",
    "mg_name": "v7",
    "fixed_map_seed": 6,
}

# Generates a box, reports how it went, and shuts the server down.
EMERGE_MOD = """
local made, failed = 0, 0
minetest.register_on_generated(function() made = made + 1 end)
minetest.after(0, minetest.emerge_area, vector.new%s, vector.new%s, function(_, outcome, remaining)
    if outcome == minetest.EMERGE_ERRORED or outcome == minetest.EMERGE_CANCELLED then
        failed = failed + 1
    end
    if remaining == 0 then
        minetest.log("action", ("emerged %%d, failed %%d"):format(made, failed))
        minetest.request_shutdown()
    end
end)
"""


def find_program(package: str, pattern: str) -> str:
    """The program itself. Debian's wrapper would add system-wide settings that listen on every address."""
    listing = subprocess.run(["dpkg", "--listfiles", package], capture_output=True, text=True, check=False).stdout
    for line in listing.splitlines():
        if Path(line).match(pattern) and Path(line).is_file():
            return line
    sys.exit(f"this benchmark needs Debian's package {package}; install it with apt-get")


def write_settings(path: Path, extra: Settings) -> Path:
    path.write_text("".join(f"{name} = {value}\n" for name, value in (SETTINGS | extra).items()))
    return path


def server_command(folder: Path, mod: str, extra: Settings) -> list[str | Path]:
    """Prepares the world in `folder`, with `mod` as its only mod."""
    world = folder / "world"
    (world / "worldmods/bench").mkdir(parents=True, exist_ok=True)
    (world / "worldmods/bench/init.lua").write_text(mod)
    (world / "world.mt").write_text("gameid = minetest\nbackend = sqlite3\n")
    program = find_program("minetest-server", "lib/*/minetestserver")
    return [program, "--config", write_settings(folder / "server.conf", extra), "--world", world, "--logfile", ""]


def environment(folder: Path) -> dict[str, str]:
    return os.environ | {"HOME": str(folder), "XDG_CACHE_HOME": str(folder / "cache"), "LC_ALL": "C"}


@contextmanager
def running(command: list[str | Path], env: dict[str, str], output: int | IO[Any]) -> Iterator[subprocess.Popen[str]]:
    """A program that ends with the block."""
    with subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def run_timed(command: list[str | Path], env: dict[str, str] | None = None) -> tuple[float, str]:
    """Gives the user and system seconds of a program that must succeed, and its output."""

    def children_cpu_s() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = children_cpu_s()
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr[-1000:]}")
    return children_cpu_s() - before, done.stdout + done.stderr


def generate(folder: Path, low: Corner, high: Corner, mapchunks: int) -> float:
    """Generates a box of so many whole mapchunks, and gives the server's CPU seconds."""
    cpu_s, log = run_timed(server_command(folder, EMERGE_MOD % (low, high), {}), environment(folder))
    if f"emerged {mapchunks}, failed 0" not in log:
        sys.exit(f"Minetest did not generate {mapchunks} mapchunks:\n{log[-1000:]}")
    return cpu_s
