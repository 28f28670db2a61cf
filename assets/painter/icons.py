"""Icons for the items that are not blocks."""

import math
from collections.abc import Callable
from random import Random

from canvas import TEXELS, Canvas, Ramp
from dyed import DYES
from plants import STEM, blob

Region = Callable[[float, float], bool]

HANDLE = Ramp("8a6238", 0.3)
HEADS = {"wooden": "c09a5e", "stone": "8a8b92", "iron": "d0d2da", "crystal": "62d0e8"}
INGOTS = {"iron": "d0d2da", "copper": "cf7f4e", "gold": "e8bd3e", "steel": "6a6e7a", "verdigris": "58a58e"}


def fill(canvas: Canvas, ramp: Ramp, region: Region, tone: float = 0) -> Canvas:
    """Paints a region, bevelled as if lit from the upper left."""
    for x, y in TEXELS:
        if region(x, y):
            lit, shaded = not (region(x - 1, y) and region(x, y - 1)), not (region(x + 1, y) and region(x, y + 1))
            canvas[x, y] = ramp(tone + 0.7 * lit - 0.6 * shaded)
    return canvas


def outlined(picture: Canvas) -> Canvas:
    """A dark edge keeps an icon clear on any background."""
    canvas = Canvas(lambda x, y: picture[x, y])
    for x, y in TEXELS:
        for near in (picture[x - 1, y], picture[x + 1, y], picture[x, y - 1], picture[x, y + 1]):
            if near.alpha and not picture[x, y].alpha:
                canvas[x, y] = near.times(0.38)
    return canvas


def diagonal(region: Region) -> Region:
    """Turns a region that is given along a handle, from the tile's centre to its upper right, and across it."""
    return lambda x, y: region((x - y) / math.sqrt(2), (x + y - 31) / math.sqrt(2))


def stick(end: float) -> Canvas:
    return fill(Canvas(), HANDLE, diagonal(lambda along, across: -16 < along < end and abs(across) < 1.2))


def pickaxe(along: float, across: float) -> bool:
    return abs(along - 9.5 + across * across / 24) < 2.6 - abs(across) / 7.5 and abs(across) < 13


def axe(along: float, across: float) -> bool:
    return -9.5 + (along - 7) ** 2 / 16 < across < 3.5 and abs(along - 7) < 2.6 + min(across, 0) ** 2 / 20


def shovel(along: float, across: float) -> bool:
    return along > 4 and (max(along - 9, 0) / 7.5) ** 2 + (across / 4.8) ** 2 < 1


TOOLS: dict[str, Region] = {"pickaxe": pickaxe, "axe": axe, "shovel": shovel}


def ingot(colour: str) -> Canvas:
    def side(x: float, y: float) -> bool:
        return 14 <= y + (x - 16) // 4 < 23 and abs(x - 15.5) < 9 + (y + (x - 16) / 4 - 10) / 3

    def top(x: float, y: float) -> bool:
        return 10 <= y + (x - 16) // 4 < 17 and abs(x - 15.5) < 10

    ramp = Ramp(colour, 0.3)
    return fill(fill(Canvas(), ramp, side, -0.4), ramp, top, 0.35)


def heap(colour: str, lumps: list[tuple[int, int, float]]) -> Canvas:
    canvas = Canvas()
    for x, y, radius in lumps:
        blob(canvas, Ramp(colour, 0.4), (x, y), radius, radius)
    return canvas


def apple(colour: str) -> Canvas:
    canvas = heap(colour, [(19, 19, 7.9), (13, 19, 7.9)])
    fill(canvas, HANDLE, lambda x, y: x in (15, 16) and 7 <= y < 14)
    blob(canvas, STEM, (20, 8), 3.5, 1.8)
    return canvas


def gem() -> Canvas:
    ramp = Ramp(HEADS["crystal"], 0.36)
    canvas = fill(Canvas(), ramp, lambda x, y: abs(x - 15.5) < min(y - 1, 11.5, (28 - y) * 0.85) and y > 6, -0.35)
    return fill(canvas, ramp, lambda x, y: abs(x - 15.5) < min(5, (28 - y) * 0.35) and y > 6, 0.4)


def stew() -> Canvas:
    canvas = fill(Canvas(), HANDLE, lambda x, y: y >= 14 and math.hypot(x - 15.5, (y - 14) * 1.1) < 12.5)
    fill(canvas, Ramp("c9975c"), lambda x, y: math.hypot(x - 15.5, (y - 14) * 2.8) < 11.5)
    for centre in ((11, 13), (17, 15), (20, 12)):
        blob(canvas, Ramp("c4402f"), centre, 1.8, 1.1)
    return canvas


def fibre() -> Canvas:
    def strands(along: float, across: float) -> bool:
        spread = across / (1.2 + along * along / 70)
        return abs(along) < 13 and abs(spread) < 2 and (abs(along) < 5 or spread % 1.3 < 0.8)

    canvas = fill(Canvas(), Ramp("b5b862"), diagonal(strands))
    return fill(canvas, HANDLE, diagonal(lambda along, across: abs(along) < 1.5 and abs(across) < 3))


def dye(colour: str) -> Canvas:
    """A heap of powder in a dish."""
    canvas = fill(Canvas(), Ramp(colour, 0.24), lambda x, y: 6 + math.hypot(x - 15.5, 2) * 1.15 < y < 20)
    return fill(canvas, Ramp("c8b898", 0.25), lambda x, y: y >= 19 and math.hypot(x - 15.5, (y - 18) * 1.5) < 12.5)


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = {
        "stick": stick(16),
        "fibre": fibre(),
        "coal": heap("40404a", [(13, 13, 6.5), (20, 17, 6.5), (12, 20, 5.5)]),
        "crystal": gem(),
        "berries": heap("b02c54", [(16, 11, 4.2), (11, 17, 4.5), (21, 17, 4.5), (16, 22, 4.5)]),
        "apple": apple("d23a30"),
        "baked_apple": apple("c07a34"),
        "mushroom_stew": stew(),
        "wax": heap("e6c878", [(12, 15, 5.5), (20, 16, 6), (15, 20, 6)]),
        "compost": heap("4f4028", [(16, 13, 5), (11, 19, 6), (21, 19, 6), (16, 20, 5)]),
        **{f"{name}_dye": dye(each.colour) for name, each in DYES.items()},
        **{f"{metal}_ingot": ingot(colour) for metal, colour in INGOTS.items()},
        **{
            f"{material}_{tool}": fill(stick(12 if tool == "axe" else 9), Ramp(colour, 0.28), diagonal(head))
            for material, colour in HEADS.items()
            for tool, head in TOOLS.items()
        },
    }
    return {name: outlined(icon) for name, icon in icons.items()}
