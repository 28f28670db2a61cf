"""Leaves and cactus."""

import math
from random import Random

from canvas import MIDDLE, SIZE, TINTED, Canvas, Ramp
from ground import capped, powder
from patterns import border, grain, noise, scatter


def blade(length: float, width: float, angle: float) -> list[tuple[int, int, float]]:
    """The texels of a leaf that is pointed at both ends, each with how far it lies above the midrib, up to 1."""
    cos, sin, reach = math.cos(angle), math.sin(angle), range(-math.ceil(length), math.ceil(length) + 1)
    places = ((dx, dy, (dx * cos + dy * sin) / length, (dy * cos - dx * sin) / width) for dy in reach for dx in reach)
    return [(dx, dy, -across if cos > 0 else across) for dx, dy, along, across in places if along**2 + abs(across) < 1]


def foliage(random: Random, colour: str, length: float, width: float, count: int) -> Canvas:
    """Leaves that hang over one another, each shading the one below, in light and dark sprays with gaps."""
    ramp, gaps, sprays = Ramp(colour, 0.36), grain(random), noise(random, 3)
    canvas = Canvas(lambda x, y: ramp(-0.6).with_alpha(255 if gaps(x, y) > 0.08 else 0))
    for leaf, (x, y) in enumerate(scatter(random, count * 4 // 9)):
        texels = blade(1.6 * length, 1.25 * width, random.choice((0.75, 1.0, 2.15, 2.4)))
        tone = -0.25 + 1.5 * leaf / count + 0.35 * sprays(x, y)
        for dx, dy, _ in texels:
            canvas[x + dx, y + dy + 1] = ramp(tone - 0.85)
        for dx, dy, above in texels:
            canvas[x + dx, y + dy] = ramp(tone + (0.25 if above > 0 else -0.08))
    return canvas


def in_blossom(random: Random, leaves: Canvas, colour: str) -> Canvas:
    canvas, petals = Canvas(lambda x, y: leaves[x, y]), Ramp(colour, 0.25)
    for x, y in scatter(random, 9):
        for dx in range(-2, 3):
            for dy in range(-2, 3):
                if abs(dx) + abs(dy) < 4 and (dx * dy == 0 or abs(dx) == abs(dy)):
                    canvas[x + dx, y + dy] = petals(-(dx + dy) / 3)
        canvas[x, y] = Ramp("f6e08a")(0)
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
    needles = foliage(random, "3d6647", 4.2, 0.8, 90)
    azalea = foliage(random, "628f36", 2.2, 1.7, 90)
    snow = powder(random, "edf2f8", 0.045)
    return {
        "oak_leaves": foliage(random, TINTED, 2.9, 1.8, 66),
        "birch_leaves": foliage(random, "8cb04e", 2.3, 1.5, 90),
        "spruce_leaves": needles,
        "snowy_leaves_side": capped(random, needles, snow, 10),
        "acacia_leaves": foliage(random, TINTED, 2.6, 1.0, 120),
        "palm_leaves": foliage(random, "55a03c", 5.0, 1.1, 60),
        "jungle_leaves": foliage(random, TINTED, 4.2, 2.4, 44),
        "cherry_leaves": foliage(random, "eeb0c6", 2.1, 1.8, 90),
        "maple_leaves": foliage(random, "c9582b", 2.7, 2.0, 66),
        "golden_leaves": foliage(random, "dba637", 2.3, 1.5, 90),
        "walnut_leaves": foliage(random, "3f7a3a", 3.6, 1.5, 66),
        "mahogany_leaves": foliage(random, "70403f", 3.2, 1.9, 56),
        "olive_leaves": foliage(random, "8a9f7c", 3.4, 1.0, 100),
        "ash_leaves": foliage(random, "64a068", 2.8, 1.3, 90),
        "azalea_leaves": azalea,
        "flowering_azalea_leaves": in_blossom(random, azalea, "e070b0"),
        "cactus_side": cactus_side(random),
        "cactus_top": cactus_top(),
    }
