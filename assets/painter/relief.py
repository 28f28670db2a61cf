"""Made things: parts at different heights, and pieces laid in a bond. Light falls from the upper left."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from canvas import SIZE, Canvas, Colour, Ramp
from patterns import grain


class Part(NamedTuple):
    face: Canvas
    height: int = 0
    tone: int = 0  # In the steps of Colour.lit.

    def at(self, height: int, tone: int = 0) -> "Part":
        return Part(self.face, height, tone)


HOLE = Part(Canvas(), -9)
Design = Callable[[int, int], Part]


def plain(colour: str, contrast: float = 0.07) -> Canvas:
    """One colour, faintly mottled."""
    ramp, mottle = Ramp(colour, contrast), grain(Random(colour))
    return Canvas(lambda x, y: ramp(mottle(x, y)))


def relief(design: Design, first_row: int = 0) -> Canvas:
    """A raised part gets a lit and a shaded edge, and casts a shadow. A design taller than a tile is cut by rows."""
    parts = {(x, y): design(x, first_row + y) for y in range(-1, SIZE + 1) for x in range(-1, SIZE + 1)}

    def paint(x: int, y: int) -> Colour:
        face, height, tone = parts[x, y]
        before = parts[x - 1, y].height, parts[x, y - 1].height
        if max(before) > height:
            tone -= 3
        elif min(before) < height:
            tone += 2
        elif min(parts[x + 1, y].height, parts[x, y + 1].height) < height:
            tone -= 1
        return face[x, y].lit(tone)

    return Canvas(paint)


# A bond is a square of letters in rows. Neighbours with the same letter are one piece, also across the tile's edge.
BONDS = {
    "running": "aaaabbbb aaaabbbb ccddddcc ccddddcc eeeeffff eeeeffff gghhhhgg gghhhhgg",
    "ashlar": "aaaaabbb aaaaabbb aaaaabbb aaaaabbb cdddddcc cdddddcc cdddddcc cdddddcc",
    "flemish": "aaaaaabb aaaaaabb ccddcccc ccddcccc eeeeeeff eeeeeeff gghhgggg gghhgggg",
    "roman": "aaaabbbb ccddddcc eeeeffff gghhhhgg iiiijjjj kkllllkk mmmmnnnn ooppppoo",
    "banded": "aaaabbbb aaaabbbb aaaabbbb ccddddcc effffeee effffeee effffeee ggghhhhg",
    "snecked": "aaaabbbb aaaabbbb aaaaccdd eeffccdd eeffgggg hhhhgggg hhhhiijj kkklllkk",
    "setts": "aaabbbcc aaabbbcc deeefffd deeefffd gghhhiii gghhhiii jkkkllmj jkkkllmj",
    "squares": "aabb aabb ccdd ccdd",
    "small": "abcd efgh ijkl mnop",
}


def laid(random: Random, face: Canvas, bond: str, mortar: Canvas | None = None, variety: int = 1) -> Canvas:
    """Bevelled pieces, each cut from another place of `face`. Without mortar, the joints are in shadow."""
    rows = BONDS[bond].split()
    unit = SIZE // len(rows)
    cuts = {
        letter: (random.randrange(SIZE), random.randrange(SIZE), random.randint(-variety, variety))
        for letter in sorted(set("".join(rows)))
    }

    def piece(x: int, y: int) -> str:
        return rows[y % SIZE // unit][x % SIZE // unit]

    def paint(x: int, y: int) -> Colour:
        here = piece(x, y)
        if piece(x + 1, y) != here or piece(x, y + 1) != here:
            return mortar[x, y] if mortar else face[x, y].lit(-5)
        dx, dy, tone = cuts[here]
        if piece(x - 1, y) != here or piece(x, y - 1) != here:
            tone += 2
        elif piece(x + 2, y) != here or piece(x, y + 2) != here:
            tone -= 1
        return face[x + dx, y + dy].lit(tone)

    return Canvas(paint)
