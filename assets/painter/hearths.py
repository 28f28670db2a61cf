"""Ovens that have gone out, and the flame of a hearth's screen."""

from copy import copy
from random import Random

import furniture
import trades
from canvas import CLEAR, SIZE, Canvas, Colour, Ramp

ASH = Ramp("38343a", 0.4)
FLAME_SIZES = 4


def cold(front: Canvas) -> Canvas:
    """Whatever glows in its lower half turns to ash."""

    def paint(x: int, y: int) -> Colour:
        texel = front[x, y]
        is_fire = y > 12 and 6 < x < 25 and texel.red > 2.1 * texel.blue and (y > 19 or texel.green < 80)
        return ASH(texel.green / 130 - 1) if is_fire else texel

    return Canvas(paint)


def gauge(size: int) -> Canvas:
    """The flame's shadow, which it fills from below."""
    flame = trades.flame()
    top = SIZE - size * SIZE // FLAME_SIZES
    return Canvas(lambda x, y: CLEAR if not flame[x, y].alpha else flame[x, y] if y >= top else ASH(1))


def paint_all(random: Random) -> dict[str, Canvas]:
    burning = furniture.paint_all(copy(random)) | trades.paint_all(copy(random))
    return {
        **{f"{oven}_cold": cold(burning[f"{oven}_front"]) for oven in ("furnace", "smoker", "blast_furnace")},
        **{f"hearth_flame_{size}": gauge(size) for size in range(FLAME_SIZES)},
    }
