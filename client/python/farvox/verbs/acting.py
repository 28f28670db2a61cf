"""Single blocks, chat and commands. Each verb returns once the server has accepted it, or raises Refused."""

from collections.abc import Iterable, Mapping

from ..records import Cell, Colour, Entity, Point
from .declaring import instant, waits


class Acting:
    @waits
    def place(self, pos: Point, block: str) -> None:
        """Place a block, such as "brick", in an empty cell within reach: 6 blocks from the eye.

        In survival it uses up the item.
        """

    @waits
    def place_all(self, edits: Mapping[Cell, str] | Mapping[Point, str] | Iterable[tuple[Point, str]]) -> None:
        """Make many edits within reach, given as a dict or as pairs of cell and block, as fast as the server allows.

        "air" digs, and a cell that is already as asked counts as done. Raises EditsRefused at the end if any were
        refused.
        """

    @waits
    def dig(self, pos: Point, collect: bool = False) -> dict[str, int]:
        """Remove a block within reach, with the best tool at hand, and give what the bot gained.

        It picks up what falls beside it. With `collect`, it also walks to a drop that lies further off.
        """

    @waits
    def use(self, pos: Point) -> None:
        """Use a block within reach, as a right click does: swing a door, sit on a chair, or respawn at a bed from now
        on.
        """

    @waits
    def use_entity(self, entity: Entity) -> None:
        """Use a creature within reach, as a right click does."""

    @waits
    def write_sign(self, pos: Point, text: str) -> None:
        """Write up to four lines of 24 characters on the sign at `pos`."""

    @waits
    def say(self, text: str) -> None:
        """Send one line of chat."""

    @waits
    def command(self, text: str) -> str:
        """Run a server command, such as "help", and give what it printed."""

    @instant
    def dress(self, skin: Colour, hair: Colour, shirt: Colour, trousers: Colour) -> None:
        """Set the figure's colours, each as (red, green, blue)."""

    @waits
    def wait_saved(self, timeout: float | None = None) -> None:
        """Wait until all of this bot's edits are on the server's disk."""
