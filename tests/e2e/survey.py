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

# Since 2.0, `dora` lives far enough from the spawn to claim land.
FARM, LOCKED_CHEST, GRAVE, POND, PEN, HUT = ((70, 2000, 0), (70, 2000, -3), (70, 2000, 3), (67, 1999, -3),
                                             (75, 2000, 5), (78, 2000, -6))

# The second has a pit, and the last is at the world's edge.
PLACES = [(300, 0), (-1500, 5400), (9000, -3000), (-20000, -41000), (150000, 70000), (999_999_900, -999_999_900)]
PLAIN = "client/python/examples/plain"
SUBCOMMANDS = ["ctl", "status", "find", "pregen", "check", "prune", "map", "restore", "create", "import", "export",
               "places", "seed", "remove-secrets", "mod",
               *(f"mod {name}" for name in ("new", "check", "test", "sheet", "sound", "list", "enable", "disable"))]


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


def answer_to(server, question):
    return re.sub(r" \(\w+ ago\)", "", server.ctl(*question.split()))


def contents_of(server, mason):
    mason.wait_for_view()
    questions = ["roles", "bans", "allowed", "regions", "sign 2 2000 2", "history 2 2000 2", "history -2 2000 0",
                 "history 5 2000 -5", "history 0 1999 0", "time"]
    return {
        "answers": {question: answer_to(server, question) for question in questions},
        "position": list(mason.position),
        "health": mason.health,
        "inventory": mason.inventory,
        "chest": mason.chest(CHEST),
        "drops": [[*drop.cell, drop.item, drop.amount] for drop in mason.drops],
        "building": digest(mason, (-8, 1998, -8), (8, 2008, 8)),
    }


def farm_of(server, dora):
    """What 2.0 added to a world. Creatures wander, so their places are left out."""
    dora.wait_for_view()
    wait_until(lambda: len(dora.entities) == 3 and dora.graves and dora.markers, "the creatures and the markers")
    questions = ["difficulty", "flag garden", "history 75 2000 5", "history 70 2000 3", "history 78 2000 -6",
                 "sign 79 2000 -6"]
    lists = ["claims", "warp", "friends", "ignore", "gate"]
    return {
        "answers": {question: answer_to(server, question) for question in questions},
        "the mod's data": dora.command("recall").splitlines(),
        "lists": {name: re.findall(r"\d+|carter|farm|lobby", dora.command(name)) for name in lists},
        "creatures": sorted([each.kind, each.owner, each.name_tag, each.coat, each.health] for each in dora.entities),
        "markers": sorted(list(marker.position) for marker in dora.markers.values() if marker.position[1] > 1000),
        "graves": [list(cell) for cell in dora.graves],
        "armour": dora.armour,
        "has fed an animal": dora.journal()["feed"].reached,
        "building": digest(dora, (64, 1998, -8), (80, 2004, 8)),
    }


def import_of(server, bot):
    """Of a world that was imported, and then edited."""
    return {"blocks": digest(bot, (-2, -4, -18), (18, 10, 2)), "history": answer_to(server, "history 3 0 -3")}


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

    programs = [["farvox-server"], *(["farvox-server", *name.split()] for name in SUBCOMMANDS),
                ["farvox-bot", "swarm"]]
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
        "python Simulation": public(farvox.Simulation),
        "lua": sorted(set(re.findall(r"^- `([\w.:]+)", run("farvox-server", "mod", "reference").stdout, re.MULTILINE))),
    }
