"""A door and a trapdoor for each wood, in its own manner, and for the metals.

A door is 32 by 64, with its hinges on the left. The edges of a leaf show the outer six texels of its face, so no
opening reaches them.
"""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from canvas import SIZE, Canvas
from metals import BRASS, METALS, WROUGHT, sheet
from patterns import aside, border, radius
from relief import HOLE, Part, plain, relief
from woods import timber

HEIGHT = 2 * SIZE
IRON, GILT, PAPER = Part(WROUGHT, 4), Part(BRASS, 4), Part(plain("f1e9d6", 0.03))


class Joinery(NamedTuple):
    """The parts that a leaf is put together from."""

    upright: Canvas
    level: Canvas

    def stile(self) -> Part:
        return Part(self.upright, 3)

    def rail(self) -> Part:
        return Part(self.level, 3)

    def frame(self, x: int, y: int, height: int, width: int = 5) -> Part | None:
        if aside(x) > 16 - width:
            return self.stile()
        return self.rail() if min(y, height - 1 - y) < width else None

    def boards(self, across: int, width: int) -> Part:
        return Part(self.upright, 1, -4 if across % width == width - 1 else -(across // width % 2))

    def panel(self, inset: float) -> Part:
        """A raised field in a groove, by the distance inside its edge."""
        return self.stile() if inset < 0 else Part(self.upright, 1, -2) if inset < 2 else Part(self.upright, 2)

    def slats(self, y: int) -> Part:
        return Part(self.level, 1, (-5, -1, 1, 2)[y % 4])


Leaf = Callable[[Joinery, int, int], Part]


def inside(across: float, y: int, left: float, right: float, top: int, bottom: int) -> float:
    return min(across - left, right - across, y - top, bottom - y)


def strap(x: int, y: int, row: int, length: int) -> Part | None:
    """A hinge of three rows, with nails, that ends in a point."""
    if 0 <= x < length + (y == row) and abs(y - row) <= 1:
        return IRON.at(4, 5) if y == row and x % 6 == 2 else IRON
    return None


def ring(x: int, y: int, centre_x: float, centre_y: float) -> Part | None:
    return IRON.at(5, 2) if 1.9 < math.hypot(x - centre_x, y - centre_y) < 3.7 else None


def knob(x: int, y: int) -> Part | None:
    return GILT if math.hypot(x - 27.5, y - 34.5) < 2 else None


def pull(x: int, y: int) -> Part | None:
    return IRON.at(5, 1) if x in (27, 28) and 31 <= y < 39 else None


def arched_door(wood: Joinery, x: int, y: int) -> Part:
    arch = math.hypot(aside(x), min(y - 15, 0))
    if arch < 9 and y < 27:
        return wood.stile() if aside(x) < 1 or y in (16, 17) else HOLE
    return knob(x, y) or wood.panel(inside(aside(x), y, 1.5, 10.5, 34, 57))


def glazed_door(wood: Joinery, x: int, y: int) -> Part:
    if aside(x) < 10 and 6 <= y < 40:
        return wood.rail() if aside(x) < 1 or y % 12 in (4, 5) else HOLE
    return knob(x, y) or wood.panel(inside(x, y, 6, 25, 45, 58))


def ledged_door(wood: Joinery, x: int, y: int) -> Part:
    if min(abs(y - 10), abs(y - 53)) <= 3 and aside(x) < 15:
        return strap(x, y, 10, 21) or strap(x, y, 53, 21) or wood.rail().at(3, 1)
    if 13 < y < 50 and abs(x - 26 + (y - 13) * 0.58) < 3:
        return wood.stile().at(2, 1)
    return pull(x, y) or wood.boards(x, 8)


def lattice(wood: Joinery, x: int, y: int) -> Part:
    return wood.stile().at(2) if min((x + y + 1) % 10, (x - y + 1) % 10) < 2 else HOLE


def lattice_door(wood: Joinery, x: int, y: int) -> Part:
    if frame := pull(x, y) or wood.frame(x, y, HEIGHT, 6):
        return frame
    return lattice(wood, x, y) if y < 38 else wood.rail() if y < 43 else wood.boards(x - 6, 5)


def louvred_door(wood: Joinery, x: int, y: int) -> Part:
    return knob(x, y) or wood.frame(x, y, HEIGHT) or (wood.rail() if 33 <= y < 37 else wood.slats(y - 1))


def screen(wood: Joinery, x: int, y: int) -> Part:
    return wood.stile().at(0, -3) if x in (11, 20) or y % 9 == 2 else PAPER


def paper_door(wood: Joinery, x: int, y: int) -> Part:
    if x in (29, 30) and 31 <= y < 38:
        return wood.stile().at(2, -4)
    return wood.frame(x, y, HEIGHT, 3) or (screen(wood, x, y) if y < 47 else wood.panel(inside(x, y, 3, 28, 50, 60)))


def studded(wood: Joinery, x: int, y: int) -> Part:
    return IRON.at(4, 4) if x % 8 in (3, 4) and y % 8 in (3, 4) else wood.boards(x, 8).at(1, -4 if x % 8 == 7 else 1)


def castle_door(wood: Joinery, x: int, y: int) -> Part:
    if (inset := inside(x, y, 9, 22, 15, 27)) >= 0:
        return HOLE if inset >= 2 and x % 4 in (3, 0) else IRON
    if 14 < y < 40:
        return ring(x, y, 24.5, 34.5) or wood.boards(x, 8).at(1, -4 if x % 8 == 7 else 1)
    return strap(x, y, 8, SIZE) or strap(x, y, 56, SIZE) or studded(wood, x, y)


def town_door(wood: Joinery, x: int, y: int) -> Part:
    fan = math.hypot(aside(x), y - 16)
    if fan < 10 and y < 16:
        return GILT.at(2) if fan < 3.4 or abs(aside(x) - (16 - y) * 0.6) < 0.7 else HOLE
    if aside(x) < 5 and 37 <= y < 40:
        return GILT
    return knob(x, y) or wood.panel(max(inside(aside(x), y, 1.5, 10.5, *rows) for rows in ((20, 34), (42, 58))))


def porthole(wood: Joinery, x: int, y: int) -> Part | None:
    reach = radius(x, y)
    return HOLE if reach < 5.6 else GILT if reach < 7.6 else None


def chevron_door(wood: Joinery, x: int, y: int) -> Part:
    return knob(x, y) or wood.frame(x, y, HEIGHT, 4) or porthole(wood, x, y - 2) or wood.boards(y + int(aside(x)), 7)


def saltire(wood: Joinery, x: int, y: int) -> Part:
    return wood.stile().at(2, 1) if abs(aside(x) - aside(y)) < 2.5 else wood.boards(x - 4, 6)._replace(height=0)


def stable_door(wood: Joinery, x: int, y: int) -> Part:
    if y == SIZE - 1:
        return wood.rail().at(2, -4)
    if frame := pull(x, y - 3) or strap(x, y, 2, 9) or strap(x, y, 61, 9) or wood.frame(x, y % SIZE, SIZE, 4):
        return frame
    if y >= SIZE:
        return saltire(wood, x, y - SIZE)
    is_heart = math.hypot(aside(x) - 2.6, y - 12.5) < 3 or (13 < y and aside(x) + y < 20)
    return HOLE if is_heart else wood.boards(x - 4, 6)


def riveted(metal: Joinery, x: int, y: int, height: int) -> Part | None:
    if min(x, y, SIZE - 1 - x, height - 1 - y) == 2 and x % 9 == 2 and y % SIZE % 9 == 2:
        return metal.stile().at(4, 1)
    return metal.frame(x, y, height)


def plate_door(metal: Joinery, x: int, y: int) -> Part:
    if inside(x, y, 7, 24, 8, 23) >= 0:
        return metal.stile() if x % 5 in (0, 1) else HOLE
    return pull(x, y) or riveted(metal, x, y, HEIGHT) or metal.panel(inside(x, y, 6, 25, 30, 56))


def quartered_hatch(wood: Joinery, x: int, y: int) -> Part:
    return wood.frame(x, y, SIZE, 6) or (wood.rail() if min(aside(x), aside(y)) < 2 else HOLE)


def panelled_hatch(wood: Joinery, x: int, y: int) -> Part:
    return HOLE if aside(x) + aside(y) < 6 else wood.panel(border(x, y) - 4)


def ledged_hatch(wood: Joinery, x: int, y: int) -> Part:
    return strap(x, y, 6, 26) or strap(x, y, 25, 26) or wood.boards(x, 8)


def lattice_hatch(wood: Joinery, x: int, y: int) -> Part:
    return wood.frame(x, y, SIZE, 6) or lattice(wood, x, y)


def louvred_hatch(wood: Joinery, x: int, y: int) -> Part:
    return wood.frame(x, y, SIZE, 4) or wood.slats(y)


def paper_hatch(wood: Joinery, x: int, y: int) -> Part:
    return wood.frame(x, y, SIZE, 3) or screen(wood, x, y)


def castle_hatch(wood: Joinery, x: int, y: int) -> Part:
    if 7 < min(x, y) and max(x, y) < 24:
        return ring(x, y, 15.5, 15.5) or wood.boards(x, 8).at(1, -4 if x % 8 == 7 else 1)
    return studded(wood, x, y)


def coffered_hatch(wood: Joinery, x: int, y: int) -> Part:
    return GILT if radius(x, y) < 2 else wood.panel(min(aside(x), aside(y), 14 - aside(x), 14 - aside(y)) - 1.5)


def chevron_hatch(wood: Joinery, x: int, y: int) -> Part:
    return wood.frame(x, y, SIZE, 4) or porthole(wood, x, y) or wood.boards(y + int(aside(x)), 7)


def stable_hatch(wood: Joinery, x: int, y: int) -> Part:
    return wood.frame(x, y, SIZE, 4) or saltire(wood, x, y)


def plate_hatch(metal: Joinery, x: int, y: int) -> Part:
    is_slot = border(x, y) > 7 and y % 6 in (2, 3, 4, 5)
    return riveted(metal, x, y, SIZE) or (HOLE if is_slot else metal.stile().at(2, -1))


DESIGNS: dict[str, tuple[Leaf, Leaf]] = {
    "oak": (arched_door, quartered_hatch),
    "birch": (glazed_door, panelled_hatch),
    "spruce": (ledged_door, ledged_hatch),
    "acacia": (lattice_door, lattice_hatch),
    "palm": (louvred_door, louvred_hatch),
    "cherry": (paper_door, paper_hatch),
    "walnut": (castle_door, castle_hatch),
    "mahogany": (town_door, coffered_hatch),
    "olive": (chevron_door, chevron_hatch),
    "ash": (stable_door, stable_hatch),
} | {metal: (plate_door, plate_hatch) for metal in METALS}


def hung(leaf: Leaf, joinery: Joinery, height: int, first_row: int = 0) -> Canvas:
    """Nothing lies beyond the leaf, so its outer edges are bevelled."""
    return relief(lambda x, y: leaf(joinery, x, y) if 0 <= x < SIZE and 0 <= y < height else HOLE, first_row)


def paint_all(_: Random) -> dict[str, Canvas]:
    textures = {}
    for name, (door, hatch) in DESIGNS.items():
        face = sheet(name) if name in METALS else timber(name)
        joinery = Joinery(face, face.turned())
        textures[f"{name}_door_upper"] = hung(door, joinery, HEIGHT)
        textures[f"{name}_door_lower"] = hung(door, joinery, HEIGHT, SIZE)
        textures[f"{name}_trapdoor"] = hung(hatch, joinery, SIZE)
    return textures
