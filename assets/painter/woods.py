"""The ten woods: bark, stripped and cut logs, planks, parquet and shingles."""

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from canvas import MIDDLE, SIZE, Canvas, Colour, Ramp
from patterns import border, cells, grain, noise, scatter
from roofs import shingles


def furrowed_bark(random: Random, colour: str) -> Canvas:
    return ridges(random, colour, 6, 2)


def scaly_bark(random: Random, colour: str) -> Canvas:
    return ridges(random, colour, 5, 4)


def plated_bark(random: Random, colour: str) -> Canvas:
    return ridges(random, colour, 4, 2)


def ridges(random: Random, colour: str, across: int, down: int) -> Canvas:
    ramp, plates, fibres = Ramp(colour, 0.3), cells(random, across, down), noise(random, 32, 6)

    def paint(x: int, y: int) -> Colour:
        ridge = plates(x, y)
        return ramp(-0.8 if ridge.edge < 0.55 else 0.15 + 0.2 * ridge.tone + 0.3 * ridge.light + 0.35 * fibres(x, y))

    return Canvas(paint)


def woven_bark(random: Random, colour: str) -> Canvas:
    """Ridges that part and meet again."""
    ramp, fibres = Ramp(colour, 0.3), noise(random, 32, 6)

    def paint(x: int, y: int) -> Colour:
        sway = 2.4 * math.sin(math.tau * y / SIZE + 1)
        gap = min(abs(math.remainder(x - sway, 32 / 3)), abs(math.remainder(x + sway - 16 / 3, 32 / 3)))
        return ramp((-0.8 if gap < 0.6 else 0.2 * min(gap, 2.5) - 0.2) + 0.35 * fibres(x, y))

    return Canvas(paint)


def twisted_bark(random: Random, colour: str) -> Canvas:
    ramp, cords, bend, mottle = Ramp(colour, 0.32), noise(random, 16, 2), noise(random, 2, 3), grain(random)
    return Canvas(lambda x, y: ramp(0.9 * cords(x + round(4 * bend(x, y)), y) + 0.25 * mottle(x, y)))


def birch_bark(random: Random, colour: str) -> Canvas:
    paper, scar, streaks = Ramp(colour, 0.08), Ramp("48443f"), noise(random, 4, 32)
    canvas = Canvas(lambda x, y: paper(0.8 * streaks(x, y)))
    for x, y in scatter(random, 8):
        length = random.randint(3, 9)
        for dx in range(length):
            canvas[x + dx, y] = scar(random.uniform(-1, 1))
            if 1 < dx < length - 3:
                canvas[x + dx, y + 1] = scar(1)
    return canvas


def glossy_bark(random: Random, colour: str) -> Canvas:
    """Smooth bands, with pale pores in dashes."""
    skin, pore, bands = Ramp(colour, 0.26), Ramp("8f6f62"), noise(random, 3, 16)
    canvas = Canvas(lambda x, y: skin(0.8 * bands(x, y)))
    for x, y in scatter(random, 13):
        for dx in range(random.randint(2, 5)):
            canvas[x + dx, y], canvas[x + dx, y + 1] = pore(-0.3 * dx), skin(-0.8)
    return canvas


def ringed_bark(random: Random, colour: str) -> Canvas:
    ramp, sag, fibres = Ramp(colour, 0.26), noise(random, 4, 4), noise(random, 32, 8)
    return Canvas(lambda x, y: ramp(0.6 - (y + round(1.4 * sag(x, y))) % 8 / 5.5 + 0.3 * fibres(x, y)))


class Wood(NamedTuple):
    timber: str
    bark_colour: str
    bark: Callable[[Random, str], Canvas]
    boards: tuple[int, ...]  # The widths of the boards in half a block.
    figure: float  # How strongly the grain shows.
    wave: float = 0  # How far it wanders, in texels.
    knots: int = 0
    nailed: bool = False


WOODS = {
    "oak": Wood("b58e56", "6d5235", furrowed_bark, (8, 8), 0.4, nailed=True),
    "birch": Wood("dfcfa2", "dcd9cd", birch_bark, (5, 6, 5), 0.25),
    "spruce": Wood("7f5b38", "4d3827", scaly_bark, (8, 8), 0.45, 0.6, knots=3, nailed=True),
    "acacia": Wood("b8693c", "70675c", plated_bark, (10, 6), 0.55, 0.8),
    "palm": Wood("c9ae6c", "92784f", ringed_bark, (4, 4, 4, 4), 0.3),
    "cherry": Wood("d3a096", "4e3436", glossy_bark, (8, 8), 0.25, 1),
    "walnut": Wood("523b2c", "3a2f29", woven_bark, (8, 8), 0.65, 1.6, knots=1),
    "mahogany": Wood("763c30", "5e4034", plated_bark, (5, 6, 5), 0.5),
    "olive": Wood("86835c", "77766a", twisted_bark, (6, 10), 0.65, 2, knots=2),
    "ash": Wood("b0aca6", "8a8b80", woven_bark, (8, 8), 0.5, 0.5, nailed=True),
}


@cache
def timber(name: str) -> Canvas:
    """Bare wood, with its grain running down."""
    wood, random = WOODS[name], Random(name)
    ramp, streaks, fibres = Ramp(wood.timber, 0.22), noise(random, 16, 2), noise(random, 32, 3)
    bend = noise(random, 3, 2)

    def paint(x: int, y: int) -> Colour:
        across = x + round(wood.wave * bend(x, y))
        return ramp(0.05 + wood.figure * (0.5 * streaks(across, y) + 0.75 * fibres(across, y)))

    canvas = Canvas(paint)
    for x, y in scatter(random, wood.knots):
        for dx, dy, tone in ((0, 0, -1), (0, 1, -1), (1, 0, -0.6), (1, 1, -0.6), (0, -1, -0.4), (0, 2, -0.4)):
            canvas[x + dx, y + dy] = ramp(tone)
    return canvas


def cut_end(random: Random, colour: str, bark: Canvas | None) -> Canvas:
    ramp, wobble = Ramp(colour, 0.18), noise(random, 6)

    def paint(x: int, y: int) -> Colour:
        if border(x, y) < (2 if bark else 1):
            return bark[x, y] if bark else ramp(-0.7)
        reach = (abs(x - MIDDLE) ** 3 + abs(y - MIDDLE) ** 3) ** (1 / 3) + 0.6 * wobble(x, y)
        return ramp(-0.6 if reach % 3.6 < 1.1 else 0.2 + 0.3 * wobble(y, x))

    return Canvas(paint)


@cache
def planks(name: str) -> Canvas:
    wood, face, random = WOODS[name], timber(name), Random(name)
    rows = [
        (down, width, joint, tone)
        for width, joint, tone in zip(wood.boards * 2, (5, 21, 12, 28, 2, 18, 9, 25), (0, 1, -1, 0, 1, 0, -1, 0))
        for down in range(width)
    ]
    shift = random.randrange(SIZE)

    def paint(x: int, y: int) -> Colour:
        down, width, joint, tone = rows[y]
        if down == width - 1 or x == joint:
            return face[y, x].lit(-4 if down == width - 1 else -3)
        if wood.nailed and abs(x - joint) == 2 and down in (1, width - 3):
            return face[y, x].lit(-3)
        return face[y + shift, x + 3 * joint].lit((tone if (x > joint) or tone < 1 else 0) + (down == 0))

    return Canvas(paint)


def parquet(face: Canvas, is_herringbone: bool) -> Canvas:
    """Strips four texels wide, in a basket weave or a herringbone. Those across catch more light."""

    def strip(x: int, y: int) -> tuple[bool, int]:
        """Whether it lies across, and the distance along it."""
        if is_herringbone:
            step = (x // 4 - y // 4) % 8
            return (True, 4 * step + x % 4) if step < 4 else (False, 4 * (7 - step) + y % 4)
        return (True, x % 16) if (x // 16 + y // 16) % 2 else (False, y % 16)

    def paint(x: int, y: int) -> Colour:
        lies_across, along = strip(x, y)
        side = y if lies_across else x
        return face[side, along + side // 4 * 7].lit(-3 if along == 15 or side % 4 == 3 else int(lies_across))

    return Canvas(paint)


def paint_all(_: Random) -> dict[str, Canvas]:
    textures: dict[str, Canvas] = {}
    for index, (name, wood) in enumerate(WOODS.items()):
        random = Random(name)
        bark = wood.bark(random, wood.bark_colour)
        textures |= {
            f"{name}_bark": bark,
            f"{name}_end": cut_end(random, wood.timber, bark),
            f"{name}_timber": timber(name),
            f"{name}_timber_end": cut_end(random, wood.timber, None),
            f"{name}_planks": planks(name),
            f"{name}_parquet": parquet(timber(name), index % 2 == 0),
            f"{name}_shingles": shingles(random, timber(name)),
        }
    return textures
