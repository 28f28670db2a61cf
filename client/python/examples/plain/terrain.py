"""Decodes chunks, column records and columns."""

import io
import itertools
import struct
from dataclasses import dataclass

import zstandard

SIDE = 32
AREA = SIDE * SIDE
UNIFORM, SPARSE, RUNS, DENSE = range(4)  # The kinds of row.
ALONG_X, ALONG_Z = 1, 2  # The kinds of slice that are not uniform.
ESCAPE = -128

Chunk = list[int]  # A state for each cell, at (y * 32 + z) * 32 + x.


def read(source: io.BytesIO, code: str, count: int = 1) -> tuple[int, ...]:
    layout = struct.Struct(f"<{count}{code}")
    return layout.unpack(source.read(layout.size))


def unpack(frame: bytes) -> io.BytesIO:
    source = io.BytesIO(zstandard.ZstdDecompressor().decompress(frame))
    if read(source, "B") != (1,):
        raise ValueError("the terrain is in an unknown format")
    return source


def decode_row(kind: int, listed: list[int], values: tuple[int, ...]) -> list[int]:
    if kind == DENSE:
        return list(values)
    row = [values[0]] * SIDE
    for cell, value in zip(listed, values[1:]):
        end = cell + 1 if kind == SPARSE else SIDE
        row[cell:end] = [value] * (end - cell)
    return row


def decode_chunk(frame: bytes) -> Chunk:
    source = unpack(frame)
    palette = read(source, "H", *read(source, "H"))
    if len(palette) == 1:
        return [palette[0]] * (AREA * SIDE)

    slices = read(source, "B", SIDE)
    shapes = read(source, "B", SIDE * sum(kind != UNIFORM for kind in slices))
    rows = iter([(shape >> 5, list(itertools.accumulate(read(source, "B", shape & 31)))) for shape in shapes])

    def values(count: int) -> tuple[int, ...]:
        return tuple(palette[index] for index in read(source, "H" if len(palette) > 256 else "B", count))

    cells: Chunk = []
    for slice_kind in slices:
        if slice_kind == UNIFORM:
            cells += values(1) * AREA
            continue
        grid = [decode_row(kind, listed, values(SIDE if kind == DENSE else 1 + len(listed)))
                for kind, listed in itertools.islice(rows, SIDE)]
        cells += itertools.chain(*(grid if slice_kind == ALONG_X else zip(*grid)))
    return cells


def predict(heights: list[int]) -> int:
    """The guess at the next height."""
    if len(heights) < SIDE:
        return heights[-1] if heights else 0
    north, west = heights[-SIDE], heights[-1]
    if len(heights) % SIDE == 0:
        return north
    return sorted([north, west, north + west - heights[-SIDE - 1]])[1]


@dataclass
class Column:
    floor: int
    sky_heights: list[int]  # These two go by z * 32 + x.
    biomes: bytes
    chunks: dict[int, Chunk]


def decode_column(data: bytes) -> Column:
    source = io.BytesIO(data)
    (floor,) = read(source, "h")
    record = unpack(source.read(*read(source, "I")))
    heights: list[int] = []
    for _ in range(AREA):
        (difference,) = read(record, "b")
        heights += read(record, "h") if difference == ESCAPE else [predict(heights) + difference]

    column = Column(floor, heights, record.read(AREA), {})
    while source.tell() < len(data):
        (y,) = read(source, "h")
        column.chunks[y] = decode_chunk(source.read(*read(source, "I")))
    return column
