"""Starts with bare hands on a survival server, makes its tools, digs a stairway to ore, and brings the ore back."""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import farvox
from farvox import Cell

AROUND = [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)]
PICKUP_RANGE = 2  # blocks
EYE_HEIGHT = 1.625


def moved(cell: Cell, x: int = 0, y: int = 0, z: int = 0) -> Cell:
    return cell[0] + x, cell[1] + y, cell[2] + z


class Miner:
    def __init__(self, bot: farvox.Bot) -> None:
        self.bot = bot
        self.solid = {kind.name for kind in bot.palette if kind.solid}
        self.floors: set[Cell] = set()  # The way home, which must not be dug away.

    def make_tools(self) -> None:
        if "stone_pickaxe" in self.bot.inventory:
            return
        for _ in range(2):
            log = self.dig_nearest("*_log")
            self.bot.craft(log.replace("_log", "_planks"), 4)
        self.bot.craft("stick", 4)
        self.bot.craft("wooden_pickaxe")
        while self.bot.inventory.get("cobblestone", 0) < 3:
            self.dig_nearest("stone")
        self.bot.craft("stone_pickaxe")

    def dig_nearest(self, block: str) -> str:
        """Walks to it where there is a way, and tunnels where there is none. Gives the block's name."""
        while True:
            underfoot = moved(self.bot.block_position, y=-1)
            self.floors.add(underfoot)
            self.bot.wait_for_view()
            found = [cell for cell in self.bot.find(block, radius=64) if cell not in self.floors and self.is_dry(cell)]
            if not found:
                raise LookupError(f"there is no {block} within 64 blocks")
            target, name = found[0], self.bot.block(found[0]) or ""
            if math.dist(target, self.bot.block_position) <= PICKUP_RANGE:
                self.dig_through_to(target)
            else:
                try:
                    self.bot.walk_to(target, within=PICKUP_RANGE)
                except farvox.NoPath:
                    self.tunnel_toward(target)
            if self.bot.block(target) != name:
                self.bot.collect(PICKUP_RANGE + 1)
                return name

    def dig_through_to(self, target: Cell) -> None:
        """Only what can be seen can be dug, so this digs the target, or one block that hides it, or a step on."""
        x, y, z = self.bot.position
        eye = x, y + EYE_HEIGHT, z
        for side in [(0, 0, 0), *AROUND]:
            dx, dy, dz = (cell + 0.5 + 0.45 * offset - start for cell, offset, start in zip(target, side, eye))
            hit = self.bot.raycast((dx, dy, dz))
            if hit and hit.cell not in self.floors and self.is_dry(hit.cell):
                return self.bot.dig(hit.cell)
        self.tunnel_toward(target)

    def is_dry(self, cell: Cell) -> bool:
        return all(self.bot.block(moved(cell, *side)) not in ("water", "lava", None) for side in AROUND)

    def steps(self) -> Iterator[tuple[Cell, list[Cell]]]:
        """Each new cell that one safe step of a stairway leads to, with the cells to clear for it, highest first."""
        here = self.bot.block_position
        for x, _, z in AROUND[:4]:
            for rise in (-1, 0, 1):
                there = moved(here, x, rise, z)
                room = [moved(here, y=2)] if rise > 0 else []
                room += [moved(there, y=y) for y in range(2 if rise < 0 else 1, -1, -1)]
                floor = moved(there, y=-1)
                if self.bot.block(floor) in self.solid and floor not in self.floors:
                    if all(cell not in self.floors and self.is_dry(cell) for cell in room):
                        yield there, room

    def tunnel_toward(self, goal: Cell) -> None:
        step = min(self.steps(), key=lambda step: math.dist(step[0], goal), default=None)
        if step is None:
            raise LookupError(f"no safe tunnel leads on from {self.bot.block_position}")
        there, room = step
        while blocked := [cell for cell in room if self.bot.block(cell) in self.solid]:  # Gravel may fall in.
            self.bot.dig(blocked[0])
        self.bot.walk_to(there)


def mine(bot: farvox.Bot, ore: str, count: int) -> None:
    home = bot.block_position
    miner = Miner(bot)
    try:
        miner.make_tools()
        for number in range(1, count + 1):
            miner.dig_nearest(ore)
            print(f"dug {number} of {count} {ore} near {bot.block_position}", flush=True)
    finally:
        bot.walk_to(home, within=1)

    loot = {item: amount for item, amount in bot.inventory.items() if item in (ore, ore.removesuffix("_ore"))}
    for chest in bot.find("chest", radius=4, limit=1):
        for item in loot:
            bot.store(chest, item)
    bot.wait_saved()
    bot.say("I am back with " + (", ".join(f"{amount} {item}" for item, amount in loot.items()) or "nothing"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="A chest beside its starting place gets the ore.")
    parser.add_argument("address", help="HOST or HOST:PORT")
    parser.add_argument("--name", default="miner", help="the bot's name (default: %(default)s)")
    parser.add_argument("--profile", type=Path, help="the folder of its key (default: the game's own)")
    parser.add_argument("--ore", default="iron_ore", choices=["coal_ore", "copper_ore", "iron_ore"])
    parser.add_argument("--count", type=int, default=3)
    arguments = parser.parse_args()
    try:
        with farvox.connect(arguments.address, arguments.name, profile=arguments.profile) as player:
            if player.mode != "survival":
                parser.exit(1, "miner: blocks drop nothing here; start the server with --mode survival\n")
            player.walk_to(player.block_position, within=2)  # Until it has landed.
            mine(player, arguments.ore, arguments.count)
    except (farvox.Error, LookupError, ValueError) as error:
        parser.exit(1, f"miner: {error}\n")
