"""The plain values that a bot hands out. Each is a copy, and never changes."""

from typing import Literal, NamedTuple

Cell = tuple[int, int, int]
Point = tuple[float, float, float]


class Player(NamedTuple):
    """Another player. `position` is None for someone who has never been in sight."""

    name: str
    is_bot: bool
    position: Point | None


class Event(NamedTuple):
    """A line of chat, a player who came or went, or a block that changed.

    `player` is empty for a block, and when the server itself speaks. `text` is the line, or the block's new state.
    """

    kind: Literal["chat", "join", "leave", "block"]
    player: str
    text: str
    position: Cell | None


class Stats(NamedTuple):
    """`columns` counts those loaded, and `corrections` how often the server overruled the predicted movement."""

    round_trip_ms: int
    bytes_sent: int
    bytes_received: int
    columns: int
    corrections: int
