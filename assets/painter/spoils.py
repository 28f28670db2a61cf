"""Icons for what monsters leave, and for the gear that is made of it."""

import math
from random import Random

from canvas import Canvas, Ramp
from icons import HANDLE, Region, diagonal, fill, outlined
from plants import blob

DUSK = Ramp("4b4668", 0.35)
BONE = Ramp("e6dfca", 0.2)
GHOST = Ramp("8fe8d2", 0.3)
MOTH = Ramp("a08fb4", 0.3)
AMBER = Ramp("ffbe50", 0.3)
TOAD = Ramp("6f9448", 0.3)
BRONZE = Ramp("b98a48", 0.35)
BASALT = Ramp("4a4248", 0.35)
EMBER = Ramp("ff7a2c", 0.4)
STONE = Ramp("5e6270", 0.4)
COPPER = Ramp("cf7f4e", 0.3)


def disc(x0: float, y0: float, radius: float) -> Region:
    return lambda x, y: math.hypot(x - x0, y - y0) < radius


def strokes(width: float, *lines: list[tuple[float, float]]) -> Region:
    """Whatever is within half of `width` of any of the lines, each a list of corners."""

    def distance(point: complex, start: complex, end: complex) -> float:
        share = max(0.0, min(1.0, ((point - start) / (end - start)).real))
        return abs(point - start - share * (end - start))

    pieces = [(complex(*start), complex(*end)) for line in lines for start, end in zip(line, line[1:])]
    return lambda x, y: any(distance(complex(x, y), *piece) < width / 2 for piece in pieces)


def layers(*coats: tuple[Ramp, Region]) -> Canvas:
    canvas = Canvas()
    for ramp, region in coats:
        fill(canvas, ramp, region)
    return canvas


def tallow() -> Canvas:
    wax = Ramp("ded6b8", 0.25)
    canvas = layers((wax, lambda x, y: math.hypot(x - 15.5, (y - 24) * 3) < 12),
                    (wax, lambda x, y: 10 <= x < 22 and 11 + abs(x - 13) // 4 <= y < 25))
    fill(canvas, wax, strokes(2.2, [(11, 12), (11, 18)], [(18, 13), (18, 21)]), 0.7)
    return fill(canvas, Ramp("78c8ff"), strokes(2, [(15, 11), (15, 8), (17, 6)]))


def pelt() -> Canvas:
    limbs = strokes(4.5, [(6, 7), (25, 22)], [(25, 7), (6, 22)], [(15.5, 4), (15.5, 25), (19, 28)])
    body = strokes(14, [(15.5, 12), (15.5, 18)])
    return layers((DUSK, lambda x, y: limbs(x, y) or body(x, y)),
                  (Ramp("b9aef0"), lambda x, y: y in (10, 14, 18) and abs(x - 15.5) < 4))


def antler() -> Canvas:
    tines = strokes(2.6, [(12, 19), (7, 13), (7, 9)], [(17, 14), (14, 8), (15, 4)], [(15, 17), (22, 19), (26, 16)],
                    [(20, 11), (23, 7), (23, 3)], [(20, 11), (27, 10)])
    return layers((GHOST, tines), (GHOST, strokes(3.6, [(9, 23), (13, 18), (20, 11)])),
                  (DUSK, strokes(4.6, [(7, 27), (9, 24)])))


def wing() -> Canvas:
    return layers((Ramp("7a6c92", 0.3), lambda x, y: disc(16, 22, 6.5)(x, y) or strokes(4, [(5, 20), (14, 22)])(x, y)),
                  (MOTH, diagonal(lambda along, across: abs(across + 3) < min((along + 13) / 2.4, (15 - along) * 1.3))),
                  (AMBER, disc(18, 10, 3.8)), (DUSK, disc(18, 10, 1.6)))


def burr() -> Canvas:
    spikes = [[(15.5, 15.5), (15.5 + 11 * math.cos(n * math.tau / 10), 15.5 + 11 * math.sin(n * math.tau / 10))]
              for n in range(10)]
    canvas = layers((Ramp("d878d8"), strokes(1.7, *spikes)))
    blob(canvas, Ramp("6f7a44", 0.4), (16, 16), 6.2, 6.2)
    return canvas


def sinew() -> Canvas:
    coil = [(9 + n * 0.22 + 5 * math.cos(n / 3), 23 - n * 0.25 + 4 * math.sin(n / 3 + 0.9)) for n in range(64)]
    return layers((Ramp("b8d860", 0.4), strokes(2.3, coil)))


def lodestone() -> Canvas:
    rock = layers((STONE, lambda x, y: abs(x - 15.5) + abs(y - 16) * 1.1 < 14 and 6 < y < 26 and 4 < x < 26))
    return fill(rock, AMBER, strokes(2, [(9, 19), (14, 14), (18, 17), (22, 11)], [(14, 14), (14, 9)]))


def clapper() -> Canvas:
    canvas = layers((BRONZE, strokes(3, [(22, 9), (12, 20)])),
                    (BRONZE, lambda x, y: 1.6 < math.hypot(x - 24, y - 7) < 4.2))
    blob(canvas, Ramp("7fd8f0", 0.4), (10, 22), 5.6, 5.6)
    return canvas


def heart(x: float, y: float) -> bool:
    return disc(11, 12, 6.5)(x, y) or disc(20, 12, 6.5)(x, y) or (y > 13 and abs(x - 15.5) < (28 - y) * 0.82)


def pearl() -> Canvas:
    canvas = layers((Ramp("2f5670"), strokes(2.4, [(17, 12), (19, 6), (24, 4), (27, 8)])))
    blob(canvas, Ramp("b0f4ff", 0.35), (14, 19), 7.9, 7.9)
    return canvas


def cloak(x: float, y: float) -> bool:
    return 10 <= y < 28 - (x % 6 < 2) and abs(x - 15.5) < 4.5 + (y - 8) / 2.6


def boots() -> Canvas:
    canvas = Canvas()
    for left, top in ((13, 4), (5, 8)):
        fill(canvas, TOAD, lambda x, y: 0 <= x - left < (7 if y < top + 10 else 14) and 0 <= y - top < 15, top / 6 - 1)
        fill(canvas, Ramp("d8f070"), strokes(1.8, [(left + 1, top + 16), (left + 10, top + 17), (left + 2, top + 19)]))
    return canvas


def horn(x: float, y: float) -> bool:
    turn = math.atan2(y - 7, x - 11)
    return 0 < turn < 2.05 and abs(math.hypot(x - 11, y - 7) - 14) < 5 - turn * 1.9


def bell(x: float, y: float) -> bool:
    return 11 <= y < 25 and abs(x - 15.5) < min(2.5 + (y - 10) * 1.6, 6 + max(0, y - 19) ** 2 / 7)


def needle(along: float, across: float) -> bool:
    return abs(across) < 3 - abs(along) / 3


def paint_all(_: Random) -> dict[str, Canvas]:
    cracks = strokes(2.2, [(10, 9), (15, 15), (15, 23)], [(15, 15), (22, 11)], [(15, 18), (10, 16)])
    icons = {
        "tallow": tallow(),
        "dusk_pelt": pelt(),
        "gloam_antler": antler(),
        "moth_wing": wing(),
        "burr": burr(),
        "spring_sinew": sinew(),
        "lodestone": lodestone(),
        "clapper": clapper(),
        "kiln_heart": layers((BASALT, heart), (EMBER, cracks)),
        "lure_pearl": pearl(),
        "hush_cloak": layers((DUSK, cloak), (DUSK, disc(15.5, 9, 6)), (Ramp("1e1a30"), disc(15.5, 10, 3.4)),
                             (BONE, disc(15.5, 16, 1.8))),
        "moth_cape": layers((MOTH, cloak), (BONE, strokes(5, [(11, 8), (20, 8)])),
                            (AMBER, disc(11, 20, 2.9)), (AMBER, disc(20, 20, 2.9))),
        "leaping_boots": boots(),
        "diving_helmet": layers((COPPER, strokes(5, [(7, 25), (24, 25)])), (COPPER, disc(15.5, 14, 10.5)),
                                (BRONZE, disc(15.5, 15, 7)), (Ramp("b0f4ff", 0.35), disc(15.5, 15, 5))),
        "gloam_horn": layers((GHOST, horn), (DUSK, lambda x, y: horn(x, y) and (y < 10 or 13 < x < 17))),
        "lode_compass": layers((COPPER, disc(15.5, 15.5, 12)), (DUSK, disc(15.5, 15.5, 9)),
                               (BONE, diagonal(needle)), (AMBER, diagonal(lambda u, v: u > 0 and needle(u, v)))),
        "hand_bell": layers((HANDLE, strokes(3.4, [(15.5, 4), (15.5, 11)])), (Ramp("7fd8f0"), disc(15.5, 26, 2.8)),
                            (BRONZE, bell)),
        "kiln_coat": layers((BASALT, strokes(6, [(5, 17), (8, 8), (23, 8), (26, 17)])),
                            (Ramp("8c5040", 0.3), lambda x, y: 8 < x < 23 and 7 < y < 28), (EMBER, cracks)),
    }
    return {name: outlined(icon) for name, icon in icons.items()}
