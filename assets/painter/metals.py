"""The metals: cast, in riveted plates, and as grates, bars, chains and roofing."""

from functools import cache
from random import Random

from canvas import SIZE, Canvas, Colour, Ramp
from patterns import aside, border, grain, noise
from relief import HOLE, Part, plain, relief

METALS = {"iron": "c3c6ce", "steel": "55575f", "copper": "c8784c", "verdigris": "5fa08c", "gold": "e3b53c"}

# For fittings.
WROUGHT = plain("494b55", 0.12)
BRASS = plain("d2a844")


@cache
def sheet(name: str) -> Canvas:
    """Brushed metal. Verdigris has streaks where rain ran, and a little copper showing."""
    random = Random(name)
    ramp, brush, mottle = Ramp(METALS[name], 0.1), noise(random, 3, 32), grain(random)
    if name != "verdigris":
        return Canvas(lambda x, y: ramp(0.5 * brush(x, y)))
    copper, runs = Ramp("8f8560", 0.1), noise(random, 16, 3)
    return Canvas(lambda x, y: (copper if mottle(x, y) < -0.62 else ramp)(0.8 * runs(x, y) + 0.3 * mottle(x, y)))


def cast(face: Canvas) -> Canvas:
    """A block with a wide chamfer, and a gleam across it."""

    def paint(x: int, y: int) -> Colour:
        if border(x, y) < 2:
            is_lit = min(x, y) == border(x, y) and x + y < SIZE - 1
            return face[x, y].lit(3 - border(x, y) if is_lit else border(x, y) * 2 - 5)
        return face[x, y].lit(2 if 17 <= x + y < 22 or x + y in (24, 25) else 1 if x + y < 30 else 0)

    return Canvas(paint)


def plates(face: Canvas) -> Canvas:
    def design(x: int, y: int) -> Part:
        along, down = (x + 16 * (y // 16 % 2)) % SIZE, y % 16
        if along == SIZE - 1 or down == 15:
            return Part(face, 0, -2)
        return Part(face, 2, 1) if along % 8 == 3 and down in (2, 11) else Part(face, 1, -(y // 16 % 2))

    return relief(design)


def grate(face: Canvas) -> Canvas:
    return relief(lambda x, y: HOLE if 1 < x % 8 < 6 and 1 < y % 8 < 6 else Part(face, 1, -1))


def bars(face: Canvas) -> Canvas:
    """Uprights, one of them in the middle, and two rails."""

    def design(x: int, y: int) -> Part:
        if y % SIZE in (4, 5, 26, 27):
            return Part(face, 2, -1)
        return Part(face, 1, -3) if x % 8 in (7, 0) else HOLE

    return relief(design)


def chain(face: Canvas) -> Canvas:
    """Links that are seen flat and on edge in turn."""

    def design(x: int, y: int) -> Part:
        down = y % 16
        if aside(x) < 1 and not 3 <= down < 8:
            return Part(face, 2, -1)
        is_link = down < 11 and aside(x) < (2 if down in (0, 10) else 3) and not (aside(x) < 1 and 2 <= down < 9)
        return Part(face, 1, -2) if is_link else HOLE

    return relief(design)


def seamed(face: Canvas) -> Canvas:
    """Strips of roofing, joined by standing seams."""
    across = (3, 0, -3, -1, 0, 0, 0, 0)
    return Canvas(lambda x, y: face[y, x].lit(across[x % 8] - 2 * (x % 8 > 2 and y == 7 + 16 * (x // 8 % 2))))


def paint_all(_: Random) -> dict[str, Canvas]:
    textures = {"wrought_iron": WROUGHT, "brass": BRASS}
    for name in METALS:
        for suffix, work in (("block", cast), ("plates", plates), ("grate", grate), ("bars", bars), ("chain", chain)):
            textures[f"{name}_{suffix}"] = work(sheet(name))
        textures[f"{name}_shingles"] = seamed(sheet(name).turned())
    return textures
