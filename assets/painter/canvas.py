"""A square image that wraps at its edges, colours and ramps of them, and the PNG file format."""

import colorsys
import struct
import zlib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

SIZE = 32
MIDDLE = (SIZE - 1) / 2


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255

    @cache
    def mix(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(round(mine + (theirs - mine) * share) for mine, theirs in zip(self, other)))

    @cache
    def times(self, factor: float) -> "Colour":
        red, green, blue = (min(255, round(channel * factor)) for channel in self[:3])
        return Colour(red, green, blue, self.alpha)

    @cache
    def shade(self, offset: float) -> "Colour":
        """Lighter or darker by a share. Shadows lean to blue and lights to yellow, which ties the set together."""
        if self.red == self.green == self.blue:
            return self.times(1 + offset)
        hue, saturation, value = colorsys.rgb_to_hsv(self.red / 255, self.green / 255, self.blue / 255)
        towards_yellow = 1 if (1 / 6 - hue) % 1 < 0.5 else -1
        hue = (hue + 0.04 * offset * towards_yellow) % 1
        shade = colorsys.hsv_to_rgb(hue, min(1, saturation * (1 - 0.4 * offset)), min(1, value * (1 + offset)))
        return Colour(round(255 * shade[0]), round(255 * shade[1]), round(255 * shade[2]), self.alpha)

    @cache
    def lit(self, steps: int) -> "Colour":
        """So many steps lighter or darker, which show about as well on a dark colour as on a pale one."""
        return self.shade(steps * (0.105 - 0.055 * max(self[:3]) / 255)) if steps else self

    def with_alpha(self, alpha: int) -> "Colour":
        return self._replace(alpha=alpha)


CLEAR = Colour(0, 0, 0, 0)
WHITE = Colour(255, 255, 255)

# The game multiplies pure grey texels of a tinted block by the biome's colour.
TINTED = "c8c8c8"


def rgb(digits: str) -> Colour:
    return Colour(*bytes.fromhex(digits))


class Ramp:
    """Seven shades of one colour."""

    STEPS = 7

    def __init__(self, middle: str, contrast: float = 0.22) -> None:
        self.shades = [rgb(middle).shade(contrast * (step / 3 - 1)) for step in range(self.STEPS)]

    def __call__(self, tone: float) -> Colour:
        """The shade for a tone from -1 (darkest) to 1 (lightest)."""
        return self.shades[max(0, min(self.STEPS - 1, round(3 + 3 * tone)))]


Point = tuple[int, int]
TEXELS = [(x, y) for y in range(SIZE) for x in range(SIZE)]


class Canvas:
    """Row 0 is the top. Coordinates wrap, so whatever is painted tiles."""

    def __init__(self, paint: Callable[[int, int], Colour] = lambda x, y: CLEAR) -> None:
        self.texels = [paint(x, y) for x, y in TEXELS]

    def __getitem__(self, point: Point) -> Colour:
        return self.texels[point[1] % SIZE * SIZE + point[0] % SIZE]

    def __setitem__(self, point: Point, colour: Colour) -> None:
        self.texels[point[1] % SIZE * SIZE + point[0] % SIZE] = colour

    def dot(self, x: float, y: float, colour: Colour) -> None:
        """Paints one texel without wrapping, for pictures that stand alone."""
        if 0 <= round(x) < SIZE and 0 <= round(y) < SIZE:
            self[round(x), round(y)] = colour

    def turned(self) -> "Canvas":
        """Mirrored in the diagonal, so that rows become columns and the light still falls from the upper left."""
        return Canvas(lambda x, y: self[y, x])

    def average(self) -> Colour:
        """The mean of the visible texels, weighted by their alpha."""
        weight = sum(texel.alpha for texel in self.texels)
        return Colour(*(round(sum(t[channel] * t.alpha for t in self.texels) / weight) for channel in range(3)))

    def to_png(self) -> bytes:
        # Hidden texels take the average colour, so that filtering draws no dark fringe around a cut-out.
        hidden = self.average().with_alpha(0)
        return encode_png(SIZE, b"".join(bytes(texel if texel.alpha else hidden) for texel in self.texels))


def encode_png(width: int, rgba: bytes) -> bytes:
    def section(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = [rgba[start:start + 4 * width] for start in range(0, len(rgba), 4 * width)]
    header = struct.pack(">IIBBBBB", width, len(rows), 8, 6, 0, 0, 0)
    image = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + section(b"IHDR", header) + section(b"IDAT", image) + section(b"IEND", b"")
