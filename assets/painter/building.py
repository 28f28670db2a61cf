"""What players build with: masonry, plaster, glass and lights."""

import math
from random import Random

from canvas import SIZE, WHITE, Canvas, Colour, Ramp, rgb
from ground import mossy
from patterns import border, cells, grain

PLASTERS = {
    "white": "e9e6df",
    "grey": "8e9096",
    "black": "2c2d34",
    "brown": "77513a",
    "red": "b53d38",
    "orange": "e0812f",
    "yellow": "ebc544",
    "lime": "8cbf45",
    "green": "40803f",
    "cyan": "35a0a8",
    "blue": "3b62b5",
    "purple": "7d49a8",
    "pink": "e592b0",
}
GLASSES = {"red": "e0403c", "yellow": "f0cf40", "green": "48c055", "blue": "4070e8", "purple": "a050dc"}
LAMPS = {"lamp": "ffe2a8", "red_lamp": "ff4a3c", "green_lamp": "4cf060", "blue_lamp": "4a78ff", "amber_lamp": "ffa832"}


def masonry(random: Random, colour: str, mortar: str, width: int, height: int) -> Canvas:
    """Bevelled bricks in a running bond."""
    ramp, joint, mottle = Ramp(colour, 0.22), Ramp(mortar, 0.1), grain(random)
    tones = [[random.uniform(-0.35, 0.35) for _ in range(SIZE // width)] for _ in range(SIZE // height)]

    def paint(x: int, y: int) -> Colour:
        row, down = divmod(y, height)
        column, along = divmod((x + row % 2 * width // 2) % SIZE, width)
        if down == height - 1 or along == width - 1:
            return joint(mottle(x, y))
        bevel = 0.45 * ((down == 0 or along == 0) - (down == height - 2 or along == width - 2))
        return ramp(tones[row][column] + bevel + 0.4 * mottle(x, y))

    return Canvas(paint)


def cracked(random: Random, base: Canvas) -> Canvas:
    cracks = cells(random, 2, 2)
    return Canvas(lambda x, y: base[x, y].times(0.66 if cracks(x + y // 3 % 2, y).edge < 0.45 else 0.97))


def plaster(random: Random, colour: str) -> Canvas:
    ramp, mottle = Ramp(colour, 0.06), grain(random)
    return Canvas(lambda x, y: ramp(mottle(x, y)))


def glass(colour: str, alpha: int) -> Canvas:
    """A pane in a thin frame, with a glint in one corner."""
    pane = rgb(colour)

    def paint(x: int, y: int) -> Colour:
        if border(x, y) == 0:
            return pane.mix(WHITE, 0.3).times(1 if min(x, y) == 0 else 0.8).with_alpha(220)
        if border(x, y) > 2 and x + y in (11, 12, 16):
            return pane.mix(WHITE, 0.6).with_alpha(alpha + 60)
        return pane.with_alpha(alpha)

    return Canvas(paint)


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


def paint_all(random: Random) -> dict[str, Canvas]:
    stone_brick = masonry(random, "8d8e92", "5d5e65", 16, 8)
    return {
        "brick": masonry(random, "a5523f", "b5a898", 16, 8),
        "stone_brick": stone_brick,
        "mossy_stone_brick": mossy(random, stone_brick),
        "cracked_stone_brick": cracked(random, stone_brick),
        "sandstone_brick": masonry(random, "d6bf8a", "a88f62", 32, 16),
        "slate_tiles": masonry(random, "515667", "30323c", 8, 8),
        "glass": glass("cfe6ee", 28),
        "torch": torch(),
        "missing": Canvas(lambda x, y: rgb("f020e0" if (x // 8 + y // 8) % 2 else "342434")),
        **{f"{name}_plaster": plaster(random, colour) for name, colour in PLASTERS.items()},
        **{f"{name}_glass": glass(colour, 125) for name, colour in GLASSES.items()},
        **{name: lamp(colour) for name, colour in LAMPS.items()},
    }
