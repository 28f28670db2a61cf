"""Cut-out pictures for the blocks that are drawn as two crossed planes."""

import math
from random import Random

from canvas import SIZE, TINTED, Canvas, Ramp

GROUND = SIZE - 1
STEM = Ramp("4f8a38", 0.3)

# The leaves and the bark of each.
SAPLINGS = {
    "oak": ("4f9038", "6d5235"),
    "birch": ("8cb04e", "dcd9cd"),
    "spruce": ("3d6647", "4d3827"),
    "acacia": ("86993a", "70675c"),
    "palm": ("55a03c", "92784f"),
    "cherry": ("eeb0c6", "4e3436"),
    "maple": ("c9582b", "6d5235"),
    "walnut": ("3a7036", "3a2f29"),
    "mahogany": ("70403f", "5e4034"),
    "olive": ("8a9f7c", "77766a"),
    "ash": ("64a068", "8a8b80"),
}

Path = list[tuple[float, float]]


def stalk(canvas: Canvas, ramp: Ramp, root: float, height: int, lean: float, thick: float = 0) -> Path:
    """A curved stalk, lighter towards its tip and two texels wide for the share `thick` of its height."""
    path = [(root + lean * (step / height) ** 2, float(GROUND - step)) for step in range(height)]
    for step, (x, y) in enumerate(path):
        tone = -0.6 + 1.4 * step / height
        canvas.dot(x, y, ramp(tone))
        if step < thick * height:
            canvas.dot(x + 1, y, ramp(tone - 0.35))
    return path


def blob(canvas: Canvas, ramp: Ramp, centre: tuple[float, float], width: float, height: float) -> None:
    for dy in range(-8, 9):
        for dx in range(-8, 9):
            if (dx / width) ** 2 + (dy / height) ** 2 <= 1:
                canvas.dot(round(centre[0]) + dx, centre[1] + dy, ramp(0.1 - 0.35 * dx / width - 0.55 * dy / height))


def tall_grass(random: Random) -> Canvas:
    canvas, ramp = Canvas(), Ramp("cccccc", 0.16)
    for root in (6, 25, 9, 22, 12, 19, 14, 17, 15):
        height = round(random.uniform(0.7, 1) * (28 - 1.2 * abs(root - 15)))
        stalk(canvas, ramp, root, height, (root - 15) * 0.55 + random.uniform(-3, 3), 0.55)
    return canvas


def fern() -> Canvas:
    canvas, ramp = Canvas(), Ramp(TINTED, 0.28)
    for height, lean in ((14, -13), (14, 13), (22, -8), (22, 9), (27, 0)):
        for step, (x, y) in list(enumerate(stalk(canvas, ramp, 15.5 + lean / 8, height, lean)))[5::3]:
            for reach in range(1, 2 + round(3 * (1 - step / height))):
                canvas.dot(x - reach, y - reach // 2, ramp(0.4))
                canvas.dot(x + reach, y - reach // 2, ramp(-0.2))
    return canvas


def flowers(random: Random, petals: str, heart: str, radius: float) -> Canvas:
    canvas, petal_ramp, heart_ramp = Canvas(), Ramp(petals, 0.2), Ramp(heart)
    for root, height, lean in ((11, 12, -4), (20, 15, 4), (15, 21, -1)):
        path = stalk(canvas, STEM, root, height + random.randint(-1, 1), lean)
        blob(canvas, STEM, (path[4][0] + math.copysign(2, lean), path[4][1]), 2.2, 1.1)
        x, y = path[-1]
        for petal in range(5):
            angle = math.tau * (petal / 5 - 0.25)
            blob(canvas, petal_ramp, (x + radius * math.cos(angle), round(y + radius * math.sin(angle))), 1.5, 1.5)
        blob(canvas, heart_ramp, (x, y), 1, 1)
    return canvas


def lavender(random: Random) -> Canvas:
    canvas, bloom = Canvas(), Ramp("9673d6", 0.28)
    for root in range(8, 25, 3):
        path = stalk(canvas, STEM, root, random.randint(17, 25), (root - 16) * 0.6)
        for x, y in path[-9::2]:
            blob(canvas, bloom, (x, y), 1.2, 1)
    return canvas


def reeds(random: Random) -> Canvas:
    canvas, blade, head = Canvas(), Ramp("7fa04a", 0.26), Ramp("6e4a2c")
    for root in range(4, 29, 3):
        if root % 9 == 7:
            path = stalk(canvas, blade, root, random.randint(29, 32), random.uniform(-1, 1))
            blob(canvas, head, path[-6], 1.4, 3.6)
        else:
            stalk(canvas, blade, root, random.randint(17, 26), random.uniform(-3, 3), 0.7)
    return canvas


def dry_bush(random: Random) -> Canvas:
    canvas, ramp = Canvas(), Ramp("94703f", 0.3)
    for lean in (-11, -6, 0, 6, 11):
        for x, y in stalk(canvas, ramp, 15 + lean / 5, 20 - abs(lean) // 2, lean, 0.3)[7::4]:
            side = random.choice((-1, 1))
            for reach in range(1, 4):
                canvas.dot(x + side * reach, y - reach, ramp(0.5))
    return canvas


def mushrooms() -> Canvas:
    canvas, stem, cap = Canvas(), Ramp("e2d6bc", 0.15), Ramp("c4402f", 0.28)
    for root, height, width in ((12, 10, 6.4), (23, 5, 3.8)):
        blob(canvas, cap, (root, GROUND - height), width, width * 0.6)
        stalk(canvas, stem, root - 1, height - 1, 0, 1)
        for dx, dy in ((-0.5, -0.1), (0.1, -0.35), (0.55, 0)):
            canvas.dot(root + dx * width, GROUND - height + dy * width, stem(1))
    return canvas


def sapling(random: Random, colour: str, bark: str) -> Canvas:
    canvas, leaves = Canvas(), Ramp(colour, 0.3)
    for x, y in stalk(canvas, Ramp(bark), 15, 20, 1, 0.8)[8::2]:
        side = 1 if y % 4 < 2 else -1
        blob(canvas, leaves, (x + side * random.uniform(2.5, 3 + (y - 10) / 3), y - 2), 3.4, 2.1)
    return canvas


def berry_bush(random: Random) -> Canvas:
    canvas, leaves = Canvas(), Ramp("47803c", 0.34)
    for centre in ((16, 16), (10, 20), (22, 20), (7, 26), (25, 26), (13, 26), (19, 26)):
        blob(canvas, leaves, centre, 5.4, 4.6)
    for x, y in ((14, 15), (20, 18), (9, 21), (15, 23), (24, 24), (7, 27), (19, 27)):
        blob(canvas, Ramp("c8305c", 0.35), (x + random.randint(-1, 1), y), 1.3, 1.3)
    return canvas


def crystals(colour: str) -> Canvas:
    """Pointed prisms with a lit and a shaded facet."""
    canvas, ramp = Canvas(), Ramp(colour, 0.36)
    for root, height, lean, radius in ((10, 16, -0.4, 3), (21, 19, 0.35, 3), (15, 28, 0.03, 4), (19, 9, 0.1, 2)):
        for step in range(height):
            half = min(radius, round((height - step) * 0.6))
            for dx in range(-half, half + 1):
                facet = 1 if dx == -1 else 0.3 if dx < 1 else -0.5
                canvas.dot(round(root + lean * step) + dx, GROUND - step, ramp(facet - 0.4 + 0.8 * step / height))
    return canvas


def paint_all(random: Random) -> dict[str, Canvas]:
    return {
        "tall_grass": tall_grass(random),
        "fern": fern(),
        "poppy": flowers(random, "d93a30", "3a2a2a", 2.0),
        "dandelion": flowers(random, "f5d032", "e69a22", 1.5),
        "cornflower": flowers(random, "5681e6", "31408f", 1.9),
        "daisy": flowers(random, "f4f2ea", "f0c230", 2.4),
        "lavender": lavender(random),
        "reeds": reeds(random),
        "dry_bush": dry_bush(random),
        "mushroom": mushrooms(),
        "berry_bush": berry_bush(random),
        **{f"{tree}_sapling": sapling(random, *colours) for tree, colours in SAPLINGS.items()},
        "blue_crystal": crystals("62c8f0"),
        "violet_crystal": crystals("b27af0"),
    }
