"""What covers a roof. Each course lies over the one below, so it is lit at its lower edge and shaded at the top."""

import math
from random import Random

from canvas import SIZE, Canvas, Colour, Ramp
from patterns import noise
from relief import plain

COURSE = 8


def shingles(random: Random, face: Canvas) -> Canvas:
    """Split boards of uneven width and length."""
    courses = []
    for start in (0, 3, 6, 2):
        widths = random.sample((5, 6, 6, 7, 8), 5)
        boards = [(width, random.randint(-1, 1), random.random() < 0.3) for width in widths]
        row = [(along == width - 1, tone, is_short) for width, tone, is_short in boards for along in range(width)]
        courses.append(row[start:] + row[:start])

    def paint(x: int, y: int) -> Colour:
        is_gap, tone, is_short = courses[y // COURSE][x]
        down = y % COURSE
        if is_gap or (is_short and down == COURSE - 1):
            return face[x, y].lit(-4)
        return face[x + y // COURSE * 11, y].lit(tone + (-4, -2, -1, 0, 0, 0, int(is_short), 1)[down])

    return Canvas(paint)


def pantiles(random: Random, colour: str) -> Canvas:
    face, roll, lip = plain(colour, 0.08), (-3, 0, 2, 2, 1, 0, -1, -2), (0, 1, 2, 2, 2, 1, 0, 0)
    tones = [[random.randint(-1, 1) for _ in range(4)] for _ in range(4)]

    def paint(x: int, y: int) -> Colour:
        course, down = divmod((y - lip[x % 8]) % SIZE, COURSE)
        return face[x, y].lit(max(-5, tones[course][x // 8] + roll[x % 8] + (-4, -1, 0, 0, 0, 0, 0, 1)[down]))

    return Canvas(paint)


def scalloped(random: Random, colour: str) -> Canvas:
    """Slates with round ends."""
    face, lip = plain(colour, 0.1), (0, 2, 3, 3, 3, 3, 2, 0)
    tones = [[random.randint(-1, 1) for _ in range(4)] for _ in range(4)]

    def paint(x: int, y: int) -> Colour:
        course, down = divmod(y, COURSE)
        above = lip[(x + 4 * (course - 1)) % 8]
        if down < above:
            return face[x, y].lit(tones[course - 1][(x + 4 * ((course - 1) % 2)) % SIZE // 8] + 1 + (down == above - 1))
        column, along = divmod((x + 4 * (course % 2)) % SIZE, 8)
        return face[x, y].lit(-4 if down == above or along == 7 else tones[course][column] - (down == above + 1))

    return Canvas(paint)


def thatch(random: Random, colour: str) -> Canvas:
    ramp, straws, ends = Ramp(colour, 0.3), noise(random, 32, 4), noise(random, 32, 2)

    def paint(x: int, y: int) -> Colour:
        down = (y + round(1.6 * ends(x, 16 * ((y + 8) // 16)))) % 16
        return ramp(0.3 * math.sqrt(down) - 0.8 + 0.45 * straws(x, y))

    return Canvas(paint)


def paint_all(random: Random) -> dict[str, Canvas]:
    return {
        "clay_shingles": pantiles(random, "a3624a"),
        "slate_shingles": scalloped(random, "586075"),
        "thatch": thatch(random, "c2a05a"),
    }
