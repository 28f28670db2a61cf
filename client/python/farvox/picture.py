"""What a bot sees."""

import os
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native


@dataclass(frozen=True, slots=True)
class Seen:
    """A creature, a drop or a player in a picture. `name` is the drop's item or the player's name, or else empty.

    A creature's `id` is that of its Entity. A player has one that no entity has, for as long as they stay.
    """

    id: int
    kind: str
    name: str
    pixels: int


def _view(buffer: Any) -> memoryview:
    return memoryview(buffer)


def _png_chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


class Picture(_native.PictureLayer):
    """A buffer of [height, width, 3] bytes in sRGB, with its rows from the top.

    numpy.asarray() and memoryview() view it without a copy, and so they do `depth`, `states` and `entities`. Those
    are [height, width], and are of the nearest surface, be it water or glass.
    """

    @property
    def shape(self) -> tuple[int, int, int]:
        """(height, width, 3)"""
        height, width, channels = _view(self).shape or ()
        return height, width, channels

    @property
    def depth(self) -> memoryview:
        """32-bit floats: the blocks along the look to each pixel. Infinity for the sky."""
        return _view(self._depth())

    @property
    def states(self) -> memoryview:
        """16-bit places in Bot.palette: the block that each pixel shows. 0, which is air, for the sky and entities."""
        return _view(self._states())

    @property
    def entities(self) -> memoryview:
        """64-bit numbers: the `id` of the one of `seen` that each pixel shows, or 0."""
        return _view(self._entities())

    @property
    def seen(self) -> list[Seen]:
        """The creatures, drops and players that show, those with the most pixels first."""
        return [Seen(*fields) for fields in self._seen()]

    def png(self) -> bytes:
        """The colours as the bytes of a PNG file."""
        height, width, _ = self.shape
        colours = _view(self).tobytes()
        rows = b"".join(b"\0" + colours[3 * width * row:3 * width * (row + 1)] for row in range(height))
        chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)), (b"IDAT", zlib.compress(rows)),
                  (b"IEND", b"")]
        return b"\x89PNG\r\n\x1a\n" + b"".join(_png_chunk(*chunk) for chunk in chunks)

    def save(self, file: str | os.PathLike[str]) -> None:
        """Write the colours to a PNG file."""
        if Path(file).suffix.lower() != ".png":
            raise ValueError(f"save(): a picture is saved as PNG, so its name must end in .png, not {str(file)!r}")
        Path(file).write_bytes(self.png())

    def _repr_png_(self) -> bytes:
        """A notebook shows this."""
        return self.png()

    def __repr__(self) -> str:
        return f"<farvox.Picture of {self.shape[1]} by {self.shape[0]} pixels>"
