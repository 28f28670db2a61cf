"""Reads MagicaVoxel's .vox files: every visible model, where the scene puts it, in the file's colours."""

import itertools
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

Vector = tuple[int, int, int]
Colour = tuple[int, int, int]

MAX_FILE_BYTES = 256 << 20
MAX_VOXELS = 4_000_000  # A model that the scene shows twice counts twice.
MAX_NODES = 100_000
MAX_DEPTH = 200


class VoxError(ValueError):
    """The file cannot be read, and the message says why."""


def _default_palette() -> list[Colour]:
    """A colour cube without black, then ramps of red, green, blue and grey. Index 0 is not used."""
    steps = range(0xFF, -1, -0x33)
    cube = [(red, green, blue) for red in steps for green in steps for blue in steps]
    ramp = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
    hues = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]
    return [(0, 0, 0), *cube[:-1], *((r * level, g * level, b * level) for r, g, b in hues for level in ramp)]


class _Reader:
    def __init__(self, data: bytes, what: str) -> None:
        self.rest = memoryview(data)
        self.what = what

    def take(self, count: int) -> bytes:
        if not 0 <= count <= len(self.rest):
            raise VoxError(f"{self.what} is cut short: {count} bytes are called for, and {len(self.rest)} are left")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return bytes(taken)

    def number(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def text(self) -> str:
        return self.take(self.number()).decode(errors="replace")

    def attributes(self) -> dict[str, str]:
        return {self.text(): self.text() for _ in range(self.number())}


class _Transform(NamedTuple):
    """Part n of the result is `signs[n]` times part `axes[n]` of the vector, plus `shift[n]`."""

    axes: tuple[int, ...] = (0, 1, 2)
    signs: tuple[int, ...] = (1, 1, 1)
    shift: tuple[int, ...] = (0, 0, 0)

    @staticmethod
    def of_frame(frame: dict[str, str]) -> "_Transform":
        try:
            bits = int(frame.get("_r", "4"))
            x, y, z = map(int, frame.get("_t", "0 0 0").split())
        except ValueError:
            raise VoxError(f"a transform is not made of whole numbers: {frame}") from None
        first, second = bits & 3, bits >> 2 & 3
        if first == second or 3 in (first, second):
            raise VoxError(f"{bits} is not a rotation")
        signs = tuple(-1 if bits >> bit & 1 else 1 for bit in (4, 5, 6))
        return _Transform((first, second, 3 - first - second), signs, (x, y, z))

    def after(self, inner: "_Transform") -> "_Transform":
        rows = list(zip(self.axes, self.signs, self.shift))
        return _Transform(tuple(inner.axes[axis] for axis in self.axes),
                          tuple(sign * inner.signs[axis] for axis, sign, _ in rows),
                          tuple(sign * inner.shift[axis] + shift for axis, sign, shift in rows))

    def move_cell(self, cell: Vector) -> Vector:
        """The cell from 0 to 1, mirrored, is the one from -1 to 0."""
        x, y, z = (shift + (cell[axis] if sign > 0 else -1 - cell[axis])
                   for axis, sign, shift in zip(self.axes, self.signs, self.shift))
        return x, y, z


@dataclass
class _Node:
    hidden: bool
    layer: int = -1
    transform: _Transform = _Transform()
    children: list[int] = field(default_factory=list)
    model: int | None = None


class _Scene:
    def __init__(self) -> None:
        self.sizes: list[Vector] = []
        self.models: list[bytes] = []
        self.nodes: dict[int, _Node] = {}
        self.hidden_layers: set[int] = set()
        self.palette = _default_palette()

    def add(self, name: bytes, chunk: _Reader) -> None:
        """Materials, cameras, notes and whatever a later editor adds do not matter here."""
        if name == b"SIZE":
            self.sizes.append((chunk.number(), chunk.number(), chunk.number()))
        elif name == b"XYZI":
            self.models.append(chunk.take(4 * chunk.number()))
            if len(self.models) != len(self.sizes):
                raise VoxError("a model's XYZI chunk does not follow one SIZE chunk")
        elif name == b"RGBA":
            self.palette[1:] = [(r, g, b) for r, g, b, _ in struct.iter_unpack("4B", chunk.take(4 * 255))]
        elif name == b"LAYR":
            layer = chunk.number()
            if chunk.attributes().get("_hidden") == "1":
                self.hidden_layers.add(layer)
        elif name in (b"nTRN", b"nGRP", b"nSHP"):
            number = chunk.number()
            self.nodes[number] = self._read_node(name, chunk)

    @staticmethod
    def _read_node(name: bytes, chunk: _Reader) -> _Node:
        """Of an animation it takes the first frame."""
        node = _Node(hidden=chunk.attributes().get("_hidden") == "1")
        if name == b"nTRN":
            child, _reserved, node.layer, frames = (chunk.number() for _ in range(4))
            node.children = [child]
            node.transform = _Transform.of_frame(chunk.attributes() if frames > 0 else {})
        elif name == b"nGRP":
            node.children = [chunk.number() for _ in range(chunk.number())]
        elif chunk.number() > 0:
            node.model = chunk.number()
        return node

    def instances(self, number: int, outer: _Transform, path: tuple[int, ...],
                  visits: Iterator[int]) -> Iterator[tuple[int, _Transform]]:
        if number not in self.nodes:
            raise VoxError(f"the scene names node {number}, which is missing")
        if number in path:
            raise VoxError(f"node {number} of the scene contains itself")
        if len(path) > MAX_DEPTH or next(visits) > MAX_NODES:
            raise VoxError(f"the scene is over {MAX_DEPTH} nodes deep or has over {MAX_NODES} of them")
        node = self.nodes[number]
        if node.hidden or node.layer in self.hidden_layers:
            return
        transform = outer.after(node.transform)
        if node.model is not None:
            yield node.model, transform
        for child in node.children:
            yield from self.instances(child, transform, (*path, number), visits)

    def voxels(self) -> dict[Vector, Colour]:
        # In files from before there were scenes, several models are the frames of an animation.
        shown = list(self.instances(0, _Transform(), (), itertools.count())) if self.nodes else [(0, _Transform())]
        for model, _ in shown:
            if not 0 <= model < len(self.models):
                raise VoxError(f"model {model} is missing; the file has {len(self.models)}")
        if sum(len(self.models[model]) // 4 for model, _ in shown) > MAX_VOXELS:
            raise VoxError(f"it has more than {MAX_VOXELS} voxels")

        voxels = {}
        for model, transform in shown:
            width, depth, height = self.sizes[model]
            for x, y, z, colour in struct.iter_unpack("4B", self.models[model]):
                if x >= width or y >= depth or z >= height:
                    raise VoxError(f"voxel {x, y, z} lies outside model {model}, whose size is {width, depth, height}")
                if colour:
                    from_pivot = x - width // 2, y - depth // 2, z - height // 2
                    voxels[transform.move_cell(from_pivot)] = self.palette[colour]
        return voxels


def parse(data: bytes) -> dict[Vector, Colour]:
    """The colour of each voxel, in the editor's coordinates, where Z is up."""
    if not data.startswith(b"VOX "):
        raise VoxError("it is not a MagicaVoxel file, which starts with 'VOX '")
    file = _Reader(data[4:], "the file")
    file.number()  # The version. Chunks say how long they are, so all versions read alike.
    if file.take(4) != b"MAIN":
        raise VoxError("its first chunk is not MAIN")
    own_size, children_size = file.number(), file.number()
    file.take(own_size)
    main = _Reader(file.take(children_size), "the MAIN chunk")

    scene = _Scene()
    while main.rest:
        name, own_size, children_size = main.take(4), main.number(), main.number()
        scene.add(name, _Reader(main.take(own_size), f"a chunk of type {name.decode(errors='replace')!r}"))
        main.take(children_size)
    voxels = scene.voxels()
    if not voxels:
        raise VoxError("it has no visible voxels")
    return voxels


def read(path: Path) -> dict[Vector, Colour]:
    """As parse(), with the file's name in every error."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise VoxError(f"it is larger than {MAX_FILE_BYTES} bytes")
        return parse(data)
    except OSError as error:
        raise VoxError(f"cannot read {path}: {error.strerror}") from None
    except VoxError as error:
        raise VoxError(f"cannot read {path}: {error}") from None
