"""The icon of the villages' coin."""

from random import Random

from canvas import Canvas, Ramp
from icons import fill, outlined
from spoils import disc

GOLD = Ramp("e4b23c", 0.36)


def coin() -> Canvas:
    """Stamped with a flame."""
    canvas = fill(Canvas(), GOLD, disc(16.5, 17, 11), -0.7)
    fill(canvas, GOLD, disc(15, 15.5, 11), 0.3)
    fill(canvas, GOLD, disc(15, 15.5, 8), -0.35)
    return fill(canvas, GOLD, lambda x, y: disc(15, 18, 3.6)(x, y) or 9 < y < 18 and abs(x - 15) < (y - 9) / 2.4, 0.6)


def paint_all(_: Random) -> dict[str, Canvas]:
    return {"coin": outlined(coin())}
