"""Icons for what animals give, and the particles of their moods."""

import math
from random import Random

from canvas import Canvas, Ramp
from icons import Region, diagonal, fill, outlined

BONE = Ramp("e8e0c8", 0.2)
BRASS = Ramp("d9a441", 0.3)
LEATHER = Ramp("9a5f34", 0.28)


def oval(middle_x: float, middle_y: float, width: float, height: float) -> Region:
    return lambda x, y: math.hypot((x - middle_x) / width, (y - middle_y) / height) < 1


def raw_meat() -> Canvas:
    def cut(inset: float) -> Region:
        wide, narrow = oval(13, 18, 10.5 - inset, 8.5 - inset), oval(21, 13, 8 - inset, 6.5 - inset)
        return lambda x, y: wide(x, y) or narrow(x, y)

    canvas = fill(fill(Canvas(), Ramp("f0d8c4", 0.15), cut(0)), Ramp("c8444a", 0.2), cut(1.8))
    fill(canvas, Ramp("e8948c", 0.1), lambda x, y: cut(3)(x, y) and abs(x - 18 - 2 * math.sin(y / 2.5)) < 0.7)
    return fill(canvas, BONE, oval(11, 18, 2.6, 2.6))


def knuckle(at: float) -> Region:
    return lambda along, across: math.hypot(along - at, abs(across) - 2.3) < 2.9


def raw_fowl() -> Canvas:
    shank = diagonal(lambda along, across: (-12 < along < 0 and abs(across) < 1.5) or knuckle(-12)(along, across * 1.2))
    thigh = diagonal(lambda along, across: oval(5, 0, 10.5, 5.8 + along / 3.5)(along, across) and along > -5)
    return fill(fill(Canvas(), BONE, shank), Ramp("eeb09a", 0.2), thigh)


def egg() -> Canvas:
    def shell(x: float, y: float) -> bool:
        return oval(15.5, 18, 8.6, 12.5 if y < 18 else 9)(x, y)

    ramp = Ramp("bfe0d8", 0.2)
    canvas = fill(fill(Canvas(), ramp, shell), ramp, oval(12.5, 13, 2, 3), 1)
    for x, y in ((19, 13), (17, 19), (21, 20), (12, 22), (16, 24), (16, 10), (10, 18)):
        canvas[x, y] = canvas[x + 1, y] = LEATHER(0.3)
    return canvas


def hide() -> Canvas:
    def pelt(x: float, y: float) -> bool:
        across, along = abs(x - 15.5), abs(y - 15.5)
        leg = abs(along - across * 0.8 - 1.5) < 2.8 and across < 12
        return leg or (along < 10.5 and across < 6.5 + along / 4) or (along < 13 and across < 2.5)

    return fill(fill(Canvas(), LEATHER, pelt), LEATHER, oval(15.5, 15.5, 4, 7.5), 0.5)


def feather() -> Canvas:
    def vane(along: float, across: float) -> bool:
        return oval(3, 0, 13.5, 5.2)(along, across) and not (abs(across) > 2.5 and (along - abs(across)) % 8 < 1)

    canvas = fill(Canvas(), Ramp("eceef0", 0.14), diagonal(vane))
    fill(canvas, Ramp("4f9fb0", 0.2), diagonal(lambda along, across: vane(along, across) and along > 8 + abs(across)))
    return fill(canvas, Ramp("b8a888"), diagonal(lambda along, across: -17 < along < 9 and abs(across) < 0.7))


def bone() -> Canvas:
    def shape(along: float, across: float) -> bool:
        return (abs(along) < 12 and abs(across) < 2) or knuckle(12)(abs(along), across)

    return fill(Canvas(), BONE, diagonal(shape))


def saddle() -> Canvas:
    def seat(x: float, y: float) -> bool:
        return abs(x - 15.5) < 12.5 and 11 - (x - 16.5) ** 2 / 26 < y < 16 - (x - 15.5) ** 2 / 50

    canvas = fill(Canvas(), Ramp("3f8088"), lambda x, y: abs(x - 15.5) < 10 and 12 < y < 22)
    fill(canvas, BRASS, lambda x, y: abs(x - 15.5) < 10 and y == 20)
    fill(canvas, LEATHER, oval(15.5, 15, 6, 5), -0.3)
    fill(canvas, LEATHER, lambda x, y: x in (15, 16) and 16 < y < 25, -0.4)
    fill(canvas, BRASS, lambda x, y: 1.5 < math.hypot(x - 15.5, y - 26) < 3.4)
    return fill(canvas, LEATHER, seat, 0.2)


def name_tag() -> Canvas:
    def label(along: float, across: float) -> bool:
        return along > -14 and abs(across) < min(5.5, 10 - along) and along < 8

    def writing(along: float, across: float) -> bool:
        return -11 < along < 0 and abs(across - 1.2 * math.sin(along * 1.3)) < 0.9

    canvas = fill(Canvas(), Ramp("dcb87c", 0.22), diagonal(label))
    fill(canvas, Ramp("4a3424"), diagonal(writing))
    fill(canvas, BRASS, diagonal(oval(4.5, 0, 2.2, 2.2)), -0.4)
    cord = diagonal(lambda along, across: oval(10.5, 0, 6, 4)(along, across) > oval(10.5, 0, 4.4, 2.4)(along, across))
    return fill(canvas, Ramp("c4402f"), cord)


def heart() -> Canvas:
    def shape(x: float, y: float) -> bool:
        across = abs(x - 15.5)
        return math.hypot(across - 6.5, y - 11) < 7.5 or (y >= 14 and across < (29 - y) * 0.92)

    return fill(Canvas(), Ramp("f0587c", 0.25), shape)


def paint_all(_: Random) -> dict[str, Canvas]:
    pictures = (raw_meat, raw_fowl, egg, hide, feather, bone, saddle, name_tag)
    return {each.__name__: outlined(each()) for each in pictures} | {"fondness": outlined(heart())}
