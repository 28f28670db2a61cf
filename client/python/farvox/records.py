"""The plain values that a bot hands out. Each is a copy, and never changes.

They are not tuples, so that a later release can add fields.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Cell = tuple[int, int, int]
Point = tuple[float, float, float]
Spot = tuple[float, float]  # X and Z
Colour = tuple[int, int, int]
Mix = str | Sequence[str] | Mapping[str, float]  # a block, several in equal parts, or each with its weight


@dataclass(frozen=True, slots=True)
class Player:
    """Another player. `position` is None for someone who has never been in sight."""

    name: str
    is_bot: bool
    position: Point | None


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Fields that its kind has no use for are empty.

    chat: `player` (empty when the server speaks) said `text`, if `private` to this bot alone.
    join, leave: `player`.
    block: the one at `cell` became `text`. item: the bot gained `amount` of `text`.
    damage, death: `text` is the cause, and `amount` the health that is left. disconnect: `text` is the reason.
    form: the one named `text` has opened.
    """

    kind: Literal["chat", "join", "leave", "block", "damage", "death", "item", "disconnect", "form"]
    player: str = ""
    text: str = ""
    cell: Cell | None = None
    amount: int = 0
    private: bool = False


@dataclass(frozen=True, slots=True)
class BlockKind:
    """One of a world's block states. A `plain` one is an opaque cube with no tint, light or use."""

    name: str
    state: str
    colour: Colour
    solid: bool
    placeable: bool
    plain: bool


@dataclass(frozen=True, slots=True)
class Hit:
    """Where a ray met a block. `before` is the cell that it came from, where a block would be placed against it."""

    cell: Cell
    block: str
    before: Cell
    point: Point
    distance: float


@dataclass(frozen=True, slots=True)
class Dropped:
    """Items that lie in the world."""

    cell: Cell
    item: str
    amount: int


@dataclass(frozen=True, slots=True)
class Entity:
    """A creature. `position` is the middle of its feet, and `health` is 0 for what cannot be hurt."""

    id: int
    kind: str
    position: Point
    health: int
    yaw: float
    name_tag: str
    owner: str
    young: bool
    coat: str
    shows: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Recipe:
    """Makes `amount` of `item`. Some `needs` name a group, such as "planks". A `station` must be within reach."""

    item: str
    amount: int
    needs: dict[str, int]
    station: str


@dataclass(frozen=True, slots=True)
class Goal:
    """One of the journal's."""

    chapter: str
    title: str
    hint: str
    reached: bool


@dataclass(frozen=True, slots=True)
class Build:
    """Another game's build, in one server's blocks. `paste` takes its `blueprint`.

    `cells` are places in `palette`: x varies fastest, then z, then y. An empty state is for the cells that the build
    leaves as they are. `report` says what was exact, what stood in for what, and what was left out.
    """

    size: Cell
    palette: list[str]
    cells: list[int] = field(repr=False)
    blueprint: bytes = field(repr=False)
    report: str

    def blocks(self) -> dict[Cell, str]:
        """The state of each cell that is not air, counted from the lowest corner."""
        width, _, depth = self.size
        return {(index % width, index // (width * depth), index // width % depth): self.palette[entry]
                for index, entry in enumerate(self.cells) if self.palette[entry] not in ("", "air")}


@dataclass(frozen=True, slots=True)
class Changes:
    """What a building tool did, in blocks. `text` is what its command prints.

    It left alone the `protected` ones, and an undo or a redo those `spared` because others changed them afterwards. A
    paste left out the `unknown` ones, of the kinds in `unknown_names`. `quota_left` is None for staff.
    """

    changed: int
    protected: int
    spared: int
    unknown: int
    unknown_names: list[str]
    quota_left: int | None
    text: str


@dataclass(frozen=True, slots=True)
class Stats:
    """`columns` counts those loaded, and `corrections` how often the server overruled the predicted movement."""

    round_trip_ms: int
    bytes_sent: int
    bytes_received: int
    columns: int
    corrections: int
