"""The twenty building stones: rough, polished, as bricks, carved and as pillars."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import motifs
from canvas import SIZE, Canvas, Colour, Ramp
from ground import layered, mossy, veined
from patterns import border, cells, grain, noise, scatter
from relief import Part, laid, plain, relief

# What a sawn face of a stone shows.
Figure = Callable[[Random, str], Canvas]


def even(random: Random, colour: str) -> Canvas:
    ramp, mottle = Ramp(colour, 0.09), grain(random)
    return Canvas(lambda x, y: ramp(mottle(x, y)))


def flecked(*flecks: tuple[str, int, int]) -> Figure:
    """Crystals or chips in an even body: the colour, number and greatest size in texels of each sort."""

    def figure(random: Random, colour: str) -> Canvas:
        canvas = even(random, colour)
        for fleck, count, size in flecks:
            ramp = Ramp(fleck, 0.08)
            for x, y in scatter(random, count, 2):
                shape = ((0, 0), (1, 0), (1, 1), (0, 1), (2, 1), (2, 0), (1, 2))[:random.randint(1 + size // 3, size)]
                shade, side = ramp(random.uniform(-1, 1)), random.choice((-1, 1))
                for dx, dy in shape:
                    canvas[x + side * dx, y + dy] = shade
        return canvas

    return figure


def banded(contrast: float) -> Figure:
    return lambda random, colour: layered(random, colour, contrast)


def seamed(vein: str, contrast: float) -> Figure:
    return lambda random, colour: veined(random, colour, vein, contrast)


def swirled(streak: str, slant: int, share: float) -> Figure:
    """Clouds, with streaks along one of their contours."""

    def figure(random: Random, colour: str) -> Canvas:
        body, pale = Ramp(colour, 0.2), Ramp(streak, 0.1)
        flow, bend, fade, mottle = noise(random, 3, 6), noise(random, 5), noise(random, 5), grain(random)

        def paint(x: int, y: int) -> Colour:
            depth = flow(x, y + slant * x + round(2 * bend(x, y)))
            shade = body(0.55 * depth + 0.35 * mottle(x, y))
            return shade.mix(pale(0), 0.6) if abs(depth) < share * (0.6 + fade(x, y)) else shade

        return Canvas(paint)

    return figure


def cleaved(random: Random, colour: str) -> Canvas:
    """Slanting crystal faces, each of which takes the light differently."""
    ramp, faces, mottle = Ramp(colour, 0.08), cells(random, 4, 6), grain(random)
    return Canvas(lambda x, y: ramp(0.6 * faces(x + y, y).tone + 0.3 * faces(x + y, y).light + 0.2 * mottle(x, y)))


def porous(random: Random, colour: str) -> Canvas:
    canvas = even(random, colour)
    for x, y in scatter(random, 34, 2):
        for dx in range(random.choice((1, 2, 2, 3))):
            canvas[x + dx, y] = canvas[x + dx, y].lit(-4)
            canvas[x + dx, y + 1] = canvas[x + dx, y + 1].lit(2)
    return canvas


class Stone(NamedTuple):
    colour: str
    figure: Figure
    bond: str
    motif: motifs.Motif
    mortar: str = ""
    plates: tuple[int, int] | None = None  # How it breaks, unless ground.py paints it rough.


STONES = {
    "stone": Stone("8d8e92", even, "running", motifs.squares),
    "slate": Stone("515667", banded(0.13), "roman", motifs.chevrons),
    "granite": Stone("a67f70", flecked(("bc9c8e", 34, 3), ("7d5f58", 26, 2)), "ashlar", motifs.rosette),
    "limestone": Stone("c2bcaa", flecked(("aea793", 12, 3), ("d3cebe", 14, 2)), "snecked", motifs.quatrefoil),
    "basalt": Stone("403f48", flecked(("313038", 26, 2), ("52515b", 12, 1)), "setts", motifs.lozenge),
    "marble": Stone("e8e5df", seamed("bcbcc4", 0.04), "ashlar", motifs.key),
    "obsidian": Stone("2b2140", seamed("57427e", 0.3), "flemish", motifs.star, "584480"),
    "sandstone": Stone("d6bf8a", banded(0.07), "ashlar", motifs.sun),
    "red_sandstone": Stone("ad5c38", banded(0.09), "banded", motifs.rings),
    "ochre_sandstone": Stone("cf9250", banded(0.08), "flemish", motifs.compass),
    "brown_sandstone": Stone("80503a", banded(0.1), "running", motifs.trellis, "a58a6c"),
    "andesite": Stone("748880", flecked(("97a89e", 24, 2), ("5c6e68", 20, 2)), "snecked", motifs.knot, "", (3, 4)),
    "diorite": Stone("c6c8cc", flecked(("e2e3e4", 22, 5), ("85888f", 30, 3)), "running", motifs.rings, "", (3, 3)),
    "tuff": Stone("72705a", flecked(("8d8a70", 11, 7), ("5a5a49", 12, 5)), "banded", motifs.key, "", (2, 4)),
    "calcite": Stone("ecd9c8", cleaved, "setts", motifs.petals, "", (2, 3)),
    "serpentine": Stone("38634c", swirled("7fa880", 1, 0.1), "flemish", motifs.scales, "", (2, 4)),
    "scoria": Stone("733a35", porous, "roman", motifs.pinwheel, "", (4, 5)),
    "amazonite": Stone("6aa39c", swirled("c0e0d2", 0, 0.09), "setts", motifs.waves, "", (3, 5)),
    "sodalite": Stone("435784", swirled("9fb0d0", -1, 0.07), "banded", motifs.star, "", (3, 3)),
    "porphyry": Stone("785c76", flecked(("9e849c", 22, 4), ("674866", 16, 2)), "ashlar", motifs.petals, "", (3, 4)),
}


def rough(random: Random, face: Canvas, across: int, down: int) -> Canvas:
    """Broken into plates, as the rock of the ground is."""
    plates, open_cracks = cells(random, across, down), noise(random, 6)

    def paint(x: int, y: int) -> Colour:
        plate = plates(x, y)
        if plate.edge < 0.4 and open_cracks(x, y) > -0.1:
            return face[x, y].lit(-2)
        return face[x, y].lit(round(0.45 * plate.tone + 0.6 * plate.light))

    return Canvas(paint)


def polished(face: Canvas) -> Canvas:
    """One slab, calmer than the raw stone, with a chamfer."""
    mean = face.average()

    def paint(x: int, y: int) -> Colour:
        edge = -3 if max(x, y) == SIZE - 1 else 2 if min(x, y) == 0 else -1 if max(x, y) == SIZE - 2 else 0
        return face[x, y].mix(mean, 0.4).lit(edge)

    return Canvas(paint)


def carved(slab: Canvas, motif: motifs.Motif) -> Canvas:
    mean = slab.average()
    stone = Part(Canvas(lambda x, y: slab[x, y].mix(mean, 0.5)))

    def design(x: int, y: int) -> Part:
        return stone.at(1) if border(x, y) < 3 else stone.at(1, 1) if motif(x, y) else stone.at(0, -2)

    return relief(design)


def fluted(face: Canvas) -> Canvas:
    mean, flute = face.average(), (1, -3, -2, -1, 0, 1, 2)
    tones = (2, 0, *(flute * 4), 0, -3)
    return Canvas(lambda x, y: face[x, y].mix(mean, 0.4).lit(tones[x]))


def cracked(random: Random, base: Canvas) -> Canvas:
    cracks = cells(random, 2, 2)
    return Canvas(lambda x, y: base[x, y].times(0.66 if cracks(x + y // 3 % 2, y).edge < 0.45 else 0.97))


def flagstones(random: Random, face: Canvas) -> Canvas:
    """Crazy paving, with earth in the joints."""
    flags, earth = cells(random, 3, 3), plain("5c5644", 0.2)

    def paint(x: int, y: int) -> Colour:
        flag = flags(x, y)
        bevel = math.copysign(1, flag.light) if flag.edge < 1.5 else 0
        return earth[x, y] if flag.edge < 0.6 else face[x, y].lit(round(1.4 * flag.tone + bevel))

    return Canvas(paint)


def paint_all(random: Random) -> dict[str, Canvas]:
    textures = {}
    for name, stone in STONES.items():
        dice = Random(name)
        face = stone.figure(dice, stone.colour)
        if stone.plates:
            textures[name] = rough(dice, face, *stone.plates)
        textures[f"polished_{name}"] = polished(face)
        textures[f"{name}_brick"] = laid(dice, face, stone.bond, plain(stone.mortar) if stone.mortar else None)
        textures[f"carved_{name}"] = carved(polished(face), stone.motif)
        textures[f"{name}_pillar"] = fluted(face)

    return textures | {
        "mossy_stone_brick": mossy(random, textures["stone_brick"]),
        "cracked_stone_brick": cracked(random, textures["stone_brick"]),
        "flagstones": flagstones(random, even(random, "99968e")),
        "mud_brick": laid(random, flecked(("b99c68", 20, 2))(random, "997552"), "running", plain("75593f")),
    }
