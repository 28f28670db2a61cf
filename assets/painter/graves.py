"""A headstone, with a flame cut into it that still glows."""

import math
from random import Random

from canvas import TEXELS, Canvas, Ramp
from stones import even

GLOW = Ramp("7fe6e0", 0.25)
MOSS = Ramp("5b7a3c", 0.25)


def weathered(random: Random) -> Canvas:
    canvas = even(random, "8b9096")
    for x, y in TEXELS:
        if y > 25 - 2 * math.sin(x * 0.9) - random.random() * 2:
            canvas[x, y] = MOSS(random.uniform(-1, 1))
    return canvas


def is_flame(x: int, y: int) -> bool:
    """A drop whose tip leans to the right."""
    across = x - 15.5 - max(14 - y, 0) * 0.25
    return across**2 + (y - 17) ** 2 < 13 or (9 <= y < 17 and abs(across) < (y - 8) * 0.42)


def paint_all(random: Random) -> dict[str, Canvas]:
    face = weathered(random)
    for x, y in TEXELS:
        if is_flame(x, y):
            face[x, y] = GLOW(1 - math.hypot(x - 15.5, y - 17) / 3)
        elif is_flame(x + 1, y) or is_flame(x, y + 1) or is_flame(x - 1, y) or is_flame(x, y - 1):
            face[x, y] = face[x, y].times(0.55)
    return {"grave_face": face, "grave_back": weathered(random)}
