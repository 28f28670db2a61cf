"""What comes in sixteen colours: wool, plaster, cement, terracotta, tiles, mosaics, glass and cloth."""

from random import Random
from typing import NamedTuple

import motifs
from canvas import CLEAR, SIZE, WHITE, Canvas, Colour, Ramp, rgb
from patterns import aside, border, grain, noise, scatter
from relief import laid, plain


class Dye(NamedTuple):
    colour: str
    glass: str
    accent: str  # Goes with it in a mosaic.
    motif: motifs.Motif
    figure: str = "efe6d2"


DYES = {
    "white": Dye("e9e6df", "f4f2ee", "d2a844", motifs.rosette, "5f82bd"),
    "light_grey": Dye("b9babd", "b4b7bd", "5a7fa8", motifs.trellis),
    "grey": Dye("8e9096", "70737c", "3d3f48", motifs.squares),
    "black": Dye("2c2d34", "22232b", "d2a844", motifs.key),
    "brown": Dye("77513a", "845634", "d9903c", motifs.chevrons),
    "red": Dye("b53d38", "e0403c", "e8b444", motifs.lozenge),
    "orange": Dye("e0812f", "f08a2c", "2f8088", motifs.pinwheel),
    "yellow": Dye("ebc544", "f0cf40", "c8622c", motifs.sun),
    "lime": Dye("8cbf45", "9ade48", "3a7038", motifs.petals),
    "green": Dye("40803f", "48c055", "e0c050", motifs.quatrefoil),
    "cyan": Dye("35a0a8", "38c0c8", "24506e", motifs.scales),
    "light_blue": Dye("7db4e0", "84c4f4", "3b62b5", motifs.waves),
    "blue": Dye("3b62b5", "4070e8", "e8b444", motifs.star),
    "purple": Dye("7d49a8", "a050dc", "e8b444", motifs.knot),
    "magenta": Dye("b9479c", "dc50bc", "562a70", motifs.compass),
    "pink": Dye("e592b0", "f49cc0", "b0446c", motifs.rings),
}


def wool(colour: str) -> Canvas:
    """Knitted: columns of stitches, each a V."""
    stitch = ((1, 0, -1, -2, -1, 0, 1, -1), (1, 1, 0, -1, 0, 1, 0, -2), (0, 1, 1, -1, 1, 1, -1, -2),
              (-1, -1, 0, 0, 0, -1, -1, -1))
    face = plain(colour, 0.05)
    return Canvas(lambda x, y: face[x, y].mix(face[x, y].lit(stitch[y % 4][x % 8]), 0.75))


def plaster(random: Random, colour: str) -> Canvas:
    """Smooth, with the faint sweep of a trowel."""
    ramp, mottle, sweeps = Ramp(colour, 0.055), grain(random), noise(random, 4, 8)
    return Canvas(lambda x, y: ramp(0.6 * mottle(x, y) + 0.5 * sweeps(x, y + x // 2 * 2)))


def cement(random: Random, colour: str) -> Canvas:
    shade, mottle = rgb(colour).mix(rgb("c4bfb4"), 0.22), grain(random)
    return Canvas(lambda x, y: shade.lit(round(0.6 * mottle(x, y) + random.gauss(0, 0.5))))


def terracotta(random: Random, colour: str) -> Canvas:
    """The dye is baked into red clay, which mutes it."""
    ramp = Ramp(bytes(rgb(colour).mix(rgb("96603f"), 0.42)[:3]).hex(), 0.08)
    beds, mottle = noise(random, 2, 16), grain(random)
    canvas = Canvas(lambda x, y: ramp(0.45 * beds(x, y) + 0.4 * mottle(x, y)))
    for point in scatter(random, 10):
        canvas[point] = canvas[point].lit(-2)
    return canvas


def tiles(random: Random, colour: str) -> Canvas:
    """Small glazed squares, each with a glint."""
    grout = plain(bytes(rgb(colour).mix(rgb("b5afa4"), 0.45).times(0.8)[:3]).hex())
    canvas = laid(random, plain(colour, 0.04), "small", grout)
    return Canvas(lambda x, y: canvas[x, y].mix(WHITE, 0.3) if (x % 8, y % 8) in ((1, 1), (2, 1)) else canvas[x, y])


def inks(dye: Dye) -> tuple[Colour, Colour, Colour]:
    """For the levels of a motif."""
    return rgb(dye.colour), rgb(dye.figure), rgb(dye.accent)


def mosaic(random: Random, dye: Dye) -> Canvas:
    """One painted tile. Its corners make a second ornament where four tiles meet."""
    colours, mottle = inks(dye), grain(random)

    def paint(x: int, y: int) -> Colour:
        corner = 31 - aside(x) - aside(y)
        level = dye.motif(x, y) if dye.motif in motifs.ENDLESS or corner > 6 else 2 if corner < 4 else int(corner > 4)
        edge = -2 if max(x, y) == SIZE - 1 else int(min(x, y) == 0)
        return colours[level].lit(edge + round(0.6 * mottle(x, y)))

    return Canvas(paint)


def glass(colour: str, alpha: int) -> Canvas:
    """A pane in a thin frame, with a glint in one corner."""
    pane = rgb(colour)

    def paint(x: int, y: int) -> Colour:
        if border(x, y) == 0:
            return pane.mix(WHITE, 0.3).times(1 if min(x, y) == 0 else 0.8).with_alpha(220)
        if border(x, y) > 2 and x + y in (11, 12, 16):
            return pane.mix(WHITE, 0.6).with_alpha(alpha + 60)
        return pane.with_alpha(alpha)

    return Canvas(paint)


def carpet(dye: Dye) -> Canvas:
    """A close weave with a quiet pattern that runs on from block to block."""
    face = plain(dye.colour, 0.04)
    return Canvas(lambda x, y: face[x, y].lit(motifs.trellis(x, y) - (x + y) % 2 * (y % 2)))


def quilt(dye: Dye) -> Canvas:
    face = plain(dye.colour, 0.04)

    def paint(x: int, y: int) -> Colour:
        seam = min((x + y + 1) % 16, (x - y) % 16)
        return face[x, y].lit(-2 if seam == 0 else 1 if 1 < (x + y + 1) % 16 < 6 else 0)

    return Canvas(paint)


def wax(colour: str) -> Canvas:
    """All of a block that gives light glows, the paler the more, so wax is kept darker than its flame."""
    shade = rgb(colour).times(min(1, 178 / max(rgb(colour)[:3])))
    return Canvas(lambda x, y: shade.lit((1, 0, 0, -1)[(x + 2) % 4] - (y > 28)))


def banner(dye: Dye) -> Canvas:
    """A cloth 20 texels wide, with a hem, a device and a swallow's tail."""
    colours, folds = inks(dye), (0, 1, 1, 0, 0, -1, -1, 0)

    def paint(x: int, y: int) -> Colour:
        hem = min(10 - aside(x), 25.5 + 0.65 * aside(x) - y)
        if hem < 0:
            return CLEAR
        device = aside(x) + abs(y - 13.5) * 0.75
        level = 2 if 1 < hem < 2 or device < 2.2 else int(4 < device < 6)
        return colours[level].lit(folds[x % 8])

    return Canvas(paint)


def paint_all(random: Random) -> dict[str, Canvas]:
    textures = {"glass": glass("cfe6ee", 28), "beeswax": wax("e8cc8c"), "terracotta": terracotta(random, "b06c48")}
    for name, dye in DYES.items():
        textures |= {
            f"{name}_wool": wool(dye.colour),
            f"{name}_carpet": carpet(dye),
            f"{name}_plaster": plaster(random, dye.colour),
            f"{name}_cement": cement(random, dye.colour),
            f"{name}_terracotta": terracotta(random, dye.colour),
            f"{name}_tiles": tiles(random, dye.colour),
            f"{name}_mosaic": mosaic(random, dye),
            f"{name}_glass": glass(dye.glass, 125),
            f"{name}_wax": wax(dye.colour),
            f"{name}_quilt": quilt(dye),
            f"{name}_banner": banner(dye),
        }
    return textures
