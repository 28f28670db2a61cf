"""Paints every texture into assets/textures."""

import argparse
import re
from pathlib import Path
from random import Random

import building
import doors
import dyed
import furniture
import garden
import ground
import icons
import lights
import metals
import plants
import roofs
import stones
import trades
import trees
import woods
from canvas import SIZE, Canvas, Colour, encode_png

TEXTURES = Path(__file__).resolve().parent.parent / "textures"
TOPICS = (ground, stones, building, roofs, woods, doors, metals, dyed, trees, plants, garden, furniture, trades, lights,
          icons)
SEED = 7


def paint_all() -> dict[str, Canvas]:
    textures: dict[str, Canvas] = {}
    for topic in TOPICS:
        painted = topic.paint_all(Random(SEED))
        assert not painted.keys() & textures.keys(), f"{topic.__name__} paints a name that is taken"
        textures |= painted
    return textures


def contact_sheet(textures: list[Canvas], columns: int = 12, zoom: int = 2) -> bytes:
    """Every texture two by two, so that seams and repeats show."""
    backdrop, gap = Colour(70, 86, 104), 4
    blank, width = bytes(backdrop), columns * (2 * SIZE * zoom + gap)

    def line_of(texture: Canvas, y: int) -> bytes:
        texels = (texture[x, y] for x in range(SIZE))
        return 2 * b"".join(zoom * bytes(backdrop.mix(texel.with_alpha(255), texel.alpha / 255)) for texel in texels)

    bands = []
    for first in range(0, len(textures), columns):
        lines = ((gap * blank).join(line_of(each, y) for each in textures[first:first + columns]) for y in range(SIZE))
        bands.append(2 * b"".join(zoom * (line + blank * (width - len(line) // 4)) for line in lines))
    return encode_png(width, (gap * width * blank).join(bands))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="FILE.png", help="write a contact sheet and change nothing else")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the textures whose names match")
    parser.add_argument("--out", type=Path, default=TEXTURES, metavar="FOLDER", help="where the textures go")
    options = parser.parse_args()
    textures = {name: canvas for name, canvas in paint_all().items() if re.search(options.only, name)}
    if not textures:
        parser.error(f"no texture's name matches {options.only}")
    if options.sheet:
        options.sheet.write_bytes(contact_sheet(list(textures.values())))
        return

    options.out.mkdir(parents=True, exist_ok=True)
    for name, canvas in textures.items():
        (options.out / f"{name}.png").write_bytes(canvas.to_png())


if __name__ == "__main__":
    main()
