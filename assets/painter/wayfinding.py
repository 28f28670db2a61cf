"""Icons for what helps to find the way."""

from random import Random

from canvas import Canvas, Ramp
from icons import Region, diagonal, outlined
from spoils import layers

BRASS = Ramp("d6a042", 0.35)
COPPER = Ramp("cf7f4e", 0.3)
LEATHER = Ramp("5c3a28", 0.3)
LENS = Ramp("b0f4ff", 0.35)


def tube(start: float, end: float, radius: float) -> Region:
    return diagonal(lambda along, across: start < along < end and abs(across) < radius)


def spyglass() -> Canvas:
    return layers((COPPER, tube(-15, -5, 1.9)), (BRASS, tube(-16.5, -13.5, 2.6)), (BRASS, tube(-7, 2, 2.9)),
                  (LEATHER, tube(0, 12, 3.8)), (BRASS, tube(-1, 1.4, 4.4)), (LENS, tube(12, 15.6, 3.6)),
                  (BRASS, tube(10.4, 13.4, 5.1)))


def paint_all(_: Random) -> dict[str, Canvas]:
    return {"spyglass": outlined(spyglass())}
