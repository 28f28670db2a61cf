"""Goes from bare hands to a lit beacon in a new world: to the tower on its compass, up it, and through its trial."""

import argparse
import contextlib
import itertools
import math

import farvox
from farvox import Cell

WARDENS = ("wickwight", "thistlejack", "hushhound")


def is_lit(bot: farvox.Bot, cell: Cell) -> bool:
    return "lit=true" in (bot.state(cell) or "")


def touch(bot: farvox.Bot, *cells: Cell) -> None:
    for cell in cells:
        bot.walk_to(cell, within=3, timeout=600)
        bot.use(cell)


def turn_lamps(bot: farvox.Bot, lamps: list[Cell]) -> None:
    """Each lamp of the ring turns its neighbours too, so it tries every set of touches in its head."""
    for touches in itertools.product((False, True), repeat=len(lamps)):
        if all(is_lit(bot, lamp) ^ touches[n] ^ touches[n - 1] ^ touches[(n + 1) % len(lamps)]
               for n, lamp in enumerate(lamps)):
            return touch(bot, *itertools.compress(lamps, touches))


def repeat_tune(bot: farvox.Bot, chimes: list[Cell]) -> None:
    bot.events()
    tune: list[Cell] = []
    while not tune or not any(element.text == "Play it back" for element in bot.hud.values()):
        tune += [event.cell for event in bot.events(timeout=0.2) if event.cell in chimes and "lit=true" in event.text]
    touch(bot, *tune)


def fight(bot: farvox.Bot, heart: Cell) -> None:
    while not is_lit(bot, heart) and not bot.graves:
        bot.events(timeout=0.1)
        for warden in [each for each in bot.entities if each.kind in WARDENS][:1]:
            bot.follow(warden, within=2.5)
            with contextlib.suppress(farvox.Refused):  # It is not in reach yet.
                bot.attack(warden)


def light_beacon(bot: farvox.Bot) -> Cell:
    while "base:beacon goal" not in bot.markers:
        bot.events(timeout=1)
    x, _, z = bot.markers["base:beacon goal"].position
    bot.walk_to((x, z), within=30)
    bot.wait_for_view()
    heart = bot.find("beacon_heart", radius=200)[0]
    touch(bot, heart)

    def around(block: str, radius: int) -> list[Cell]:
        return sorted(bot.find(block, radius), key=lambda cell: math.atan2(cell[2] - heart[2], cell[0] - heart[0]))

    while not is_lit(bot, heart):
        if lamps := around("beacon_lamp", 16):
            turn_lamps(bot, lamps)
        elif chimes := around("beacon_chime", 16):
            repeat_tune(bot, chimes)
        elif braziers := around("beacon_brazier", 80):
            touch(bot, *braziers)
        else:
            chest = around("chest", 16)[0]
            bot.walk_to(chest, within=2)
            bot.take(chest, "stone_sword")
            bot.hold("stone_sword")
            fight(bot, heart)
        bot.events(timeout=0.5)
    return heart


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    with farvox.Simulation(seed=parser.parse_args().seed, mode="survival") as sim:
        pilgrim = sim.join("pilgrim")
        print(f"lit the beacon at {light_beacon(pilgrim)} after {sim.tick // sim.TICKS_PER_SECOND} s")
