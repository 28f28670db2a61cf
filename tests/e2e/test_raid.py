"""One moderator ends a raid and mends it with the five commands of the manual, while others go on building."""

import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor

import farvox
import pytest

from harness import ROOT, wait_until
from test_backups import change
from test_moderation import ending_of

RAIDERS = 12
WALL_Z, CHEST_Z = -12, -8
SIGN = (-10, 2000, -7)
POOL = (4, 2000, -4)
STASH = (2, 2000, -7)
MEADOW = (300, 2000, 300)


def five_commands():
    section = (ROOT / "docs/admins/moderating.md").read_text().partition("## Ending a raid")[2]
    return re.findall(r"(?m)^/(.+)$", section.split("```")[1])


def x_of(number):
    return 2 * number - RAIDERS + 1


def chest_of(number):
    return (x_of(number) + 1, 2000, CHEST_Z)


def stand(stage, bot, cell):
    stage.ctl("tp", bot.name, *cell)
    wait_until(lambda: tuple(bot.block_position) == cell and bot.on_ground, f"{bot.name} to arrive")


def town_as_seen_by(bot):
    cells = itertools.product(range(-16, 17), range(1998, 2004), range(-16, 17))
    return {cell: state for cell in cells if (state := bot.state(cell)) != "air"}


class Builder:
    """An honest player, who adds bricks to a wall of their own whenever asked."""

    def __init__(self, stage, bot, x):
        self.bot, self.built = bot, {}
        self.cells = ((x + along, y, 14) for y in (2000, 2001, 2002) for along in range(-3, 4))
        stand(stage, bot, (x, 2000, 12))
        stage.ctl("give", bot.name, "brick", 64)
        wait_until(lambda: "brick" in bot.inventory)

    def build(self):
        for cell in itertools.islice(self.cells, 2):
            self.bot.place(cell, "brick")
            self.built[cell] = "brick"


def found_town(stage, join):
    """Ada and the moderator have been there since yesterday."""
    stage.ctl("fill", -13, 2000, WALL_Z, 13, 2001, WALL_Z, "glass")
    stage.ctl("setblock", MEADOW[0], 1999, MEADOW[2], "grass")
    stage.ctl("setblock", *SIGN, "sign")
    stage.ctl("sign", *SIGN, "Welcome")
    ada = join(stage, "ada")
    for number in (2, 3, 4, 6):
        stage.ctl("setblock", *chest_of(number), "chest")
        stage.ctl("give", "ada", "iron_ingot", 20)
        stand(stage, ada, (x_of(number), 2000, CHEST_Z - 2))
        ada.store(chest_of(number), "iron_ingot")
    join(stage, "mia")
    stage.ctl("role", "mia", "moderator")
    assert stage.stop() == 0
    change(stage.folder / "world.db", "UPDATE names SET first_visit = first_visit - 86400")
    stage.start()


def raid(stage, number, bot):
    x = x_of(number)
    stand(stage, bot, (x, 2000, WALL_Z + 2))
    for line in range(12):
        bot.say(f"raided {line}")
    if number == 1:  # who breaks nothing, and grabs land
        stand(stage, bot, MEADOW)
        bot.command("claim")
        return
    for item in {3: ["iron_axe"], 6: ["chest"], 7: ["water_bucket"]}.get(number, []) + ["dirt"]:
        stage.ctl("give", bot.name, item)
        wait_until(lambda given=item: given in bot.inventory)
    bot.dig((x, 2001, WALL_Z))
    bot.dig((x, 2000, WALL_Z))
    bot.place((x, 2000, WALL_Z), "dirt")
    if number == 0:
        bot.write_sign(SIGN, "Ours now")
    elif number == 2:
        bot.take(chest_of(2), "iron_ingot")
    elif number == 3:
        bot.dig(chest_of(3))
    elif number == 4:
        bot.take(chest_of(4), "iron_ingot")
        bot.drop("iron_ingot", 15)
    elif number == 6:
        bot.take(chest_of(6), "iron_ingot")
        bot.place(STASH, "chest")
        bot.store(STASH, "iron_ingot")
    elif number == 7:
        stand(stage, bot, (POOL[0], 2000, POOL[2] - 2))
        bot.pour(POOL)


def test_one_moderator_ends_a_raid_and_mends_it_in_five_commands(stage, join):
    stage.settings |= {"mode": "survival", "max_per_address": 64, "weather": "clear"}
    found_town(stage.restart(), join)
    server = stage.process
    mia = join(stage, "mia")
    stand(stage, mia, (0, 2000, 8))
    mia.wait_for_view()
    before = town_as_seen_by(mia)
    honest = [Builder(stage, join(stage, "ada"), -8)]

    with ThreadPoolExecutor(RAIDERS) as pool:
        raiders = [join(stage, f"raider{number}") for number in range(RAIDERS // 2)]
        honest.append(Builder(stage, join(stage, "nina"), 8))
        raiders += [join(stage, f"raider{number}") for number in range(RAIDERS // 2, RAIDERS)]
        attacks = [pool.submit(raid, stage, number, bot) for number, bot in enumerate(raiders)]
        honest[1].bot.say("hello, I am new here")
        for each in honest:
            each.build()
        for attack in attacks:
            attack.result()

        # Ada mends one hole herself, and uses a chest that was robbed.
        ada, mended = honest[0].bot, (x_of(2), 2001, WALL_Z)
        stand(stage, ada, (x_of(2) + 1, 2000, WALL_Z + 2))
        ada.place(mended, "brick")
        ada.store(chest_of(2), "brick", 3)
        stand(stage, ada, (-8, 2000, 12))
        wait_until(lambda: mia.block((POOL[0] + 1, 2000, POOL[2])) == "water", "the flood")
        assert len(town_as_seen_by(mia).items() ^ before.items()) > 3 * RAIDERS

        commands, answers = five_commands(), []
        for command in commands:
            building = [pool.submit(each.build) for each in honest]
            answers.append(mia.command(command))
            for work in building:
                work.result()

    print("\n".join(answers))
    assert len(commands) == 5 and server.poll() is None
    assert f"{RAIDERS} new keys did harm" in answers[1] and commands[2].startswith(answers[1].rpartition(": ")[2])
    assert {ending_of(bot).reason for bot in raiders} == {"banned"}
    with pytest.raises(farvox.JoinRefused):
        join(stage, "straggler")

    expected = before | {mended: "brick"} | honest[0].built | honest[1].built
    assert len(honest[1].built) == 12
    wait_until(lambda: town_as_seen_by(mia) == expected, "the town to stand as it did, with the honest work")
    assert mia.sign(SIGN) == "Welcome"
    for number in (2, 3, 4, 6):
        stand(stage, ada, (x_of(number), 2000, CHEST_Z - 2))
        assert ada.chest(chest_of(number)) == {"iron_ingot": 20} | ({"brick": 3} if number == 2 else {})
    assert [each.bot.inventory["brick"] for each in honest] == [64 - 12 - 4, 64 - 12]
    assert not any("iron_ingot" in stage.ctl("inventory", bot.name) for bot in raiders)
    assert not [drop for drop in mia.drops if drop.item == "iron_ingot"]

    # The raider's claim is gone too.
    stand(stage, ada, MEADOW)
    ada.place((MEADOW[0] + 1, 1999, MEADOW[2]), "brick")
    audited = [json.loads(line) for line in (stage.folder / "audit.log").read_text().splitlines()]
    assert {entry["command"] for entry in audited if entry["player"] == "mia"} <= set(commands)
