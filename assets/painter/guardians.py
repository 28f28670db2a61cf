"""Icons for what the guardians leave."""

import math
from random import Random

from canvas import Canvas, Ramp
from icons import diagonal, outlined
from spoils import BASALT, BRONZE, EMBER, disc, layers, strokes

SLATE = Ramp("46587e", 0.35)
CLOUD = Ramp("e4eaf2", 0.2)
SPARK = Ramp("8fe4ff", 0.25)
SUN = Ramp("ffd060", 0.3)


def maul() -> Canvas:
    return layers((BRONZE, strokes(3, [(4, 27), (19, 12)])),
                  (BASALT, diagonal(lambda along, across: 2 < along < 13 and abs(across) < 9.5)),
                  (EMBER, diagonal(lambda along, across: 3 < along < 12 and 3.5 < abs(across) < 5.6)),
                  (SUN, disc(21, 10, 2)))


def wing() -> Canvas:
    quills: list[list[tuple[float, float]]] = [
        [(8, 21), (15, 27)], [(10, 16), (21, 24)], [(13, 11), (26, 19)], [(17, 7), (28, 12)]]
    return layers((CLOUD, strokes(4.4, *quills)),
                  *((SPARK, disc(*quill[1], 2.6)) for quill in quills),
                  (SLATE, strokes(5.5, [(5, 26), (8, 15), (15, 7), (27, 5)])),
                  (SUN, disc(8, 15, 2.4)))


def star() -> Canvas:
    def points(reach: float, turn: complex, x: float, y: float) -> bool:
        point = complex(x - 15.5, y - 15.5) * turn
        return math.pow(abs(point.real), 0.6) + math.pow(abs(point.imag), 0.6) < math.pow(reach, 0.6)

    return layers((Ramp("8a5cf0", 0.3), lambda x, y: 8.5 < math.hypot(x - 15.5, y - 15.5) < 11),
                  (BRONZE, lambda x, y: points(13, (1 + 1j) / math.sqrt(2), x, y)),
                  (SUN, lambda x, y: points(18, 1, x, y)),
                  (Ramp("fffaf0", 0.1), disc(15.5, 15.5, 3)))


def paint_all(_: Random) -> dict[str, Canvas]:
    return {"quake_maul": outlined(maul()), "storm_wing": outlined(wing()), "lodestar": outlined(star())}
