"""What a bot knows of itself and of the world. What is not loaded is None, never air."""

from .._native import Blocks
from ..picture import Picture
from ..records import BlockKind, Cell, Dropped, Entity, Hit, Player, Point, Stats
from .declaring import instant, reading, waits


class Seeing:
    @reading
    def name(self) -> str:
        """The name that it joined with."""

    @reading
    def public_key(self) -> str:
        """Its key, as a server's `admins` setting takes it."""

    @reading
    def mode(self) -> str:
        """Either "creative" or "survival"."""

    @reading
    def position(self) -> Point:
        """The middle of the feet, as (x, y, z). Y is up, north is -Z and east is +X."""

    @reading
    def block_position(self) -> Cell:
        """The cell at the feet."""

    @reading
    def on_ground(self) -> bool:
        """Whether it stands on something."""

    @reading
    def players(self) -> list[Player]:
        """The other players on the server."""

    @reading
    def entities(self) -> list[Entity]:
        """The creatures within 64 blocks, nearest first."""

    @reading
    def drops(self) -> list[Dropped]:
        """The items that lie within 64 blocks, nearest first."""

    @reading
    def time_of_day(self) -> float:
        """From 0 to 1: 0 is midnight and 0.5 is noon."""

    @reading
    def stats(self) -> Stats:
        """Figures about the connection."""

    @reading
    def palette(self) -> list[BlockKind]:
        """Every block state, by the numbers in blocks() and in a picture. Each read makes the list anew."""

    @instant
    def block(self, pos: Point) -> str | None:
        """The name of the block at `pos`, such as "oak_stairs", or None where nothing is loaded."""

    @instant
    def state(self, pos: Point) -> str | None:
        """The block's name and properties, such as "oak_stairs[facing=north,half=top]", or None where nothing is
        loaded.
        """

    @instant
    def sign(self, pos: Point) -> str | None:
        """The text of the sign at `pos`, or None where no sign is loaded."""

    @instant
    def surface(self, x: float, z: float) -> Cell | None:
        """The cell on top of the highest ground, roof, leaves or water, or None where nothing is loaded."""

    @instant
    def blocks(self, corner: Point, opposite: Point) -> Blocks:
        """The box between two cells, both included, as one array of places in `palette`."""

    @instant
    def find(self, block: str, radius: int = 32, limit: int = 100) -> list[Cell]:
        """The loaded cells of a block within `radius`, nearest first.

        `block` is a name, a name with some properties, or a pattern: "iron_ore", "door[half=bottom]" or "*_log".
        """

    @instant
    def raycast(self, direction: Point | None = None, origin: Point | None = None,
                distance: float = 64) -> Hit | None:
        """The first block along a ray, by default from the eye along the look, or None. It passes through liquids."""

    @waits
    def picture(self, width: int = 64, height: int = 64, *, fov: float = 70, yaw: float | None = None,
                pitch: float | None = None) -> Picture:
        """What the bot sees: colours, depths, and the block or entity that each pixel shows.

        `fov` is in degrees, from top to bottom. With `yaw` or `pitch`, as look() takes them, it is of that direction
        and the bot does not turn. On a real server the first picture waits for the textures.
        """

    @waits
    def wait_for(self, pos: Point, timeout: float | None = None) -> None:
        """Wait until the cell is loaded."""

    @waits
    def wait_for_view(self, timeout: float | None = None) -> None:
        """Wait until the whole view is loaded."""
