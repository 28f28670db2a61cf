"""Torches, lamps and lanterns."""

import math
from random import Random

from canvas import SIZE, WHITE, Canvas, Colour, Ramp, rgb
from metals import WROUGHT
from patterns import aside, border, cells, radius

LAMPS = {"lamp": "ffe2a8", "red_lamp": "ff4a3c", "green_lamp": "4cf060", "blue_lamp": "4a78ff", "amber_lamp": "ffa832"}


def lamp(colour: str) -> Canvas:
    """Four glowing panes in an iron frame."""
    frame, glow = Ramp("57504c", 0.3), rgb(colour)

    def paint(x: int, y: int) -> Colour:
        if border(x, y) < 2:
            return frame(0.5 if border(x, y) == 0 and min(x, y) == 0 else -0.3)
        heat = round(5 - math.hypot(x - 15.5, y - 15.5) / 3.6) / 5
        pane = glow.times(0.8 + 0.2 * heat).mix(WHITE, 0.6 * heat * heat)
        return pane.mix(frame(0), 0.55) if x in (15, 16) or y in (15, 16) else pane

    return Canvas(paint)


def torch() -> Canvas:
    """The stick stands in the four middle columns. The square at the tile's centre doubles as the flame's top."""
    wood, canvas = Ramp("86643c", 0.3), Canvas()
    flame = ("fff3c0", "ffe48a", "ffd25c", "ffb23c", "f88c28", "d9601e")
    for x in range(14, 18):
        for y in range(12, SIZE):
            canvas[x, y] = wood(0.6 - 0.4 * (x - 14) - (0.9 if y < 20 else 0.3 * (y % 5 == x % 3)))
        for row, colour in enumerate(flame):
            canvas[x, 12 + row] = rgb(colour).mix(WHITE, 0.3 if x in (15, 16) else 0)
    return canvas


def sunstone(random: Random) -> Canvas:
    """Glowing nodules in a crust."""
    glow, crust, nodules = Ramp("f8c25c", 0.3), Ramp("9a5f2c"), cells(random, 4)

    def paint(x: int, y: int) -> Colour:
        nodule = nodules(x, y)
        if nodule.edge < 0.45:
            return crust(nodule.tone / 2)
        return glow(nodule.edge / 2.2 - 0.8 + 0.2 * nodule.tone).mix(WHITE, 0.4 * (nodule.edge > 2.6))

    return Canvas(paint)


def pearl_lamp() -> Canvas:
    nacre, rim = rgb("a4dcd8"), Ramp("5f9c98", 0.25)

    def paint(x: int, y: int) -> Colour:
        if border(x, y) < 2 or aside(x) + aside(y) > 23:
            return rim(0.6 if min(x, y) == 0 else -0.6 if max(x, y) == SIZE - 1 else 0)
        return nacre.mix(WHITE, max(0, 4 - int(radius(x, y) / 3.4)) / 4.4)

    return Canvas(paint)


def lantern(colour: str) -> Canvas:
    """A flame behind glass, between iron corners. A lantern shows the middle 10 by 12 texels."""
    glow = rgb(colour)

    def paint(x: int, y: int) -> Colour:
        if aside(x) > 4:
            return WROUGHT[x, y]
        heat = max(0, 3 - int(math.hypot(1.5 * aside(x), (y - 17.5) * (0.7 if y < 18 else 1.2)) / 1.7))
        return glow.lit(heat - 2).mix(WHITE, heat * heat / 11)

    return Canvas(paint)


def paper_shade() -> Canvas:
    """Red paper over ribs, brightest where the flame is behind it."""
    paper = rgb("e2502f")
    return Canvas(lambda x, y: paper.mix(rgb("ffc070"), max(0, 3 - int(radius(x, y) / 3)) / 4).lit(-2 * (y % 3 == 0)))


def paint_all(random: Random) -> dict[str, Canvas]:
    return {name: lamp(colour) for name, colour in LAMPS.items()} | {
        "torch": torch(),
        "lantern": lantern("ffb84a"),
        "blue_lantern": lantern("5cc0f8"),
        "candle_flame": Canvas(lambda x, y: rgb("ffb640" if y < 15 else "ffe48a" if y < 17 else "fff6d4")),
        "sunstone": sunstone(random),
        "pearl_lamp": pearl_lamp(),
        "paper_lantern": paper_shade(),
        "signal_lamp": lamp("7a5c44"),
    }
