"""Decodes chunks, column records and columns."""

import io
import itertools
import struct
from dataclasses import dataclass

import zstandard

SIDE = 32
AREA = SIDE * SIDE
UNIFORM, SPARSE, RUNS, DENSE, SKIP, REPEAT, SHIFT = range(7)  # The kinds of shape.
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


def decode_row(kind: int, marked: list[int], values: tuple[int, ...]) -> list[int]:
    if kind == DENSE:
        return list(values)
    row = [values[0]] * SIDE
    for cell, value in zip(marked, values[1:]):
        end = cell + 1 if kind == SPARSE else SIDE
        row[cell:end] = [value] * (end - cell)
    return row


def decode_chunk(frame: bytes) -> Chunk:
    source = unpack(frame)
    palette = read(source, "H", *read(source, "H"))
    if len(palette) == 1:
        return [palette[0]] * (AREA * SIDE)

    lengths = read(source, "H", 3)
    slices = read(source, "B", SIDE)
    shapes, gaps, shifts = (iter(source.read(length)) for length in lengths)

    def values(count: int) -> tuple[int, ...]:
        return tuple(palette[index] for index in read(source, "H" if len(palette) > 256 else "B", count))

    cells: Chunk = []
    for slice_kind in slices:
        usual = list(values(1)) * SIDE
        rows = [usual] * SIDE if slice_kind == UNIFORM else []
        while len(rows) < SIDE:
            kind, count = divmod(next(shapes), 32)
            if kind == SKIP:
                rows += [usual] * (count or SIDE - len(rows))
                continue
            if kind <= DENSE:
                row_kind, marked = kind, list(itertools.accumulate(itertools.islice(gaps, count)))
                row_values = values(SIDE if kind == DENSE else 1 + count)
            elif kind == SHIFT:
                marked = [(cell + next(shifts)) % SIDE for cell in marked]
            rows.append(decode_row(row_kind, marked, row_values))
        cells += itertools.chain(*(zip(*rows) if slice_kind == ALONG_Z else rows))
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
