"""Icons of the homestead's tools."""

import math
from random import Random

from canvas import Canvas, Ramp, rgb
from icons import HANDLE, HEADS, INGOTS, diagonal, fill, outlined, stick
from plants import blob
from produce import oval

COPPER, GOLD = Ramp(INGOTS["copper"], 0.3), Ramp(INGOTS["gold"], 0.3)
LINEN = Ramp("e6dfc8", 0.2)
CONTENTS = {"bucket": "5c3424", "water_bucket": "4a8ce0", "lava_bucket": "ff8c20", "milk_bucket": "f8f6ee"}


def hoe(colour: str) -> Canvas:
    return fill(stick(13), Ramp(colour, 0.28), diagonal(lambda along, across: -10 < across < 2.5 and (
        8.5 + min(across + 3, 0) * 0.75 < along < 12.5 + min(across + 3, 0) * 0.2)))


def sickle() -> Canvas:
    canvas = fill(Canvas(), Ramp(HEADS["iron"], 0.28), lambda x, y: math.hypot(x - 18, y - 13) < 10.5 and math.hypot(
        x - 15.5, y - 12.5) > 7.8 and x > 10)
    return fill(canvas, HANDLE, diagonal(lambda along, across: -15 < along < -4 and abs(across - 2.5) < 1.8))


def bucket(content: str) -> Canvas:
    canvas = fill(Canvas(), Ramp("6a6e7a"), lambda x, y: y < 13 and 8.6 < math.hypot(x - 15.5, y - 12) < 10)
    fill(canvas, COPPER, lambda x, y: 13 <= y < 29 - (x - 15.5) ** 2 / 30 and abs(x - 15.5) < 13.2 - y / 5, -0.15)
    fill(canvas, COPPER, lambda x, y: abs(y - 22 + (x - 15.5) ** 2 / 40) < 0.6 and abs(x - 15.5) < 9, -1)
    fill(canvas, COPPER, oval(15.5, 13, 11.2, 4.6), 0.3)
    return fill(canvas, Ramp(content, 0.2), oval(15.5, 13, 9.2, 3.1))


def shears() -> Canvas:
    """Two blades on one bow, as shepherds have them."""
    canvas = fill(Canvas(), COPPER, diagonal(lambda a, c: 3 < math.hypot(a + 10, c) < 5.2 and a < -7 or (
        -8 < a < 0 and abs(abs(c) - 3) < 1.1)), -0.2)
    return fill(canvas, Ramp("e8a878", 0.26), diagonal(lambda a, c: -1 < a < 16 and 0.6 + a / 7 < abs(c) < 5.6 - a / 7))


def string() -> Canvas:
    canvas = fill(Canvas(), LINEN, lambda x, y: 20 < x < 29 and abs(y - 24 - 1.6 * math.sin(x / 1.6)) < 0.9)
    ball = oval(14, 16, 9.5, 9.5)
    fill(canvas, LINEN, ball)
    return fill(canvas, LINEN, lambda x, y: ball(x, y) and ((x + y) % 4 == 0 if x - y < 0 else (x - y) % 4 == 0), -1.3)


def rod(pole: Ramp, float_colour: str) -> Canvas:
    canvas = fill(Canvas(), pole, diagonal(lambda a, c: -16 < a < 17 and abs(c + 1 + a * a / 150) < 1.3 - a / 40))
    fill(canvas, Ramp("5a3c28"), diagonal(lambda a, c: -16 < a < -8 and abs(c + 2) < 1.9))
    for y in range(3, 20):
        canvas.dot(26, y, LINEN(0.4))
    blob(canvas, LINEN, (26, 23), 2.5, 2.5)
    return fill(canvas, Ramp(float_colour), lambda x, y: y < 23 and math.hypot(x - 26, y - 22.5) < 3)


def bell() -> Canvas:
    canvas = fill(Canvas(), HANDLE, lambda x, y: 1 < y < 12 and abs(x - 15.5) < (2.5 if y < 6 else 1.5))
    blob(canvas, Ramp("6a6e7a"), (17, 27), 2.2, 2.2)
    return fill(canvas, GOLD, lambda x, y: 10 < y < 26 and abs(x - 15.5) < min(
        2.6 * math.sqrt(y - 9.5), 6.5) + max(y - 19, 0) ** 2 / 8)


def homing_stone() -> Canvas:
    canvas = fill(Canvas(), LINEN, lambda x, y: 3.4 < math.hypot(x - 15.5, y - 7) < 5, -0.4)
    fill(canvas, GOLD, lambda x, y: abs(x - 15.5) + abs(y - 19) * 0.95 < 11)
    fill(canvas, Ramp(HEADS["crystal"], 0.36), lambda x, y: abs(x - 15.5) + abs(y - 19) * 0.95 < 7.5)
    for x, y in ((15, 19), (16, 19), (15, 20), (16, 20), (15, 18)):
        canvas.dot(x, y, rgb("ffb050"))
    return canvas


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = {
        **{f"{material}_hoe": hoe(colour) for material, colour in HEADS.items()},
        **{name: bucket(content) for name, content in CONTENTS.items()},
        "sickle": sickle(),
        "shears": shears(),
        "string": string(),
        "fishing_rod": rod(HANDLE, "d9382f"),
        "gilded_rod": rod(GOLD, "38b0c8"),
        "dowsing_bell": bell(),
        "homing_stone": homing_stone(),
    }
    return {name: outlined(icon) for name, icon in icons.items()}
