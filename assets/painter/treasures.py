"""Icons for what is found only in the chests of places."""

import math
from random import Random

from canvas import Canvas, Ramp
from icons import HANDLE, diagonal, fill, outlined
from spoils import disc, layers, strokes

GOLD = Ramp("e8bd3e", 0.35)
PARCHMENT = Ramp("e2cf9f", 0.2)
PEARL = Ramp("f4ece0", 0.2)
RED = Ramp("b03a30", 0.3)
SEA = Ramp("58a58e", 0.35)


def chart() -> Canvas:
    trail = strokes(1.6, [(8, 22), (11, 19)], [(13, 19), (16, 20)], [(18, 18), (19, 16)])
    return layers((PARCHMENT, lambda x, y: 3 < x < 28 and 6 < y + math.sin(x / 2.5) < 26),
                  (Ramp("7fb0b8", 0.15), lambda x, y: 5 < x and 8 < y and x + y + 2 * math.sin(y) < 23),
                  (HANDLE, trail), (RED, strokes(2, [(19, 9), (24, 14)], [(24, 9), (19, 14)])))


def bottled_gale() -> Canvas:
    whirl = [(15.5 + n / 6 * math.cos(n / 3.5), 19 + n / 7 * math.sin(n / 3.5)) for n in range(3, 40)]
    return layers((Ramp("6aa8d8", 0.3), lambda x, y: disc(15.5, 19, 9.5)(x, y) or (12 < x < 19 and 5 < y < 12)),
                  (HANDLE, lambda x, y: 12 < x < 19 and 2 < y < 7), (PEARL, strokes(1.6, whirl)))


def stepping_glass() -> Canvas:
    return layers((GOLD, strokes(3.2, [(6, 26), (13, 19)])), (GOLD, disc(19, 12, 9.5)),
                  (Ramp("a07be0", 0.35), disc(19, 12, 7)), (PEARL, strokes(1.6, [(15, 12), (16, 9), (19, 8)])))


def magpie_charm() -> Canvas:
    vane = diagonal(lambda along, across: abs(across) < 5.2 * (1 - (along / 13.5) ** 2))
    canvas = layers((Ramp("2c3868", 0.4), vane), (PEARL, lambda x, y: vane(x, y) and 2 < x - y < 11))
    fill(canvas, GOLD, strokes(1.4, [(8, 23), (21, 10)]))
    return fill(canvas, GOLD, lambda x, y: 1.5 < math.hypot(x - 6.5, y - 24.5) < 4)


def giant_bean() -> Canvas:
    leaf = Ramp("9ad85a", 0.3)
    return layers((leaf, strokes(2, [(16, 17), (15, 11), (17, 7)])), (leaf, strokes(4.5, [(19, 6), (23, 5)])),
                  (leaf, strokes(4, [(13, 9), (10, 7)])),
                  (Ramp("4f9a48", 0.4), strokes(10, [(9, 19), (14, 23), (22, 21)])),
                  (GOLD, strokes(1.8, [(13, 19), (17, 20)])))


def wayfarer_boots() -> Canvas:
    canvas = Canvas()
    for left, top in ((14, 5), (6, 10)):
        fill(canvas, RED, lambda x, y: 0 <= x - left < (7 if y < top + 11 else 14) and 0 <= y - top < 17, top / 6 - 1)
        fill(canvas, GOLD, lambda x, y: -1 <= x - left < 8 and 0 <= y - top < 3)
    return fill(canvas, PEARL, strokes(2, [(8, 21), (3, 16)], [(8, 22), (2, 20)]))


def tide_crown() -> Canvas:
    pearls = [(PEARL, disc(x, y, 2.6)) for x, y in ((5.5, 10), (15.5, 7), (25.5, 10))]
    return layers((SEA, lambda x, y: 4 < x < 27 and 9 + 1.6 * abs((x - 0.5) % 10 - 5) < y < 25),
                  (GOLD, lambda x, y: 4 < x < 27 and 21 < y < 26), *pearls)


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = (chart, bottled_gale, stepping_glass, magpie_charm, giant_bean, wayfarer_boots, tide_crown)
    return {icon.__name__: outlined(icon()) for icon in icons}
