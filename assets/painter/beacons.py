"""The crystal of a beacon, and the lamps and chimes of the towers."""

from random import Random

from canvas import WHITE, Canvas, Colour, Ramp, rgb
from patterns import aside, border, cells, radius

BRONZE = Ramp("a07c3c", 0.3)
CHIMES = ("f04438", "f8c828", "40d858", "4880ff")


def crystal(random: Random, colour: str, glare: float) -> Canvas:
    """Facets with bright edges."""
    ramp, facets = Ramp(colour, 0.3), cells(random, 4)
    return Canvas(lambda x, y: ramp(facets(x, y).tone).mix(WHITE, glare * (1.0 if facets(x, y).edge < 0.5 else 0.4)))


def framed(colour: str, lit: bool, mark: set[tuple[int, int]]) -> Canvas:
    """A pane in bronze. Unlit, only its mark has colour; lit, all of it glows and the mark is white."""
    glow = rgb(colour)

    def paint(x: int, y: int) -> Colour:
        if border(x, y) < 3:
            return BRONZE(0.7 if min(x, y) == 0 else -0.7 if border(x, y) == 2 else 0)
        if (x, y) in mark:
            return WHITE if lit else glow.times(0.6)
        return glow.mix(WHITE, max(0, 4 - int(radius(x, y) / 4)) / 7) if lit else glow.mix(rgb("101018"), 0.86)

    return Canvas(paint)


def bars(count: int) -> set[tuple[int, int]]:
    """A chime has as many as its tone, so that it can be told without its colour."""
    left = 17 - count * 5 // 2
    return {(left + 5 * bar + x, y) for bar in range(count) for x in range(3) for y in range(8, 24)}


def paint_all(random: Random) -> dict[str, Canvas]:
    diamond = {(x, y) for x in range(32) for y in range(32) if 6 < aside(x) + aside(y) < 11}
    textures = {
        "beacon_cold": crystal(random, "4a78b8", 0.3),
        "beacon_alight": crystal(random, "ffd878", 0.8),
        "beacon_lamp": framed("38f0a0", False, diamond),
        "beacon_lamp_lit": framed("38f0a0", True, diamond),
    }
    for tone, colour in enumerate(CHIMES, 1):
        textures[f"beacon_chime_{tone}"] = framed(colour, False, bars(tone))
        textures[f"beacon_chime_{tone}_lit"] = framed(colour, True, bars(tone))
    return textures
