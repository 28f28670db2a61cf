"""Erects a MagicaVoxel model on a creative server, in the nearest block colours, and resumes after a disconnection."""

import argparse
import itertools
import math
import sys
import time
from pathlib import Path

import farvox
from farvox import Cell

REACH = 6  # The server measures to the nearest point of a cell, so this leaves half a block to spare.
RECONNECT_SECONDS = 120


def make_plan(model: farvox.Build, corner: Cell) -> dict[Cell, str]:
    """Each cell's block, in the order of building: bands from the bottom up, and patches within a band."""
    blocks = model.blocks()
    dx, dy, dz = corner
    order = sorted(blocks, key=lambda cell: (cell[1] // 2, cell[0] // 4, cell[2], cell[1]))
    return {(x + dx, y + dy, z + dz): blocks[x, y, z] for x, y, z in order}


def cells_below(bot: farvox.Bot) -> list[Cell]:
    """Those within reach, and under the feet, so that the bot never walls itself in."""
    (x, y, z), (feet_x, feet_y, feet_z) = bot.block_position, bot.position
    eye = feet_x - 0.5, feet_y + 1.1, feet_z - 0.5  # Less half a block, to measure to the middles of cells.
    box = itertools.product(range(x - 5, x + 6), range(y - 5, y), range(z - 5, z + 6))
    return [cell for cell in box if math.dist(cell, eye) <= REACH]


def get_above(bot: farvox.Bot, x: int, y: int, z: int) -> None:
    """Where a hill or a tree is in the way, it digs down from the open sky."""
    try:
        bot.fly_to((x, y + 2, z), within=1)
    except farvox.NoPath:
        _, top, _ = bot.surface(x, z) or (x, y, z)
        while {bot.block((x, top, z)), bot.block((x, top + 1, z))} - {"air", None}:  # Glass lets the sky through.
            top += 1
        bot.fly_to((x, top, z))
        for level in range(top - 1, y + 1, -1):
            if bot.block((x, level, z)) not in ("air", "water"):
                bot.dig((x, level, z))
            bot.fly_to((x, level, z))


def build(bot: farvox.Bot, plan: dict[Cell, str]) -> None:
    """The world itself is the record of progress, so this can be run again at any point."""
    for number, ((x, y, z), block) in enumerate(plan.items()):
        if bot.block((x, y, z)) != block:
            print(f"{100 * number // len(plan)}% ({number} of {len(plan)} blocks)", file=sys.stderr)
            get_above(bot, x, y, z)
            batch = [cell for cell in cells_below(bot) if cell in plan]
            for cell in batch:
                bot.wait_for(cell)
            wrong = [cell for cell in batch if bot.block(cell) != plan[cell]]
            bot.place_all([(cell, "air") for cell in wrong if bot.block(cell) not in ("air", "water")])
            bot.place_all({cell: plan[cell] for cell in wrong})
    bot.wait_saved()
    print(f"100% ({len(plan)} blocks, saved)", file=sys.stderr)


def run(address: str, name: str, profile: Path | None, model: Path, corner: Cell | None) -> None:
    print("the model is {} by {} by {} blocks".format(*farvox.build_size(model)), file=sys.stderr)
    plan: dict[Cell, str] = {}
    give_up_at = 0.0
    while True:
        try:
            with farvox.connect(address, name, profile=profile) as bot:
                if not plan:
                    x, y, z = corner = corner or bot.block_position
                    print(f"building; to resume in another run, pass --at {x} {y} {z}", file=sys.stderr)
                    plan = make_plan(bot.read_build(model), corner)
                give_up_at = math.inf
                return build(bot, plan)
        except farvox.Disconnected as error:
            give_up_at = min(give_up_at, time.monotonic() + RECONNECT_SECONDS)
            if error.reason not in ("connection_lost", "shutting_down", "no_answer") or time.monotonic() > give_up_at:
                raise
            print(f"{error} Connecting again.", file=sys.stderr)
            time.sleep(0.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="HOST or HOST:PORT")
    parser.add_argument("--name", default="builder", help="the bot's name (default: %(default)s)")
    parser.add_argument("--profile", type=Path, help="the folder of its key (default: the game's own)")
    parser.add_argument("model", type=Path, help="a .vox file")
    parser.add_argument("--at", type=int, nargs=3, metavar=("X", "Y", "Z"),
                        help="the model's lowest corner (default: where the bot starts)")
    arguments = parser.parse_args()
    try:
        run(arguments.address, arguments.name, arguments.profile, arguments.model, arguments.at)
    except (farvox.Error, ValueError) as error:
        parser.exit(1, f"builder: {error}\n")
