"""Reads off what a release promises: the contents of its fixture world, and the names that its programs offer."""

import hashlib
import http.client
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy

from desktop import run_game
from harness import PATIENCE, environment, run, wait_until

CHEST, SIGN, DOOR, BED, STAIRS = (-2, 2000, 0), (2, 2000, 2), (0, 2000, -3), (-3, 2000, -2), (3, 2000, 1)
SPRING = (12, 2001, 12)

# The second has a pit, and the last is at the world's edge.
PLACES = [(300, 0), (-1500, 5400), (9000, -3000), (-20000, -41000), (150000, 70000), (999_999_900, -999_999_900)]
PLAIN = "client/python/examples/plain"
SUBCOMMANDS = ["ctl", "status", "find", "pregen", "check", "prune", "map", "restore"]


def run_recording(verb, release, server):
    """Runs recording.py with that release's plain client, as `mason`."""
    seed = (release / "profile/player.key").read_text().split()[1]
    command = [sys.executable, "-B", Path(__file__).with_name("recording.py"), verb, *server.address.split(":"), seed,
               release / "messages.txt"]
    return subprocess.run(command, env=environment({"PYTHONPATH": str(release / PLAIN)}), stdout=subprocess.PIPE,
                          timeout=PATIENCE, check=True).stdout


def digest(bot, corner, opposite):
    """Of the states by name, since their numbers are not promised."""
    import farvox

    def loaded():
        cells = numpy.asarray(bot.blocks(corner, opposite))
        return [cells] if (cells != farvox.NOT_LOADED).all() else None

    [cells] = wait_until(loaded, f"the blocks at {corner}")
    numbers, places = numpy.unique(cells, return_inverse=True)
    palette = bot.palette
    states = numpy.array([palette[number].state for number in numbers])
    ranks = numpy.argsort(numpy.argsort(states)).astype("<u2")
    return hashlib.sha256(" ".join(sorted(states)).encode() + ranks[places].tobytes()).hexdigest()


def terrain_of(server, bot):
    """The bot must be able to fly."""
    digests = {}
    bot.control(fly=True)
    for x, z in PLACES:
        server.ctl("tp", bot.name, x, 1000, z)
        _, y, _ = wait_until(lambda: bot.surface(x, z), f"the ground at {x} {z}")
        server.ctl("tp", bot.name, x, y - 20, z)
        digests[f"{x} {y} {z}"] = digest(bot, (x - 24, y - 60, z - 24), (x + 24, y + 20, z + 24))
    return digests


def contents_of(server, mason):
    mason.wait_for_view()
    questions = ["roles", "bans", "allowed", "regions", "sign 2 2000 2", "history 2 2000 2", "history -2 2000 0",
                 "history 5 2000 -5", "history 0 1999 0", "time"]
    return {
        "answers": {question: re.sub(r" \(\w+ ago\)", "", server.ctl(*question.split())) for question in questions},
        "position": list(mason.position),
        "health": mason.health,
        "inventory": mason.inventory,
        "chest": mason.chest(CHEST),
        "drops": [[*drop.cell, drop.item, drop.amount] for drop in mason.drops],
        "building": digest(mason, (-8, 1998, -8), (8, 2008, 8)),
    }


def flags_in(help_text):
    return sorted(set(re.findall(r"^ +(?:-\w,)?(--[a-z][a-z-]*)", help_text, re.MULTILINE)))


def metric_names(server):
    port = int(re.search(r"http://[\d.]+:(\d+)/metrics", server.log)[1])
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/metrics")
        return sorted(re.findall(r"^# TYPE (\w+)", connection.getresponse().read().decode(), re.MULTILINE))


def block_names(server):
    with closing(sqlite3.connect(f"file:{server.folder}/world.db?mode=ro", uri=True)) as world:
        return sorted({state.partition("[")[0] for (state,) in world.execute("SELECT state FROM states")})


def interface_of(server, scratch):
    """Lists of names, none of which a later release may drop. The server must be running."""
    import farvox
    import farvox.aio

    def public(owner):
        return [name for name in dir(owner) if not name.startswith("_")]

    programs = [["farvox-server"], *(["farvox-server", name] for name in SUBCOMMANDS), ["farvox-bot", "swarm"]]
    return {
        **{" ".join(program): flags_in(run(*program, "--help").stdout) for program in programs},
        "farvox": flags_in(run_game(scratch, "--help").stdout),
        "commands": sorted(set(re.findall(r"^/?(\w+)", server.ctl("help"), re.MULTILINE))),
        "stats": sorted(json.loads(server.ctl("stats"))),
        "status": sorted(json.loads(run("farvox-server", "status", server.address, "--json").stdout)),
        "metrics": wait_until(lambda: metric_names(server), "the metrics"),
        "blocks": block_names(server),
        "python": sorted(farvox.__all__),
        "python Bot": public(farvox.Bot),
        "python AsyncBot": public(farvox.aio.AsyncBot),
    }
