"""The building tools, for builders in creative. Both corners of a box are included."""

import os

from ..records import Build, Changes, Mix, Point
from .declaring import waits


class Building:
    @waits
    def fill(self, corner: Point, opposite: Point, block: Mix) -> Changes:
        """Fill a box with a block, a list of blocks, or a dict of block and weight. "air" clears it."""

    @waits
    def replace(self, corner: Point, opposite: Point, old: str, block: Mix) -> Changes:
        """Change what matches `old`, a pattern as for find(), within a box."""

    @waits
    def walls(self, corner: Point, opposite: Point, block: Mix) -> Changes:
        """Build the four upright sides of a box."""

    @waits
    def hollow(self, corner: Point, opposite: Point, block: Mix | None = None) -> Changes:
        """Build a box's six sides and empty it. Without a block, carve out what stands in it."""

    @waits
    def line(self, start: Point, end: Point, block: Mix) -> Changes:
        """Draw a line of blocks between two cells."""

    @waits
    def sphere(self, centre: Point, radius: int, block: Mix, hollow: bool = False) -> Changes:
        """Build a sphere, or with `hollow` its shell."""

    @waits
    def cylinder(self, base: Point, radius: int, height: int, block: Mix, hollow: bool = False) -> Changes:
        """Build an upright cylinder on `base`, or with `hollow` its wall."""

    @waits
    def move(self, corner: Point, opposite: Point, to: Point, *, turn: int = 0, mirror: bool = False,
             air: bool = True) -> Changes:
        """Move a box so that its lowest corner is at `to`, mirrored and turned as paste() does."""

    @waits
    def stack(self, corner: Point, opposite: Point, direction: str, count: int, *, air: bool = True) -> Changes:
        """Repeat a box `count` times side by side, towards "east", "up" and so on."""

    @waits
    def copy(self, corner: Point, opposite: Point) -> bytes:
        """Give a box as a blueprint, which can be saved as a file."""

    @waits
    def paste(self, blueprint: bytes, corner: Point, *, turn: int = 0, mirror: bool = False,
              air: bool = True) -> Changes:
        """Put a blueprint down with its lowest corner there: mirrored east to west, and then turned clockwise.

        `turn` is in degrees, and a multiple of 90. Without `air`, its empty cells leave what is there.
        """

    @waits
    def read_build(self, file: str | os.PathLike[str]) -> Build:
        """Read another game's build, such as a .schem, in this server's blocks."""

    @waits
    def raise_ground(self, centre: Point, radius: int, height: int = 2) -> Changes:
        """Make a hill."""

    @waits
    def lower_ground(self, centre: Point, radius: int, depth: int = 2) -> Changes:
        """Make a hollow."""

    @waits
    def smooth_ground(self, centre: Point, radius: int, strength: int = 2) -> Changes:
        """Even the ground out."""

    @waits
    def paint_ground(self, centre: Point, radius: int, block: Mix, depth: int = 1) -> Changes:
        """Change the top of the ground, or set plants on it."""

    @waits
    def plant_trees(self, centre: Point, radius: int, tree: str = "", density: int = 2) -> Changes:
        """Plant trees of one kind, by default those of the biome."""

    @waits
    def undo(self) -> Changes:
        """Take back this bot's last tool or, in creative, edit."""

    @waits
    def redo(self) -> Changes:
        """Repeat what undo() last took back."""
