"""kill -9 at random moments, while players build and an admin fills, undoes and backs up."""

import itertools
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import long_only, run
from world_reader import World

BRICKS = 140
ROUNDS_PER_WORLD = 5


def build(bot, cells, saved):
    """Leaves in `saved` the cells that the server has reported saved."""
    try:
        for count, cell in enumerate(cells, 1):
            bot.place(cell, "brick")
            if count % 7 == 0:
                bot.wait_saved()
                saved[:] = cells[:count]
    except ConnectionError:
        pass


def keep_busy(server, x, backups):
    """Each fill takes more than one tick."""
    box = (x, 2016, 64, x + 63, 2047, 95)
    commands = [("fill", *box, "glass"), ("undo",), ("backup", backups / "busy.db"), ("fill", *box, "stone")]
    for command in itertools.cycle(commands):
        if (done := server.try_ctl(*command)).returncode != 0:
            return done.stderr


def play_until_killed(server, join, number, moment, backups):
    """Two builders on the borders of chunks, and for each its cells and those of them that were reported saved."""
    x = 128 * number
    server.ctl("fill", x - 4, 1999, -4, x + 36, 1999, 4, "stone")
    builders = {}
    for feet in (x, x + 32):
        name = f"mason{feet}"
        bot = join(server, name, land=False)
        server.ctl("tp", name, feet, 2000, 0)
        server.ctl("give", name, "brick", BRICKS)
        bot.wait_for((feet - 3, 1999, -3))
        bot.wait_for((feet + 3, 1999, 3))
        cells = [(feet + dx, y, dz) for y in (2002, 2003, 2004) for dx in range(-3, 4) for dz in range(-3, 4)]
        bot.place(cells[0], "brick")
        bot.wait_saved()
        builders[name] = (bot, cells[1:BRICKS], [])

    with ThreadPoolExecutor() as threads:
        building = [threads.submit(build, *builder) for builder in builders.values()]
        commanding = threads.submit(keep_busy, server, x, backups)
        time.sleep(moment)
        server.stop(signal.SIGKILL)
        for bot, _, _ in builders.values():
            bot.close()
    for each in building:
        each.result()
    assert "server" in commanding.result()
    return builders


@pytest.mark.parametrize("first_round", [0] + [pytest.param(n, marks=long_only) for n in range(5, 200, 5)])
def test_kill_9_leaves_blocks_inventories_and_history_in_agreement(new_server, join, tmp_path, first_round):
    server = new_server().start(mode="survival", spawn="0,2000,0")
    for number in range(ROUNDS_PER_WORLD):
        moment = random.Random(first_round + number).uniform(0, 1)
        builders = play_until_killed(server, join, number, moment, tmp_path)
        server.start()

        with World(server.folder / "world.db") as world:
            for name, (_, cells, saved) in builders.items():
                standing = [cell for cell in cells if world.block(*cell) == "brick"]
                print(f"round {first_round + number}: {name} had {len(saved)} saved, and {len(standing)} stand")
                assert standing == cells[:len(standing)] and len(standing) >= len(saved)
                assert 1 + len(standing) + world.carried(name, "brick") == BRICKS
            for key in itertools.product(range(4 * number - 1, 4 * number + 2), (62, 63), (-1, 0, 2)):
                world.assert_history_leads_to(key)

        for file in [server.folder / "world.db", *tmp_path.glob("busy.db")]:
            checked = run("farvox-server", "check", file)
            assert checked.returncode == 0, checked.stdout
