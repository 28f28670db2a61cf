"""What gardeners grow: more flowers, plants of two cells, crops and climbers."""

import math
from random import Random

from canvas import CLEAR, SIZE, TINTED, Canvas, Colour, Ramp, rgb
from patterns import aside, ellipse, grain, noise, radius, scatter
from plants import GROUND, STEM, blob, stalk

LEAF = Ramp("47803c", 0.34)
TULIPS = {"red": "d9382f", "orange": "f08a2c", "white": "f4f0e6", "pink": "ee96bb"}


class TallCanvas(Canvas):
    """The lower cell of a plant. The rows above it, which are negative, go to `upper`."""

    def __init__(self) -> None:
        super().__init__()
        self.upper = Canvas()

    def dot(self, x: float, y: float, colour: Colour) -> None:
        super().dot(x, y, colour)
        self.upper.dot(x, y + SIZE, colour)


def leaf(canvas: Canvas, ramp: Ramp, root: tuple[float, float], length: float, width: float, angle: float) -> None:
    """It points from its root at an angle that is clockwise from straight up."""
    x, y = round(root[0] + length * math.sin(angle)), round(root[1] - length * math.cos(angle))
    for dx, dy in ellipse(length, width, angle - math.pi / 2):
        canvas.dot(x + dx, y + dy, ramp(0.1 - 0.5 * dy / length - 0.3 * dx / length))


def sprig(canvas: Canvas, ramp: Ramp, x: float, y: float, picture: str) -> None:
    """A small picture whose last row is centred on a point. Its digits are shades from 0 to 6."""
    rows = picture.split()
    for dy, row in enumerate(rows, 1 - len(rows)):
        for dx, mark in enumerate(row, -(len(row) // 2)):
            if mark != ".":
                canvas.dot(round(x) + dx, y + dy, ramp.shades[int(mark)])


def tulips(colour: str) -> Canvas:
    canvas = Canvas()
    for root, height, lean in ((10, 11, -3), (21, 13, 3), (15, 18, 0)):
        x, y = stalk(canvas, STEM, root, height, lean)[-1]
        leaf(canvas, STEM, (root, GROUND), 5, 1.3, 0.45 if lean >= 0 else -0.45)
        sprig(canvas, Ramp(colour, 0.24), x, y, "5.4.3 56432 55322 54321 44211 .321.")
    return canvas


def bluets(random: Random) -> Canvas:
    canvas, petals = Canvas(), Ramp("cfdaf4", 0.14)
    for root, height in ((9, 7), (23, 8), (12, 14), (20, 15), (16, 9), (16, 19)):
        x, y = stalk(canvas, STEM, root, height, (root - 16) * 0.5 + random.uniform(-1, 1))[-1]
        sprig(canvas, petals, x, y + 2, "..5.. .554. 55.32 .321. ..1..")
        canvas.dot(x, y, rgb("f0c230"))
    return canvas


def orchid() -> Canvas:
    canvas, petals = Canvas(), Ramp("4cb4e8", 0.3)
    for angle in (-1.1, -0.5, 0.9):
        leaf(canvas, LEAF, (14, GROUND), 5, 1.8, angle)
    path = stalk(canvas, STEM, 14, 23, 6)
    for (x, y), side in zip(path[12::5], (4, -4, 2)):
        sprig(canvas, petals, x + side, y + 2, "..565.. 55.4.43 5543332 .33122. .2...1.")
        canvas.dot(round(x + side), y, rgb("f4f0d0"))
    return canvas


def lily_of_the_valley() -> Canvas:
    canvas, bells = Canvas(), Ramp("eeeee4", 0.12)
    for angle in (-0.5, 0.45):
        leaf(canvas, LEAF, (15, GROUND), 7.5, 2.4, angle)
    for lean, height in ((8, 24), (-8, 19)):
        for x, y in stalk(canvas, STEM, 15, height, lean)[:11:-4]:
            sprig(canvas, bells, x + math.copysign(2, lean), y + 3, ".5. 543 4.1")
    return canvas


def shrub(random: Random, bloom: str, picture: str) -> TallCanvas:
    """A leafy bush with flowers all over its upper part."""
    canvas = TallCanvas()
    for lean, height in ((-10, 36), (10, 39), (-4, 52), (5, 48)):
        for x, y in stalk(canvas, Ramp("55613a"), 15.5 + lean / 6, height, lean, 0.3)[7::3]:
            shade = Ramp(random.choice(("396c36", "47803c", "56903f")), 0.3)
            leaf(canvas, shade, (x, y), 3, 1.8, random.choice((-1.9, -1.2, -0.7, 0.7, 1.2, 1.9)))
    for x, y in ((12, -19), (22, -13), (6, -6), (16, -5), (25, 1), (10, 7), (20, 13)):
        sprig(canvas, Ramp(bloom, 0.3), x + random.randint(-1, 1), y + random.randint(-1, 1), picture)
    return canvas


def sunflower() -> TallCanvas:
    canvas, petals, seeds = TallCanvas(), Ramp("f2c42c", 0.2), Ramp("63401f", 0.35)
    for step, point in enumerate(stalk(canvas, STEM, 15, 46, 0, 1)[8:38:7]):
        leaf(canvas, LEAF, (point[0] + 0.5, point[1]), 4.6, 2.5, 1.25 if step % 2 else -1.25)
    for petal in range(12):
        angle = math.tau * petal / 12
        leaf(canvas, petals, (15.5 + 4 * math.sin(angle), -19 - 4 * math.cos(angle)), 3, 1.6, angle)
    blob(canvas, seeds, (16, -19), 4.6, 4.6)
    return canvas


def long_grass(random: Random) -> TallCanvas:
    canvas, ramp = TallCanvas(), Ramp("cccccc", 0.16)
    for root in (3, 28, 6, 25, 9, 22, 12, 19, 15):
        height = round(random.uniform(0.8, 1) * (60 - 1.7 * abs(root - 15)))
        stalk(canvas, ramp, root, height, random.uniform(-4, 4), 0.7)
    return canvas


def tall_fern() -> TallCanvas:
    canvas, ramp = TallCanvas(), Ramp(TINTED, 0.28)
    for height, lean in ((20, -13), (22, 13), (44, -12), (47, 12), (59, 0)):
        for step, (x, y) in list(enumerate(stalk(canvas, ramp, 15.5 + lean / 8, height, lean)))[10::3]:
            for reach in range(1, 2 + round(4 * math.sin(math.pi * step / height))):
                canvas.dot(x - reach, y - reach // 2, ramp(0.4))
                canvas.dot(x + reach, y - reach // 2, ramp(-0.2))
    return canvas


def wheat(random: Random) -> Canvas:
    canvas, straw, ear = Canvas(), Ramp("b9a04c", 0.24), Ramp("dcb75a", 0.26)
    for root in (3, 11, 19, 27, 7, 15, 23):
        x, y = stalk(canvas, straw, root, random.randint(14, 22), random.uniform(-2, 2))[-1]
        leaf(canvas, straw, (root, GROUND - random.randint(2, 7)), 3.4, 0.7, random.choice((-0.5, 0.5)))
        sprig(canvas, ear, x, y, ".5. 5.4 .5. 543 .42 532 .31 421 .2.")
    return canvas


def root_crop(random: Random, root: str, picture: str, length: float, width: float) -> Canvas:
    canvas = Canvas()
    for x in (6, 25, 16):
        for angle in (-0.9, 0.9, -0.4, 0.4, 0):
            tip = stalk(canvas, STEM, x, random.randint(9, 12) - round(4 * abs(angle)), 3 * angle)[-1]
            leaf(canvas, random.choice((STEM, LEAF)), tip, length, width, angle)
        sprig(canvas, Ramp(root, 0.3), x, GROUND, picture)
    return canvas


def ivy(random: Random) -> Canvas:
    """Stems that run on from cell to cell."""
    canvas, ramp, wander = Canvas(), Ramp(TINTED, 0.3), noise(random, 4, 3)
    for root in (4, 15, 26):
        for y in range(SIZE):
            canvas[root + round(3 * wander(root, y)), y] = ramp(-0.9)
    for root in (4, 15, 26):
        for step in range(6):
            y = step * 16 // 3 + root % 5
            x, tone = root + round(3 * wander(root, y)) + (2 if step % 2 else -2), random.uniform(-0.3, 0.5)
            for dy, row in enumerate((".#.#.", "#####", "#####", ".###.", "..#..")):
                for dx in (dx for dx, mark in enumerate(row) if mark == "#"):
                    canvas[x + dx - 2, y + dy] = ramp(tone + 0.5 - 0.22 * dy - 0.3 * (dx > 2))
    return canvas


def glow_vine() -> Canvas:
    canvas = Canvas()
    for y in range(SIZE):
        for root, phase in ((11, 0), (20, 2)):
            canvas[root + round(1.6 * math.sin(math.tau * y / SIZE + phase)), y] = STEM(-0.5)
    for x, y, angle in ((12, 1, -2.2), (20, 4, 2.2), (12, 11, 2.3), (19, 16, 2.1), (10, 20, -2.2), (19, 24, -2.3)):
        leaf(canvas, LEAF, (x, y), 3.2, 1.6, angle)
    for x, y in ((8, 14), (23, 13), (13, 22), (23, 29)):
        sprig(canvas, Ramp("ffb63c", 0.3), x, y, ".54. 5643 4432 .21.")
    return canvas


def lichen(random: Random) -> Canvas:
    canvas, ramp = Canvas(), Ramp("7fc4a4", 0.3)
    for x, y in scatter(random, 9):
        size = random.uniform(1.6, 4)
        for dx, dy in ellipse(size, size * 0.85, 0):
            if random.random() < 0.88:
                canvas[x + dx, y + dy] = ramp(1.5 * math.hypot(dx, dy) / size - 0.8)
    return canvas


def polyps() -> Canvas:
    canvas, tube, tip = Canvas(), Ramp("5f9c6a", 0.3), Ramp("d6f8b0", 0.12)
    for root, height, lean in ((9, 8, -2), (21, 10, 2), (14, 15, -1), (18, 5, 0)):
        for x, y in (path := stalk(canvas, tube, root, height, lean)):
            sprig(canvas, tube, x, y, "5431")
        blob(canvas, tip, path[-1], 2.6, 1.8)
    return canvas


def lily_pad() -> Canvas:
    ramp = Ramp("4f9440", 0.24)

    def paint(x: int, y: int) -> Colour:
        if radius(x, y) > 13.4 or (y > 17 and aside(x) < (y - 16) / 4):
            return CLEAR
        rib = abs(math.remainder(math.atan2(y - 15.5, x - 15.5), math.tau / 9)) * radius(x, y)
        return ramp(-0.6 if radius(x, y) > 12.3 else 0.6 if rib < 0.5 else (31 - x - y) / 50)

    return Canvas(paint)


def cobweb() -> Canvas:
    def paint(x: int, y: int) -> Colour:
        dx, dy = abs(x - 15), abs(y - 15)
        far, near = max(dx, dy), min(dx, dy)
        ring = far + 0.41 * near + 0.16 * far * math.sin(math.pi * near / max(far, 1))
        if near == 0 or dx == dy:
            return rgb("e6e8ee")
        return rgb("c3c7d2") if any(abs(ring - size) < 0.6 for size in (5, 10, 15)) else CLEAR

    return Canvas(paint)


def pumpkin(random: Random) -> dict[str, Canvas]:
    skin, glow, mottle = Ramp("dc7f26", 0.24), Ramp("ffe890", 0.1), grain(random)
    ribs = (-0.8, -0.1, 0.3, 0.5, 0.3, 0.1, -0.1, -0.4)
    side = Canvas(lambda x, y: skin(ribs[x % 8] + 0.2 * mottle(x, y) + (18 - y) / 40))

    def face(x: int, y: int) -> Colour:
        is_eye = 11 <= y < 17 and abs(aside(x) - 6) < (y - 10) * 0.6
        is_mouth = aside(x) < 10 and 22 - aside(x) ** 2 / 30 + 2 * (2 < aside(x) < 5) < y < 27 - aside(x) ** 2 / 18
        return glow((y - 18) / 10) if is_eye or is_mouth else side[x, y].lit(-4)

    top = Canvas(lambda x, y: skin(0.45 * math.cos(10 * math.atan2(y - 15.5, x - 15.5)) + radius(x, y) / 25 - 0.3))
    return {"pumpkin_side": side, "pumpkin_top": top, "pumpkin_face": Canvas(face)}


def paint_all(random: Random) -> dict[str, Canvas]:
    tall = {
        "long_grass": long_grass(random),
        "tall_fern": tall_fern(),
        "sunflower": sunflower(),
        "peony": shrub(random, "e9a0c8", "..565.. .56453. 5643543 4536232 .43321. ..211.."),
        "rose_bush": shrub(random, "cc2c38", ".554. 52153 43412 .221."),
        "lilac": shrub(random, "ae8ad8", "..6.. .564. .453. 56432 45342 53421 .321. ..1.."),
    }
    return pumpkin(random) | {
        **{f"{name}_lower": canvas for name, canvas in tall.items()},
        **{f"{name}_upper": canvas.upper for name, canvas in tall.items()},
        **{f"{name}_tulip": tulips(colour) for name, colour in TULIPS.items()},
        "bluet": bluets(random),
        "orchid": orchid(),
        "lily_of_the_valley": lily_of_the_valley(),
        "wheat": wheat(random),
        "carrots": root_crop(random, "ea7f24", ".543. 54321 .432.", 3.6, 1),
        "potatoes": root_crop(random, "c2a062", ".544.. 543432 .32121", 2.6, 2),
        "vine": ivy(random),
        "glow_vine": glow_vine(),
        "foxfire": lichen(random),
        "glow_polyps": polyps(),
        "lily_pad": lily_pad(),
        "cobweb": cobweb(),
    }
