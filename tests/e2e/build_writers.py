"""Writes small builds of other games, from their formats' specifications."""

import gzip
import itertools
import json
import struct

Cell = tuple[int, int, int]


def text(value: str) -> bytes:
    return struct.pack(">H", len(value.encode())) + value.encode()


def tag(value: object) -> tuple[int, bytes]:
    """The type and the payload of NBT for a value. A pair of a struct's code and a number is a byte or a short."""
    match value:
        case ("b" | "h" as code, int(number)):
            return {"b": 1, "h": 2}[code], struct.pack(">" + code, number)
        case int():
            return 3, struct.pack(">i", value)
        case bytes():
            return 7, struct.pack(">i", len(value)) + value
        case str():
            return 8, text(value)
        case list():
            tags = [tag(each) for each in value]
            return 9, struct.pack(">bi", tags[0][0] if tags else 0, len(tags)) + b"".join(body for _, body in tags)
        case dict():
            named = {name: tag(each) for name, each in value.items()}
            return 10, b"".join(bytes([kind]) + text(name) + body for name, (kind, body) in named.items()) + b"\0"
        case tuple():
            return 11, struct.pack(f">i{len(value)}i", len(value), *value)
    raise TypeError(value)


def sign(cell: Cell, *lines: str) -> dict[str, object]:
    return {"Id": "minecraft:sign", "Pos": cell} | {f"Text{n}": json.dumps(line) for n, line in enumerate(lines, 1)}


def chest(cell: Cell, **counts: int) -> dict[str, object]:
    return {"Id": "minecraft:chest", "Pos": cell,
            "Items": [{"Slot": ("b", slot), "id": f"minecraft:{item}", "Count": ("b", count)}
                      for slot, (item, count) in enumerate(counts.items())]}


def schem_file(size: Cell, blocks: dict[Cell, str], *block_entities: dict[str, object], rest: str = "air") -> bytes:
    """Sponge's version 2, with fewer than 128 states. A name with no namespace is Minecraft's."""
    palette = list(dict.fromkeys([rest, *blocks.values()]))
    cells = bytearray(size[0] * size[1] * size[2])
    for (x, y, z), block in blocks.items():
        cells[(y * size[2] + z) * size[0] + x] = palette.index(block)
    _, body = tag({"Version": 2, "DataVersion": 2975, "BlockData": bytes(cells), "BlockEntities": list(block_entities),
                   "Palette": {block if ":" in block else f"minecraft:{block}": n for n, block in enumerate(palette)},
                   **{side: ("h", length) for side, length in zip(("Width", "Height", "Length"), size)}})
    return gzip.compress(b"\x0a" + text("Schematic") + body)


def structure_file(size: Cell, blocks: dict[Cell, str]) -> bytes:
    """Of blocks without properties. The cells that it does not list are to be left alone."""
    palette = sorted(set(blocks.values()))
    _, body = tag({"DataVersion": 2975, "size": list(size), "entities": [],
                   "palette": [{"Name": block if ":" in block else f"minecraft:{block}"} for block in palette],
                   "blocks": [{"pos": list(cell), "state": palette.index(block)} for cell, block in blocks.items()]})
    return gzip.compress(b"\x0a" + text("") + body)


def vox_file(size: Cell, voxels: dict[Cell, Cell]) -> bytes:
    """One model of these colours, in MagicaVoxel's axes: Z is up."""
    def chunk(name: str, content: bytes, children: bytes = b"") -> bytes:
        return name.encode() + struct.pack("<ii", len(content), len(children)) + content + children

    colours = sorted(set(voxels.values()))
    cells = b"".join(bytes([*cell, colours.index(colour) + 1]) for cell, colour in voxels.items())
    palette = b"".join(bytes([*colour, 255]) for colour in itertools.islice(itertools.cycle(colours), 256))
    model = chunk("SIZE", struct.pack("<3i", *size)) + chunk("XYZI", struct.pack("<i", len(voxels)) + cells)
    return b"VOX " + struct.pack("<i", 150) + chunk("MAIN", b"", model + chunk("RGBA", palette))
