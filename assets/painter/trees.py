"""Bark, cut ends, planks, leaves and cactus."""

import math
from random import Random

from canvas import SIZE, TINTED, Canvas, Colour, Ramp
from ground import capped, powder
from patterns import border, cells, grain, noise

MIDDLE = (SIZE - 1) / 2

# The bark and the timber of each wood.
WOODS = {
    "oak": ("6d5235", "b58e56"),
    "birch": ("dcd9cd", "d8c592"),
    "spruce": ("4d3827", "7f5b38"),
    "acacia": ("70675c", "b5673c"),
    "palm": ("92784f", "c4a06c"),
    "cherry": ("4e3436", "d3a096"),
}


def furrowed_bark(random: Random, colour: str) -> Canvas:
    ramp, ridges, fibres = Ramp(colour, 0.3), cells(random, 6, 2), noise(random, 32, 6)

    def paint(x: int, y: int) -> Colour:
        ridge = ridges(x, y)
        return ramp(-0.8 if ridge.edge < 0.55 else 0.15 + 0.2 * ridge.tone + 0.3 * ridge.light + 0.35 * fibres(x, y))

    return Canvas(paint)


def birch_bark(random: Random, colour: str) -> Canvas:
    paper, scar, streaks = Ramp(colour, 0.08), Ramp("48443f"), noise(random, 4, 32)
    canvas = Canvas(lambda x, y: paper(0.8 * streaks(x, y)))
    for y in range(1, SIZE, 4):
        x, length = random.randrange(SIZE), random.randint(3, 9)
        for dx in range(length):
            canvas[x + dx, y] = scar(random.uniform(-1, 1))
            if 1 < dx < length - 3:
                canvas[x + dx, y + 1] = scar(1)
    return canvas


def ringed_bark(random: Random, colour: str) -> Canvas:
    ramp, sag, fibres = Ramp(colour, 0.26), noise(random, 4, 4), noise(random, 32, 8)
    return Canvas(lambda x, y: ramp(0.6 - (y + round(1.4 * sag(x, y))) % 8 / 5.5 + 0.3 * fibres(x, y)))


def cut_end(random: Random, bark: Canvas, timber: str) -> Canvas:
    ramp, wobble = Ramp(timber, 0.18), noise(random, 6)

    def paint(x: int, y: int) -> Colour:
        radius = (abs(x - MIDDLE) ** 3 + abs(y - MIDDLE) ** 3) ** (1 / 3) + 0.6 * wobble(x, y)
        return bark[x, y] if border(x, y) < 2 else ramp(-0.6 if radius % 3.6 < 1.1 else 0.2 + 0.3 * wobble(y, x))

    return Canvas(paint)


def planks(random: Random, timber: str) -> Canvas:
    ramp, fibres = Ramp(timber, 0.27), noise(random, 3, 32)
    boards = [(joint, random.uniform(-0.15, 0.25)) for joint in (5, 21, 12, 28)]

    def paint(x: int, y: int) -> Colour:
        joint, tone = boards[y // 8]
        if y % 8 == 7 or x == joint:
            return ramp(-1 if y % 8 == 7 else -0.7)
        if abs(x - joint) == 2 and y % 8 in (1, 5):
            return ramp(-0.6)
        return ramp(tone + 0.35 * fibres(x, y) + (0.3 if y % 8 == 0 else 0))

    return Canvas(paint)


def foliage(random: Random, colour: str, length: float, width: float, count: int) -> Canvas:
    """Leaves laid from the shaded back to the lit front, with gaps between them."""
    ramp, gaps = Ramp(colour, 0.3), grain(random)
    canvas = Canvas(lambda x, y: ramp(-0.75).with_alpha(255 if gaps(x, y) > 0.02 else 0))
    for leaf in range(count):
        # An additive sequence spreads the leaves evenly, where chance would leave clumps that repeat.
        x, y = int(leaf * 0.7549 * SIZE) + random.randint(-1, 1), int(leaf * 0.5698 * SIZE) + random.randint(-1, 1)
        angle, tone = random.choice((0.7, 1.0, 2.1, 2.4)), -0.45 + 1.05 * leaf / count
        for dy in range(-5, 6):
            for dx in range(-5, 6):
                along = dx * math.cos(angle) + dy * math.sin(angle)
                aside = dy * math.cos(angle) - dx * math.sin(angle)
                if (along / length) ** 2 + (aside / width) ** 2 <= 1:
                    canvas[x + dx, y + dy] = ramp(tone - 0.13 * dy)
    return canvas


def cactus_side(random: Random) -> Canvas:
    ramp, spine, mottle = Ramp("4f8a43", 0.28), Ramp("e3dfae"), noise(random, 16, 4)
    ribs = (-0.9, -0.2, 0.3, 0.6, 0.5, 0.2, -0.1, -0.5)
    canvas = Canvas(lambda x, y: ramp(ribs[x % 8] + 0.2 * mottle(x, y)))
    for rib in range(4):
        for y in range(rib % 2 * 4, SIZE, 8):
            canvas[8 * rib + 3, y + 1] = spine(0)
            canvas[8 * rib + 4, y] = spine(0.4)
            canvas[8 * rib + 3, y + 2] = ramp(-0.7)
    return canvas


def cactus_top() -> Canvas:
    ramp = Ramp("5a9649", 0.25)
    return Canvas(lambda x, y: ramp(0.5 * math.cos(8 * math.atan2(y - MIDDLE, x - MIDDLE)) + border(x, y) / 20 - 0.3))


def paint_all(random: Random) -> dict[str, Canvas]:
    textures = {}
    for wood, (bark_colour, timber) in WOODS.items():
        bark = {"birch": birch_bark, "palm": ringed_bark}.get(wood, furrowed_bark)(random, bark_colour)
        textures[f"{wood}_bark"] = bark
        textures[f"{wood}_end"] = cut_end(random, bark, timber)
        textures[f"{wood}_planks"] = planks(random, timber)

    needles = foliage(random, "3d6647", 4.2, 0.8, 90)
    snow = powder(random, "edf2f8", 0.045)
    return textures | {
        "oak_leaves": foliage(random, TINTED, 2.9, 1.8, 66),
        "birch_leaves": foliage(random, "8cb04e", 2.3, 1.5, 90),
        "spruce_leaves": needles,
        "snowy_leaves_side": capped(random, needles, snow, 10),
        "acacia_leaves": foliage(random, TINTED, 2.6, 1.0, 120),
        "palm_leaves": foliage(random, "55a03c", 5.0, 1.1, 60),
        "jungle_leaves": foliage(random, TINTED, 4.2, 2.4, 36),
        "cherry_leaves": foliage(random, "eeb0c6", 2.1, 1.8, 90),
        "maple_leaves": foliage(random, "c9582b", 2.7, 2.0, 66),
        "golden_leaves": foliage(random, "dba637", 2.3, 1.5, 90),
        "cactus_side": cactus_side(random),
        "cactus_top": cactus_top(),
    }
