"""Icons of the glider, the boat and the climbing rope, and the streak that shows rising air."""

import math
from random import Random

from canvas import CLEAR, WHITE, Canvas, Ramp
from icons import HANDLE, fill, outlined
from produce import oval

HEMP = Ramp("c8a868", 0.3)


def glider(sail: str, band: str, tip: str) -> Canvas:
    """A fan of panels that spreads from the nose."""
    def angle(x: float, y: float) -> float:
        return abs(math.degrees(math.atan2(x - 15.5, y - 4)))

    def reach(x: float, y: float) -> float:
        return math.hypot(x - 15.5, y - 4) - angle(x, y) / 22 + abs((angle(x, y) + 12) % 24 - 12) / 6

    def frame(x: float, y: float) -> bool:
        return 14 < y < 28 and abs(abs(x - 15.5) - (y - 12) / 2.6) < 0.7 or y == 27 and abs(x - 15.5) < 6

    canvas = fill(Canvas(), HANDLE, frame)
    fill(canvas, Ramp(tip), lambda x, y: angle(x, y) < 62 and reach(x, y) < 15)
    fill(canvas, Ramp(sail, 0.12), lambda x, y: angle(x, y) < 62 and reach(x, y) < 12)
    return fill(canvas, Ramp(band, 0.14), lambda x, y: 12 < angle(x, y) < 36 and reach(x, y) < 12)


def boat() -> Canvas:
    def hull(x: float, y: float) -> bool:
        return sheer(x) <= y < 26 - max(abs(x - 14) - 7, 0) ** 2 / 6 and 1 < x < 30

    def sheer(x: float) -> float:
        return 17 - (x - 13) ** 2 / 60

    canvas = fill(Canvas(), Ramp("6a4a2c"), oval(15, 15.5, 12.5, 3))
    fill(canvas, Ramp("b88c52", 0.26), hull)
    fill(canvas, Ramp("b88c52", 0.26), lambda x, y: hull(x, y) and round(y - sheer(x)) == 5, -1.2)
    fill(canvas, Ramp("3c8090"), lambda x, y: hull(x, y) and y < sheer(x) + 2)
    fill(canvas, Ramp("ecdcb4"), lambda x, y: 7 < y < 24 and abs(x - 25 + y * 0.65) < 0.8)
    return fill(canvas, Ramp("ecdcb4"), oval(8.5, 26, 2.2, 3.4))


def climbing_rope() -> Canvas:
    canvas = fill(Canvas(), HANDLE, lambda x, y: 2 < y < 29 and abs(x - 25) < min(2.2, (29 - y) / 3))
    for radius in (9.5, 6.5):
        def loop(x: float, y: float, radius: float = radius) -> bool:
            return abs(math.hypot(x - 13, (y - 17) * 0.85) - radius) < 1.5

        fill(canvas, HEMP, loop)
        fill(canvas, HEMP, lambda x, y: loop(x, y) and (x + y) % 4 == 0, -0.9)
    fill(canvas, HEMP, lambda x, y: 14 < x < 29 and 6 < y < 10)
    return fill(canvas, Ramp("c8553a"), lambda x, y: 10 < x < 15 and 4 < y < 12)


def updraft() -> Canvas:
    return Canvas(lambda x, y: WHITE if abs(x - 15.5) < min(0.6 + y / 2, 2.4 - y / 16) else CLEAR)


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = {"glider": glider("f6ead0", "dc5c3c", "eeb446"), "boat": boat(), "climbing_rope": climbing_rope()}
    return {name: outlined(icon) for name, icon in icons.items()} | {"updraft": updraft()}
