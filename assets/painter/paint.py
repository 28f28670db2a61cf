"""Paints every texture into assets/textures and writes each block's average colour into assets/blocks.toml."""

import argparse
import re
import tomllib
from pathlib import Path
from random import Random

import building
import furniture
import ground
import icons
import plants
import trees
from canvas import SIZE, Canvas, Colour, encode_png

ASSETS = Path(__file__).resolve().parent.parent
SEED = 7


def paint_all() -> dict[str, Canvas]:
    families = (ground, trees, building, plants, furniture, icons)
    return {name: canvas for family in families for name, canvas in family.paint_all(Random(SEED)).items()}


def with_true_colours(blocks: str, textures: dict[str, Canvas]) -> str:
    """Sets each `colour` line to the average of the block's top texture, and keeps the rest of the text."""

    def update(table: re.Match[str]) -> str:
        (block,) = tomllib.loads(table[0])["block"]
        average = textures[block.get("top", block.get("texture", block["name"]))].average()
        return re.sub(r'(?m)^colour = ".*"', f'colour = "#{bytes(average[:3]).hex()}"', table[0])

    return re.sub(r"(?m)^\[\[block\]\]\n(?:.+\n)+", update, blocks)


def contact_sheet(textures: list[Canvas], columns: int = 14, zoom: int = 2) -> bytes:
    """Every texture two by two, so that seams and repeats show."""
    backdrop, gap = Colour(40, 44, 52), 4
    pitch = 2 * SIZE * zoom + gap

    def pixel(x: int, y: int) -> Colour:
        index = y // pitch * columns + x // pitch
        if index >= len(textures) or min(x % pitch, y % pitch) < gap:
            return backdrop
        texel = textures[index][(x % pitch - gap) // zoom, (y % pitch - gap) // zoom]
        return backdrop.mix(texel.with_alpha(255), texel.alpha / 255)

    width, height = columns * pitch, -(-len(textures) // columns) * pitch
    return encode_png(width, [pixel(x, y) for y in range(height) for x in range(width)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="FILE.png", help="write a contact sheet and change nothing else")
    sheet = parser.parse_args().sheet
    textures = paint_all()
    if sheet:
        sheet.write_bytes(contact_sheet(list(textures.values())))
        return

    (ASSETS / "textures").mkdir(exist_ok=True)
    for name, canvas in textures.items():
        (ASSETS / "textures" / f"{name}.png").write_bytes(canvas.to_png())
    blocks = ASSETS / "blocks.toml"
    blocks.write_text(with_true_colours(blocks.read_text(encoding="utf-8"), textures), encoding="utf-8")


if __name__ == "__main__":
    main()
