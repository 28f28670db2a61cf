"""Blocks that players use: doors, ladders, chests, furnaces and beds."""

from random import Random

from canvas import CLEAR, SIZE, Canvas, Colour, Ramp, rgb
from patterns import border, grain, noise
from relief import laid, plain
from woods import WOODS, planks

TIMBER = Ramp(WOODS["oak"].timber, 0.3)
IRON = Ramp("5c5e68", 0.35)


def door_half(random: Random, upper: bool) -> Canvas:
    """Upright boards in a frame. The upper half has a window and the lower a strap and the handle."""
    fibres = noise(random, 32, 3)

    def paint(x: int, y: int) -> Colour:
        edge = min(x, SIZE - 1 - x, y if upper else SIZE - 1 - y)
        if upper and 8 <= x < 24 and 8 <= y < 22:
            return TIMBER(-0.5) if x in (15, 16) or y in (14, 15) else CLEAR
        if not upper and x in (24, 25, 26) and y in (1, 2, 3, 4):
            return Ramp("d8b04a")(0.8 - 0.4 * (y - 1))
        if y in ((26, 27) if upper else (18, 19)) and 0 < x < 22:
            return IRON(0.8 if x % 6 == 3 else 0.2 - 0.6 * (y % 2))
        if edge < 4:
            return TIMBER((-0.7, 0.2, 0, -0.9)[edge] + 0.2 * fibres(x, y))
        return TIMBER(-0.7 if x % 6 == 4 else 0.1 + 0.4 * fibres(x, y))

    return Canvas(paint)


def ladder() -> Canvas:
    def paint(x: int, y: int) -> Colour:
        if 2 <= x < 30 and y % 8 in (2, 3, 4):
            return IRON(0) if x in (5, 26) and y % 8 == 3 else TIMBER(0.5 - 0.5 * (y % 8 - 2))
        if x in (4, 5, 6, 25, 26, 27):
            return TIMBER(-1 if y % 8 == 5 else -0.1 - 0.35 * ((x - 4) % 21))
        return CLEAR

    return Canvas(paint)


def chest(boards: Canvas, top_row: int, latch: bool = False) -> Canvas:
    """The chest is narrower than its block, so its picture starts two texels in, and at `top_row`."""
    is_side = top_row > 2

    def paint(x: int, y: int) -> Colour:
        if latch and 14 <= x < 18 and 11 <= y < 18:
            return Ramp("d8b04a", 0.3)(-1 if (x, y) in ((15, 15), (16, 15)) else 0.6 - 0.15 * (y - 11))
        if x < 5 or x > 26 or y < top_row + 2 or y > (29 if is_side else 27):
            return IRON(0.8 if x in (3, 28) and y % 6 == 1 else -0.2)
        return boards[x, y].times(0.5 if is_side and y == 13 else 0.88)

    return Canvas(paint)


def furnace_front(random: Random, wall: Canvas) -> Canvas:
    flames, mottle = noise(random, 16, 1), grain(random)
    fire = [rgb(colour) for colour in ("1e1a1c", "52241a", "c4481a", "f58c24", "ffd060")]

    def paint(x: int, y: int) -> Colour:
        arch = (x - 15.5) ** 2 + min(y - 20, 0) ** 2
        if arch < 81 and y < 28:
            return fire[max(0, min(4, round((y - 17) / 2.6 + 1.4 * flames(x, 0) + mottle(x, y))))]
        return IRON(0.4 if y < 20 else -0.3) if arch < 125 and y < 30 else wall[x, y]

    return Canvas(paint)


def bed(random: Random) -> dict[str, Canvas]:
    quilt, linen, weave = Ramp("b53d38", 0.2), Ramp("ece6d8", 0.1), grain(random)

    def top(x: int, y: int) -> Colour:
        if border(x, y) < 3:
            return linen(weave(x, y))
        return quilt(-0.7 if (x + y) % 8 == 7 or (x - y) % 8 == 0 else 0.2 + 0.4 * weave(x, y))

    def side(x: int, y: int) -> Colour:
        if y < 25:
            return linen(weave(x, y)) if y < 18 else quilt(0.4 * weave(x, y) - 0.7 * (y == 24))
        return TIMBER(0.2 - 0.2 * (y - 25) if y < 29 or min(x, SIZE - 1 - x) < 4 else -1)

    return {"bed_top": Canvas(top), "bed_side": Canvas(side)}


def paint_all(random: Random) -> dict[str, Canvas]:
    boards = planks("oak")
    wall = laid(random, plain("77787e", 0.1), "setts")
    return bed(random) | {
        "door_lower": door_half(random, upper=False),
        "door_upper": door_half(random, upper=True),
        "ladder": ladder(),
        "chest_top": chest(boards, 2),
        "chest_side": chest(boards, 4),
        "chest_front": chest(boards, 4, latch=True),
        "furnace_side": wall,
        "furnace_front": furnace_front(random, wall),
    }
