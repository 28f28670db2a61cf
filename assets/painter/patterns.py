"""Seeded patterns that tile: smooth noise, and cells for pebbles and crystals."""

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple, TypeVar

from canvas import MIDDLE, SIZE, TEXELS, Point

T = TypeVar("T")
Field = Callable[[int, int], float]


def tiled(values: list[T]) -> Callable[[int, int], T]:
    """Looks up a value for each texel, row by row, and wraps at the edges."""
    return lambda x, y: values[y % SIZE * SIZE + x % SIZE]


def noise(random: Random, across: int, down: int = 0) -> Field:
    """Smooth noise from -1 to 1 with so many bumps across and down the tile."""
    down = down or across
    knots = [[random.uniform(-1, 1) for _ in range(across)] for _ in range(down)]

    def steps(count: int) -> list[tuple[int, int, float]]:
        places = (divmod(position * count / SIZE, 1) for position in range(SIZE))
        return [(int(knot), (int(knot) + 1) % count, part * part * (3 - 2 * part)) for knot, part in places]

    along = steps(across)
    rows = [[row[left] * (1 - u) + row[right] * u for left, right, u in along] for row in knots]
    return tiled([a * (1 - v) + b * v for top, bottom, v in steps(down) for a, b in zip(rows[top], rows[bottom])])


def grain(random: Random) -> Field:
    """Fine mottling with no large shapes, which would show as a grid where the tile repeats."""
    coarse, middle, fine = noise(random, 8), noise(random, 16), noise(random, 32)
    return tiled([0.4 * coarse(x + 1, y + 2) + 0.5 * middle(x, y) + 0.3 * fine(x, y) for x, y in TEXELS])


def scatter(random: Random, count: int, jitter: int = 1) -> list[Point]:
    """Points spread evenly by an additive sequence, where chance would leave clumps that repeat."""
    start = random.randrange(100)
    spread = ((int(step * 0.7549 * SIZE), int(step * 0.5698 * SIZE)) for step in range(start, start + count))
    return [(x + random.randint(-jitter, jitter), y + random.randint(-jitter, jitter)) for x, y in spread]


class Cell(NamedTuple):
    tone: float  # The cell's own random value, from -1 to 1.
    edge: float  # Distance to the border with the next cell, in texels.
    light: float  # 1 on the side that faces the upper left, -1 opposite.


def cells(random: Random, across: int, down: int = 0) -> Callable[[int, int], Cell]:
    """Irregular cells, about so many across and down the tile."""
    down = down or across
    width, height = SIZE / across, SIZE / down
    squash = width / height
    centres = [
        (
            (column + 0.5 * (row % 2) + random.uniform(-0.3, 0.3)) * width,
            (row + random.uniform(-0.3, 0.3)) * height,
            random.uniform(-1, 1),
        )
        for row in range(down)
        for column in range(across)
    ]

    near_row = [
        [(cx, dy, tone) for cx, cy, tone in centres if abs(dy := math.remainder(y - cy, SIZE)) < 1.8 * height]
        for y in range(SIZE)
    ]

    def field(x: int, y: int) -> Cell:
        offsets = [(math.remainder(x - cx, SIZE), dy, tone) for cx, dy, tone in near_row[y]]
        nearest, second = sorted((math.hypot(dx, dy * squash), dx, dy, tone) for dx, dy, tone in offsets)[:2]
        distance, dx, dy, tone = nearest
        return Cell(tone, (second[0] - distance) / (1 + squash), -(dx / width + dy / height) * 1.4)

    return tiled([field(x, y) for x, y in TEXELS])


def border(x: int, y: int) -> int:
    """Distance from the tile's edge: 0 on the outermost texels."""
    return min(x, y, SIZE - 1 - x, SIZE - 1 - y)


def aside(position: int) -> float:
    """Distance from the tile's middle line: 0.5 beside it, and 15.5 at the edge."""
    return abs(position - MIDDLE)


def radius(x: int, y: int) -> float:
    """Distance from the tile's centre."""
    return math.hypot(x - MIDDLE, y - MIDDLE)


@cache
def ellipse(length: float, width: float, angle: float) -> list[Point]:
    """The texels of a leaf or a petal, around its middle."""
    cos, sin, reach = math.cos(angle), math.sin(angle), range(-math.ceil(length), math.ceil(length) + 1)
    return [
        (dx, dy)
        for dy in reach
        for dx in reach
        if ((dx * cos + dy * sin) / length) ** 2 + ((dy * cos - dx * sin) / width) ** 2 <= 1
    ]
