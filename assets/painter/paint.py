"""Paints every texture into assets/textures. Each module of this folder that has a `paint_all` is a topic."""

import argparse
import importlib
import re
from pathlib import Path
from random import Random

from canvas import SIZE, Canvas, Colour, encode_png

PAINTER = Path(__file__).resolve().parent
TEXTURES = PAINTER.parent / "textures"
SEED = 7


def topics() -> list[str]:
    others = sorted(path.stem for path in PAINTER.glob("*.py") if path.name != Path(__file__).name)
    return [name for name in others if hasattr(importlib.import_module(name), "paint_all")]


def paint_topics(names: list[str]) -> dict[str, Canvas]:
    textures: dict[str, Canvas] = {}
    for topic in map(importlib.import_module, names):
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
    parser.add_argument("--topic", action="append", choices=topics(), help="only what this module paints")
    parser.add_argument("--out", type=Path, default=TEXTURES, metavar="FOLDER", help="where the textures go")
    options = parser.parse_args()
    painted = paint_topics(options.topic or topics())
    textures = {name: canvas for name, canvas in painted.items() if re.search(options.only, name)}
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
