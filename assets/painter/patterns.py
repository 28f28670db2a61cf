"""Seeded patterns that tile: smooth noise, and cells for pebbles and crystals."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from canvas import SIZE

Field = Callable[[int, int], float]


def noise(random: Random, across: int, down: int = 0) -> Field:
    """Smooth noise from -1 to 1 with so many bumps across and down the tile."""
    down = down or across
    knots = [[random.uniform(-1, 1) for _ in range(across)] for _ in range(down)]

    def ease(position: int, count: int) -> tuple[int, int, float]:
        knot, part = divmod(position * count / SIZE, 1)
        return int(knot) % count, (int(knot) + 1) % count, part * part * (3 - 2 * part)

    def field(x: int, y: int) -> float:
        left, right, u = ease(x, across)
        top, bottom, v = ease(y, down)
        upper = knots[top][left] * (1 - u) + knots[top][right] * u
        lower = knots[bottom][left] * (1 - u) + knots[bottom][right] * u
        return upper * (1 - v) + lower * v

    return field


def grain(random: Random) -> Field:
    """Fine mottling with no large shapes, which would show as a grid where the tile repeats."""
    coarse, middle, fine = noise(random, 8), noise(random, 16), noise(random, 32)
    return lambda x, y: 0.4 * coarse(x + 1, y + 2) + 0.5 * middle(x, y) + 0.3 * fine(x, y)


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

    def field(x: int, y: int) -> Cell:
        offsets = [(math.remainder(x - cx, SIZE), math.remainder(y - cy, SIZE), tone) for cx, cy, tone in centres]
        nearest, second = sorted((math.hypot(dx, dy * squash), dx, dy, tone) for dx, dy, tone in offsets)[:2]
        distance, dx, dy, tone = nearest
        return Cell(tone, (second[0] - distance) / (1 + squash), -(dx / width + dy / height) * 1.4)

    return field


def border(x: int, y: int) -> int:
    """Distance from the tile's edge: 0 on the outermost texels."""
    return min(x, y, SIZE - 1 - x, SIZE - 1 - y)
