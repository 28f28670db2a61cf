"""Icons of what fields and waters give."""

import math
from random import Random

from canvas import Canvas, Ramp, rgb
from icons import HANDLE, Region, diagonal, fill, outlined
from plants import STEM, blob

BARLEY, CARROT, FLAX, BEAN, PEPPER = "dcb75a", "ee8428", "7f9fe6", "a8473c", "de3328"
RIND, MELON = "4c8f3a", "f2a65a"


def oval(x: float, y: float, width: float, height: float) -> Region:
    return lambda px, py: ((px - x) / width) ** 2 + ((py - y) / height) ** 2 < 1


def sheaf(straw: str) -> Canvas:
    """Three stalks that are tied near their feet."""
    canvas = fill(Canvas(), Ramp(straw), diagonal(lambda along, across: -15 < along < 5 and any(
        abs(across - fan * (along + 7) / 2.4) < 0.8 for fan in (-1, 0, 1))))
    return fill(canvas, HANDLE, diagonal(lambda along, across: abs(along + 7) < 1.4 and abs(across) < 2.2))


def barley() -> Canvas:
    def grooves(middle: float, side: float) -> Region:
        ear = oval(middle, side, 5, 1.6)
        return lambda along, across: ear(along, across) and (along - abs(across - side)) % 2.9 < 0.8

    canvas, ramp = sheaf("c0a450"), Ramp(BARLEY, 0.34)
    for middle, side in ((6, -6), (6, 6), (10, 0)):
        fill(canvas, ramp, diagonal(oval(middle, side, 6.5, 2.4)))
        fill(canvas, ramp, diagonal(grooves(middle, side)), -0.8)
    return canvas


def flax() -> Canvas:
    canvas = sheaf("8fae62")
    for x, y in ((15, 7), (23, 8), (24, 16)):
        blob(canvas, Ramp(FLAX, 0.3), (x, y), 3.6, 3.6)
        canvas.dot(x, y, rgb("fbe9a0"))
    return canvas


def carrot(colour: str = CARROT, top: Ramp = STEM) -> Canvas:
    def leaf(fan: float) -> Region:
        return lambda along, across: 5 < along < 17 - 4 * abs(fan) and abs(across - fan * (along - 5)) < 1.5

    canvas, ramp = Canvas(), Ramp(colour, 0.3)
    for fan in (-0.65, 0.65, 0):
        fill(canvas, top, diagonal(leaf(fan)))

    def root(along: float, across: float) -> bool:
        return -17 < along < 7 - across * across / 9 and abs(across) < (along + 19) / 5.4

    fill(canvas, ramp, diagonal(root))
    return fill(canvas, ramp, diagonal(lambda a, c: root(a, c) and c > 0 and a % 5 < 0.8), -0.9)


def bean() -> Canvas:
    def pod(width: float) -> Region:
        return diagonal(lambda along, across: abs(across + along * along / 60 - 2) < width * (1 - (along / 17) ** 4))

    canvas = fill(fill(Canvas(), Ramp("62a442", 0.3), pod(5)), Ramp("c4dc96"), pod(2.8))
    for x, y in ((10, 22), (15, 19), (19, 14), (22, 9)):
        blob(canvas, Ramp(BEAN, 0.36), (x, y), 2.4, 2.4)
    return canvas


def pepper(colour: str = PEPPER) -> Canvas:
    canvas = fill(Canvas(), STEM, diagonal(lambda a, c: 8 < a < 16 and abs(c + (a - 9) ** 2 / 14) < 1.2))
    fill(canvas, Ramp(colour, 0.34), diagonal(lambda a, c: -15 < a < 10 - c * c / 8 and abs(
        c + min(a, 0) ** 2 / 36 - 1) < math.sqrt(a + 15) * 1.1))
    return fill(canvas, STEM, diagonal(oval(9, 0.5, 2, 4)))


def melon() -> Canvas:
    def wedge(radius: float) -> Region:
        return lambda x, y: y > 13 - (x - 16) / 3 and math.hypot(x - 15, y - 12) < radius

    canvas = fill(fill(fill(Canvas(), Ramp(RIND), wedge(13.8)), Ramp("dce8a8"), wedge(11.8)), Ramp(MELON), wedge(10.4))
    for x, y in ((11, 17), (14, 18), (17, 17), (20, 15), (15, 15)):
        canvas.dot(x, y, rgb("fff0cc"))
    return canvas


def seeds(colour: str, width: float, height: float) -> Canvas:
    canvas = Canvas()
    for x, y in ((15, 8), (8, 14), (23, 13), (16, 17), (10, 23), (22, 23)):
        blob(canvas, Ramp(colour, 0.36), (x, y), width, height)
    return canvas


def fish(back: str, belly: str, depth: float = 5.2, spots: str = "") -> Canvas:
    body = oval(3, 0, 12.5, depth)
    fins = Ramp(back, 0.3)
    tail = diagonal(lambda a, c: -12.5 - abs(c) / 2 < a < -7 and abs(c) < min(5, (-5.5 - a) * 0.65))
    canvas = fill(Canvas(), fins, tail, -0.4)
    fill(canvas, fins, diagonal(oval(0, -depth, 4.5, 2.2)), -0.5)
    fill(canvas, fins, diagonal(body))
    fill(canvas, Ramp(belly, 0.2), diagonal(lambda along, across: body(along, across) and across > 0.8))
    for x, y in ((12, 17), (15, 15), (15, 12), (18, 12), (12, 14)) if spots else ():
        canvas.dot(x, y, rgb(spots))
    canvas.dot(23, 8, rgb("fff8e8"))
    canvas.dot(23, 9, rgb("201a24"))
    return canvas


def eel(colour: str) -> Canvas:
    canvas = fill(Canvas(), Ramp(colour, 0.36), diagonal(lambda a, c: abs(c - 3.6 * math.sin(a / 3.8)) < min(
        2.8, (a + 16) / 3, math.sqrt(max(0, 15.5 - a)) * 1.7)))
    canvas.dot(23, 6, rgb("f4e070"))
    return canvas


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = {
        "barley": barley(),
        "carrot": carrot(),
        "flax": flax(),
        "bean": bean(),
        "pepper": pepper(),
        "melon": melon(),
        "barley_seeds": seeds("c9ac62", 1.7, 3.2),
        "flax_seeds": seeds("8a5a3a", 2.9, 1.8),
        "pepper_seeds": seeds("f0c878", 2.3, 2.3),
        "melon_seeds": seeds("efe4c8", 2.1, 3.3),
        "raw_fish": fish("6c93a8", "d4dde0"),
        "trout": fish("6f8c54", "eeb4a4", 4.6, "3a2c28"),
        "snapper": fish("dc5648", "f6c8a8", 6.6),
        "glimmerfish": fish("8e7ad0", "b8f4f0", 4.2, "e8fffc"),
        "eel": eel("5a6a48"),
    }
    return {name: outlined(icon) for name, icon in icons.items()}
