"""The faces of workshop and farmyard things. Their other parts wear plain timber, stone and metal."""

import math
from random import Random

from canvas import CLEAR, SIZE, Canvas, Colour, Ramp, rgb
from metals import BRASS, WROUGHT, sheet
from patterns import aside, border, grain, noise, radius
from relief import HOLE, Part, laid, plain, relief
from woods import planks, timber

IRON = Part(WROUGHT, 3)
BINDINGS = ("9c3a34", "3d5f94", "47764a", "b48a3c", "6a4478", "7a5236", "d8ccb0", "35707a")


def barrel_side() -> Canvas:
    """Each of the barrel's eight sides shows the middle twelve columns."""

    def design(x: int, y: int) -> Part:
        if 11 < aside(y) < 14 or 4 < aside(y) < 6:
            return IRON.at(3, 3 * (x in (15, 16) and 12 < aside(y) < 13))
        return Part(timber("oak"), 2, -4 if x % 6 == 3 else -1 - x // 6 % 2)

    return relief(design)


def barrel_lid() -> Canvas:
    def design(x: int, y: int) -> Part:
        reach = max(aside(x), aside(y), (aside(x) + aside(y)) / math.sqrt(2))
        if reach > 12.6:
            return HOLE if reach > 15.3 else Part(timber("oak"), 2, -1)
        is_bung = math.hypot(x - 20.5, y - 21.5) < 2
        return Part(timber("spruce"), 2) if is_bung else Part(timber("oak"), 1, -3 * (x % 6 == 0))

    return relief(design)


def crate() -> Canvas:
    def design(x: int, y: int) -> Part:
        if border(x, y) < 4:
            is_nail = aside(x) == aside(y) == 13.5
            return IRON if is_nail else Part(timber("oak") if aside(x) > 12 else level, 3 if border(x, y) >= 0 else 0)
        return Part(timber("oak"), 2) if abs(x + y - 31) < 4 else Part(level, 1, -5 if y % 6 == 3 else -2)

    level = timber("oak").turned()
    return relief(design)


def bookshelf(random: Random) -> Canvas:
    wood = Part(timber("oak").turned(), 3)
    canvas = relief(lambda x, y: wood if y % 16 in (0, 14, 15) or aside(x) > 15 else wood.at(0, -7))
    for floor in (14, 30):
        x = 1
        while x < 30:
            width, height = min(random.choice((2, 3, 3, 4)), 31 - x), random.randint(8, 12)
            cloth, has_bands = rgb(random.choice(BINDINGS)), random.random() < 0.6
            for along in range(width):
                for up in range(height):
                    colour = cloth.mix(BRASS[x, up], 0.7) if has_bands and up in (1, height - 3) else cloth
                    canvas[x + along, floor - 1 - up] = colour.lit(1 if along == 0 else -3 * (along == width - 1))
            x += width + (random.random() < 0.15)
    return canvas


def tool_rack() -> Canvas:
    """A saw and a mallet hang above two drawers."""
    oak = Part(timber("oak").turned(), 3)

    def design(x: int, y: int) -> Part:
        if y < 4 or aside(x) > 13:
            return oak
        if y > 19:
            if y in (24, 25) and 6 < aside(x) < 8:
                return IRON.at(4)
            return oak.at(2, -1) if 1 < aside(x) < 13 and 20 < y < 30 else oak.at(1, -3)
        if 9 <= x < 19 and 9 <= y < 15 - (x - 9) // 4 + x % 2:
            return Part(sheet("iron"), 1)
        if (5 <= x < 9 and 8 <= y < 15) or (x in (23, 24) and 9 < y < 18):
            return Part(timber("birch"), 2)
        return IRON.at(2, 4) if 21 <= x < 27 and 6 < y < 10 else Part(timber("spruce"), 0, -2)

    return relief(design)


def bench_top() -> Canvas:
    def design(x: int, y: int) -> Part:
        if (5 <= x < 20 and 22 <= y < 25) or (5 <= x < 8 and 13 <= y < 25):
            return Part(BRASS, 2, -3 * (y == 24 and x % 2))
        return Part(planks("oak"), 1) if border(x, y) > 1 else Part(timber("spruce"), 2)

    return relief(design)


def hay(random: Random) -> dict[str, Canvas]:
    straw, stalks, ends = Ramp("d2b04c", 0.28), noise(random, 32, 4), noise(random, 32)
    twine = plain("8a5a30", 0.15)

    def side(x: int, y: int) -> Colour:
        from_twine = abs(aside(y) - 8)
        if from_twine < 1:
            return twine[x, y].lit(2 * ((x + y) % 3 == 0))
        return straw(0.7 * stalks(x, y) - 0.6 / from_twine + 0.2)

    end = Canvas(lambda x, y: straw(0.6 * ends(x, y) - 0.3 * (border(x, y) < 1)))
    return {"hay_side": Canvas(side), "hay_end": end}


def flame() -> Canvas:
    heat = [rgb(colour) for colour in ("d9481a", "f58424", "ffb63c", "ffe27c", "fff6cc")]
    tongues = ((8, 15, 4), (23, 18, 4.5), (15, 29, 7))

    def paint(x: int, y: int) -> Colour:
        up = SIZE - y
        sway = 1.6 * math.sin(up / 3.6) * up / 22
        depth = max(width * (1 - (up / height) ** 1.7) - abs(x - root - sway) for root, height, width in tongues)
        return heat[min(4, int(depth / 1.35))] if depth > 0 else CLEAR

    return Canvas(paint)


def embers(random: Random) -> Canvas:
    glow, mottle = [rgb(colour) for colour in ("2c2628", "453c3c", "7c2c18", "d9581a", "ffb040")], grain(random)
    return Canvas(lambda x, y: glow[max(0, min(4, round(3.6 + 2.4 * mottle(x, y) - radius(x, y) / 3.6)))])


def oven_front(wall: Canvas, fire: Canvas, door: Canvas) -> Canvas:
    """An iron door above a grate."""

    def design(x: int, y: int) -> Part:
        if aside(x) < 9 and 20 <= y < 30:
            is_bar = aside(x) > 8 or y in (20, 29) or x % 4 == 3
            return IRON if is_bar else Part(fire, 3)
        if aside(x) < 9 and 4 <= y < 17:
            is_latch, is_rivet = y in (10, 11) and 18 < x < 23, aside(x) == 6.5 and y % 8 == 6
            return Part(BRASS, 4) if is_latch else Part(door, 3, 3 * is_rivet)
        return Part(wall, 2)

    return relief(design)


def open_book() -> Canvas:
    page = plain("eee4c8", 0.03)

    def paint(x: int, y: int) -> Colour:
        is_writing = 2 < aside(x) < 8 and y % 2 == 1 and aside(y) < 6 and (x * 7 + y * 3) % 11 > 1
        return rgb("7a6c5c") if is_writing else page[x, y].lit(-3 * (aside(x) < 1))

    return Canvas(paint)


def weaving() -> Canvas:
    """Bare warp above, and finished cloth below."""
    stripes = [rgb(colour) for colour in ("b53d38", "b53d38", "e9dfc8", "3b62b5", "e9dfc8", "b53d38", "e8b444")]
    return Canvas(lambda x, y: stripes[y % 7].lit(-((x + y) % 2)) if y > 14 else rgb("e2d8c0") if x % 2 else CLEAR)


def rail(is_curved: bool) -> Canvas:
    """The curve goes round the lower right corner."""
    sleeper = Part(timber("spruce").turned(), 1)

    def design(x: int, y: int) -> Part:
        across, along = aside(x), float(y)
        if is_curved:
            left, up = 31.5 - x, 31.5 - y
            across, along = abs(math.hypot(left, up) - 16), math.atan2(up, left) / (math.pi / 2) * 24 - 0.5
        if 8 < across < 11:
            return Part(sheet("iron"), 2, -3)
        return sleeper if 1.5 < along % 8 < 5.5 and across < 14 else HOLE

    return relief(design)


def saw_blade() -> Canvas:
    def paint(x: int, y: int) -> Colour:
        tooth = math.atan2(y - 15.5, x - 15.5) % (math.tau / 12) / (math.tau / 12)
        return sheet("iron")[x, y].lit(-3 if radius(x, y) < 6.5 else 0) if radius(x, y) < 9 + 3 * tooth else CLEAR

    return Canvas(paint)


def skull_face() -> Canvas:
    """It fills the middle half of the lower half."""
    bone = plain("ddd5bd")

    def design(x: int, y: int) -> Part:
        is_eye, is_nose = math.hypot(aside(x) - 3.6, y - 22.5) < 2.4, 25 <= y < 27 and aside(x) < 1
        return Part(bone, 0, -12) if is_eye or is_nose else Part(bone, 1, -4 * (y > 28 and x % 2))

    return relief(design)


def hoop() -> Canvas:
    return relief(lambda x, y: Part(BRASS, 1) if 13.4 < radius(x, y) < 15.6 else HOLE)


def horn() -> Canvas:
    """Seen into its mouth."""
    return Canvas(lambda x, y: BRASS[x, y].lit(2 if border(x, y) < 8 else round(1.3 * radius(x, y)) - 12))


def cage() -> Canvas:
    return relief(lambda x, y: IRON.at(2, 1) if border(x, y) < 2 or aside(y) < 1 or x % 6 in (0, 1) else HOLE)


def rope() -> Canvas:
    ramp = Ramp("b69a62", 0.3)
    return Canvas(lambda x, y: ramp((0.6, 0.3, -0.1, -0.8)[(x + y) % 4]))


def paint_all(random: Random) -> dict[str, Canvas]:
    coals = Canvas(lambda x, y: Ramp("f58424", 0.45)((y - 26) / 4 + 0.4 * math.sin(x * 1.9)))
    clay, firebrick = laid(random, plain("7a5442"), "running", plain("54463e")), laid(random, plain("55525a"), "setts")
    return hay(random) | {
        "barrel_side": barrel_side(),
        "barrel_lid": barrel_lid(),
        "crate": crate(),
        "bookshelf": bookshelf(random),
        "workbench_side": tool_rack(),
        "workbench_top": bench_top(),
        "flame": flame(),
        "embers": embers(random),
        "smoker_side": clay,
        "smoker_front": oven_front(clay, coals, timber("walnut")),
        "blast_furnace_side": firebrick,
        "blast_furnace_front": oven_front(firebrick, coals, plain("8d919c")),
        "open_book": open_book(),
        "weaving": weaving(),
        "rail": rail(False),
        "rail_curve": rail(True),
        "saw_blade": saw_blade(),
        "old_bone": plain("ddd5bd"),
        "skull_face": skull_face(),
        "hoop": hoop(),
        "horn": horn(),
        "cage": cage(),
        "rope": rope(),
        "still_water": plain("4a7cb8", 0.08),
    }
