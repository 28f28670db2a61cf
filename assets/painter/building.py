"""Brickwork, and walls of timber and plaster."""

from collections.abc import Callable
from random import Random

from canvas import Canvas, rgb
from dyed import plaster
from patterns import aside, border
from relief import Part, laid, plain, relief
from woods import timber

# Where a panel has a brace, besides the beams around it.
BRACES: dict[str, Callable[[int, int], bool]] = {
    "timber_frame": lambda x, y: False,
    "studded_timber_frame": lambda x, y: aside(x) < 2,
    "crossed_timber_frame": lambda x, y: abs(aside(x) - aside(y)) < 2.5,
    "braced_timber_frame": lambda x, y: abs(2 * aside(x) - y) < 3.6,
}


def half_timbered(infill: Canvas, is_brace: Callable[[int, int], bool]) -> Canvas:
    post, beam = Part(timber("walnut"), 1, 1), Part(timber("walnut").turned(), 1, 1)

    def design(x: int, y: int) -> Part:
        if border(x, y) < 2:
            return post if aside(x) > 14 else beam
        return post if is_brace(x, y) else Part(infill)

    return relief(design)


def paint_all(random: Random) -> dict[str, Canvas]:
    infill = plaster(random, "ebe2cc")
    return {name: half_timbered(infill, is_brace) for name, is_brace in BRACES.items()} | {
        "brick": laid(random, plain("a5523f", 0.12), "running", plain("b5a898")),
        "slate_tiles": laid(random, plain("515667", 0.12), "small"),
        "missing": Canvas(lambda x, y: rgb("f020e0" if (x // 8 + y // 8) % 2 else "342434")),
    }
