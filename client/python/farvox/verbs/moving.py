"""Looking, keys and journeys."""

from ..records import Point, Spot
from .declaring import instant, waits


class Moving:
    @instant
    def look(self, yaw: float, pitch: float = 0) -> None:
        """Turn the eyes, in degrees: yaw 0 faces north (-Z) and 90 east (+X), and a negative pitch looks down."""

    @instant
    def look_at(self, point: Point) -> None:
        """Turn the eyes to a point."""

    @instant
    def control(self, *, forward: float = 0, right: float = 0, jump: bool = False, sneak: bool = False,
                sprint: bool = False, fly: bool = False) -> None:
        """Hold these keys until the next call. `forward` and `right` run from -1 to 1. With none, stand still."""

    @instant
    def stop(self) -> None:
        """Hold still, and end a journey that another thread or task is on."""

    @waits
    def walk_to(self, pos: Point | Spot, within: float = 0, timeout: float | None = None) -> None:
        """Walk, jump, swim and climb to a cell at most `within` blocks from `pos`, or raise NoPath.

        With (x, z) it goes to the ground, or the water's surface, there. With `within=4`, `pos` is then in reach.
        """

    @waits
    def fly_to(self, pos: Point | Spot, within: float = 0, timeout: float | None = None) -> None:
        """In creative, fly to a cell at most `within` blocks from `pos` and hover there, or raise NoPath.

        With (x, z) it ends anywhere above the ground there.
        """
