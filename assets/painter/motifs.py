"""Ornaments for carved stone and painted tiles. Each gives a texel a level: 0 the ground, 1 the figure, 2 its heart."""

import math
from collections.abc import Callable

from canvas import MIDDLE
from patterns import aside, radius

Motif = Callable[[int, int], int]


def level(figure: bool, heart: bool) -> int:
    return 2 if heart else int(figure)


def angle(x: int, y: int) -> float:
    return math.atan2(y - MIDDLE, x - MIDDLE)


def rosette(x: int, y: int) -> int:
    return level(4 < radius(x, y) < 7.5 + 5 * abs(math.cos(4 * angle(x, y))) ** 0.7, radius(x, y) < 3)


def lozenge(x: int, y: int) -> int:
    reach = aside(x) + aside(y)
    return level(9 < reach <= 13 or 18 < reach <= 20, reach <= 5)


def rings(x: int, y: int) -> int:
    return level(9.5 < radius(x, y) < 12 or 5 < radius(x, y) < 7.3, radius(x, y) < 3)


def quatrefoil(x: int, y: int) -> int:
    lobe = math.hypot(max(aside(x), aside(y)) - 6, min(aside(x), aside(y)))
    return level(3.2 < lobe < 6, radius(x, y) < 2.6)


def sun(x: int, y: int) -> int:
    ray = abs(math.remainder(angle(x, y), math.tau / 8)) * radius(x, y)
    return level(6.5 < radius(x, y) < 14 - 3 * ray, radius(x, y) < 5)


def star(x: int, y: int) -> int:
    def within(size: float) -> bool:
        return max(aside(x), aside(y)) < size or aside(x) + aside(y) < 1.45 * size

    return level(within(9) and not within(6), within(3))


def squares(x: int, y: int) -> int:
    reach = max(aside(x), aside(y))
    return level(9 < reach < 11 or 5 < reach < 7, reach < 3)


def key(x: int, y: int) -> int:
    rows = ("###########", "..........#", "#########.#", "#.......#.#", "#.#####.#.#", "#.#...#.#.#", "#.#.###.#.#",
            "#.#.....#.#", "#.#######.#", "#.........#", "###########")
    return int(5 <= x < 27 and 5 <= y < 27 and rows[(y - 5) // 2][(x - 5) // 2] == "#")


def knot(x: int, y: int) -> int:
    """Four rings that overlap."""
    reaches = [math.hypot(aside(x) + dx, aside(y) + dy) for dx in (-4.5, 4.5) for dy in (-4.5, 4.5)]
    return level(any(5.4 < reach < 7.3 for reach in reaches), reaches[0] < 1.6)


def petals(x: int, y: int) -> int:
    along, across = (aside(x) + aside(y)) / 2, abs(aside(x) - aside(y))
    return level(across < 5.2 * math.sin(math.pi * min(1, along / 12)) and along > 2, radius(x, y) < 2.2)


def compass(x: int, y: int) -> int:
    far, near = max(aside(x), aside(y)), min(aside(x), aside(y))
    return level(8 < radius(x, y) < 10, far + 3.4 * near < 15.5)


def waves(x: int, y: int) -> int:
    row = (y + round(2 * math.sin(x * math.tau / 16))) % 16
    return level(2 <= row < 6, 11 <= row < 13)


def chevrons(x: int, y: int) -> int:
    row = (y + int(abs(x % 16 - 7.5))) % 16
    return level(row < 4, 9 <= row < 11)


def trellis(x: int, y: int) -> int:
    reach = abs(x % 16 - 7.5) + abs(y % 16 - 7.5)
    return level(7 <= reach <= 9, reach <= 2)


def scales(x: int, y: int) -> int:
    reach = math.hypot(x % 16 - 7.5, y % 16 + 0.5)
    if reach > 8.6:
        reach = math.hypot((x + 8) % 16 - 7.5, y % 16 - 7.5)
        reach = reach if reach <= 8.6 else 0
    return level(reach > 6.6, 2.8 < reach < 4.4)


def pinwheel(x: int, y: int) -> int:
    blade = (angle(x, y) + radius(x, y) / 7) % (math.tau / 7)
    return level(3.5 < radius(x, y) < 12.5 and blade < 0.52, radius(x, y) < 2.6)


# These run on from one tile to the next.
ENDLESS = (waves, chevrons, trellis, scales)
