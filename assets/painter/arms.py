"""Icons of weapons, shields and armour."""

import math
from collections.abc import Callable
from random import Random

from canvas import Canvas, Ramp
from icons import HANDLE, HEADS, INGOTS, Region, diagonal, fill, outlined
from produce import oval

BLADES = {**HEADS, "copper": INGOTS["copper"]}
GUARDS = {"wooden": "8a6238", "stone": "b5b862", "copper": "58a58e", "iron": "6a6e7a", "crystal": "e8bd3e"}

# Each with its trim.
ARMOURS = {
    "hide": ("a9743f", "eadcc0"),
    "copper": (INGOTS["copper"], "58a58e"),
    "iron": (HEADS["iron"], "a8473c"),
    "crystal": (HEADS["crystal"], "e8bd3e"),
}

GRIP = Ramp("6a4428", 0.3)


def bar(start: float, end: float, half_width: float) -> Region:
    return diagonal(lambda along, across: start < along < end and abs(across) < half_width)


def sword(material: str) -> Canvas:
    """A leaf-shaped blade, and a guard that curls towards it. The stone one is a broad slab."""
    width = 3.6 if material == "stone" else 2.3

    def blade(along: float, across: float) -> bool:
        swell = width + 0.9 * math.sin((along + 7) / 25 * math.pi)
        return along > -8 and abs(across) < min(swell, (19 - along) * 0.55)

    ramp, guard = Ramp(BLADES[material], 0.3), Ramp(GUARDS[material], 0.3)
    canvas = fill(fill(Canvas(), GRIP, bar(-16, -8, 1.2)), ramp, diagonal(blade))
    fill(canvas, ramp, bar(-7, 12, 0.5), -0.6)
    fill(canvas, guard, diagonal(lambda along, across: abs(along + 8.5 - across**2 / 22) < 1.5 and abs(across) < 6))
    return fill(canvas, guard, diagonal(oval(-17, 0, 2.2, 2.2)))


def spear(material: str) -> Canvas:
    def head(along: float, across: float) -> bool:
        return abs(across) < min((along - 7) * 1.1, (20.5 - along) * 0.42)

    canvas = fill(fill(Canvas(), HANDLE, bar(-20, 10, 1.1), 0.2), Ramp(BLADES[material], 0.3), diagonal(head))
    return fill(canvas, Ramp(GUARDS[material], 0.3), bar(4.5, 8, 1.9))


def bow() -> Canvas:
    """It shoots towards the upper left."""
    def limb(half_width: float, length: float) -> Region:
        return diagonal(lambda along, across: abs(across + 7 - along**2 / 23) < half_width and abs(along) < length)

    canvas = fill(Canvas(), Ramp("eadcc0"), diagonal(lambda along, across: abs(along) < 15.5 and 3.2 < across < 3.9))
    return fill(fill(canvas, Ramp("a9743f", 0.3), limb(1.7, 16)), GRIP, limb(2, 3))


def arrow() -> Canvas:
    def vanes(along: float, across: float) -> bool:
        return abs(across) < 3.4 and -13.5 < along + abs(across) < -6

    canvas = fill(Canvas(), Ramp("f2ece0"), diagonal(vanes))
    fill(canvas, Ramp("d8553c"), diagonal(lambda along, across: vanes(along, across) and across > 0))
    fill(canvas, HANDLE, bar(-16, 11, 0.8), 0.4)
    point = diagonal(lambda along, across: along > 9 and abs(across) < (17 - along) * 0.45)
    return fill(canvas, Ramp(HEADS["stone"], 0.3), point)


def shield() -> Canvas:
    """Round boards, with a sun painted on them."""
    def sun(x: float, y: float) -> bool:
        rays = math.cos(8 * math.atan2(y - 15.5, x - 15.5))
        return math.hypot(x - 15.5, y - 15.5) < 7.5 + 2.2 * rays

    boards, face = Ramp("3f6a8c", 0.22), oval(15.5, 15.5, 12, 12)
    canvas = fill(fill(Canvas(), HANDLE, oval(15.5, 15.5, 14.4, 14.4), 0.1), boards, face)
    fill(canvas, boards, lambda x, y: face(x, y) and x % 6 == 0, -0.8)
    return fill(fill(canvas, Ramp("e8bd3e"), sun), Ramp("c09a5e", 0.35), oval(15.5, 15.5, 3.2, 3.2), -0.2)


# The pieces take the distance from the middle, and the row.


def helmet(side: float, y: float) -> bool:
    dome = oval(0, 16, 11.5, 11)(side, y) if y < 16 else side < 11.5 and y < 26
    return dome and not (y > 17 and side < 7 and (side > 1 or y > 22))


def coat(side: float, y: float) -> bool:
    sleeve = side < 14 and 5 + max(side - 8, 0) * 0.6 < y < 16
    return (sleeve or (side < 8 + max(y - 21, 0) / 4 and 5 < y < 29)) and y > 10 - side * 1.1


def leggings(side: float, y: float) -> bool:
    return 3 < y < 29 and side < min(8 + y / 9, 10) and (y < 13 or side > (y - 11) / 6)


def boots(side: float, y: float) -> bool:
    return side > 2 and 7 < y < 26 and (side < 9.5 or oval(9, 25, 5.5, 7)(side, y))


PIECES: dict[str, tuple[Region, Callable[[float, float], bool]]] = {
    "helmet": (helmet, lambda side, y: 14 < y < 18 or (side < 1 and y < 18)),
    "coat": (coat, lambda side, y: (19 < y < 23) or y < 12.5 - side * 1.1),
    "leggings": (leggings, lambda side, y: y < 7 or 18 < y < 21),
    "boots": (boots, lambda side, y: y < 11),
}


def piece(name: str, colour: str, trim: str) -> Canvas:
    shape, is_trim = PIECES[name]
    canvas = fill(Canvas(), Ramp(colour, 0.3), lambda x, y: shape(abs(x - 15.5), y))
    return fill(canvas, Ramp(trim, 0.22), lambda x, y: shape(abs(x - 15.5), y) and is_trim(abs(x - 15.5), y))


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = {
        **{f"{material}_sword": sword(material) for material in BLADES},
        **{f"{material}_spear": spear(material) for material in BLADES},
        "bow": bow(),
        "arrow": arrow(),
        "shield": shield(),
        **{f"{material}_{name}": piece(name, *colours) for material, colours in ARMOURS.items() for name in PIECES},
    }
    return {name: outlined(icon) for name, icon in icons.items()}
