"""Starts with bare hands on a survival server, makes its tools, digs its way to ore, and brings the ore back."""

import argparse
from pathlib import Path

import farvox
from farvox import Cell

AROUND = [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)]


def is_dry(bot: farvox.Bot, cell: Cell) -> bool:
    return all(bot.block((cell[0] + x, cell[1] + y, cell[2] + z)) not in ("water", "lava", None) for x, y, z in AROUND)


def dig_nearest(bot: farvox.Bot, block: str) -> None:
    """Walks to it where there is a way, and tunnels where there is none."""
    bot.wait_for_view()
    for cell in bot.find(block, radius=64):
        name = bot.block(cell)
        if is_dry(bot, cell):
            try:
                bot.walk_to(cell, within=1, dig=True, build=True, material="dirt")
                if bot.block(cell) == name:  # It may have been dug on the way.
                    bot.dig(cell)
            except farvox.NoPath:
                continue
            bot.collect(3)
            return
    raise LookupError(f"there is no {block} within 64 blocks that it can get to")


def make_tool(bot: farvox.Bot, tool: str, material: str) -> None:
    while tool not in bot.inventory:
        try:
            bot.craft(tool)
        except farvox.Refused as refusal:
            if refusal.reason != "missing_items":
                raise
            dig_nearest(bot, material)


def mine(bot: farvox.Bot, ore: str, count: int) -> None:
    home = bot.block_position
    try:
        if "stone_pickaxe" not in bot.inventory:
            make_tool(bot, "wooden_pickaxe", "*_log")
            make_tool(bot, "stick", "*_log")
            make_tool(bot, "stone_pickaxe", "stone")
        for number in range(1, count + 1):
            dig_nearest(bot, ore)
            print(f"dug {number} of {count} {ore} near {bot.block_position}", flush=True)
    finally:
        bot.walk_to(home, within=1, dig=True, build=True)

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
