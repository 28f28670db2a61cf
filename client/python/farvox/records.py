"""The plain values that a bot hands out. Each is a copy, and never changes.

Read their fields by name: a later release may add more at the end.
"""

from typing import Literal, NamedTuple

Cell = tuple[int, int, int]
Point = tuple[float, float, float]
Colour = tuple[int, int, int]


class Player(NamedTuple):
    """Another player. `position` is None for someone who has never been in sight."""

    name: str
    is_bot: bool
    position: Point | None


class Event(NamedTuple):
    """Something that happened. Fields that its kind has no use for are empty.

    chat: `player` (empty when the server speaks) said `text`. join, leave: `player`.
    block: the one at `cell` became `text`. item: the bot gained `amount` of `text`.
    damage, death: `text` is the cause, and `amount` the health that is left. disconnect: `text` is the reason.
    """

    kind: Literal["chat", "join", "leave", "block", "damage", "death", "item", "disconnect"]
    player: str = ""
    text: str = ""
    cell: Cell | None = None
    amount: int = 0


class BlockKind(NamedTuple):
    """One of a world's block states. A `plain` one is an opaque cube with no tint, light or use."""

    name: str
    state: str
    colour: Colour
    solid: bool
    placeable: bool
    plain: bool


class Hit(NamedTuple):
    """Where a ray met a block. `before` is the cell that it came from, where a block would be placed against it."""

    cell: Cell
    block: str
    before: Cell
    point: Point
    distance: float


class Dropped(NamedTuple):
    """Items that lie in the world."""

    cell: Cell
    item: str
    amount: int


class Recipe(NamedTuple):
    """Makes `amount` of `item`. Some `needs` name a group, such as "planks". A `station` must be within reach."""

    item: str
    amount: int
    needs: dict[str, int]
    station: str


class Stats(NamedTuple):
    """`columns` counts those loaded, and `corrections` how often the server overruled the predicted movement."""

    round_trip_ms: int
    bytes_sent: int
    bytes_received: int
    columns: int
    corrections: int
