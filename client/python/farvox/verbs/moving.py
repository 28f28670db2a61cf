"""Looking, keys and journeys."""

from ..records import Cell, Entity, Player, Point, Spot
from .declaring import instant, reading, waits


class Moving:
    @reading
    def yaw(self) -> float:
        """Where it looks, in degrees: 0 is north (-Z) and 90 east (+X)."""

    @reading
    def pitch(self) -> float:
        """How far it looks up, in degrees from -90 to 90."""

    @reading
    def velocity(self) -> Point:
        """In blocks a second, along X, Y and Z."""

    @instant
    def ground(self, x: float, z: float) -> Cell | None:
        """The cell in which one stands on the ground there, or swims: not on a tree, nor in a cave.

        Where a trunk or lava is in the way, it is the nearest such cell within three blocks. None where there is none,
        or nothing is loaded.
        """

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
        """Hold still, and end `follow`, or a journey that another thread or task is on."""

    @waits
    def walk_to(self, pos: Point | Spot | Entity | Player, within: float = 0, timeout: float | None = None, *,
                dig: bool = False, build: bool = False, material: str | None = None, sprint: bool = True,
                boat: bool = True, nearest: bool = False, damage: int = 0, glide: bool = True,
                rope: bool = True) -> None:
        """Run, jump, swim and climb to a cell at most `within` blocks from `pos`, or raise NoPath.

        With (x, z) it goes to the ground, or the water's surface, there; with a creature or a player, up to them. With
        `within=4`, `pos` is then in reach. With `nearest`, it goes as near as it can where there is no way.

        With `dig` it may dig its way, until a buried `pos` is in sight. With `build` it may bridge and pillar with the
        dirt, cobblestone or planks that it carries, or with `material`. It uses a boat, a glider and a climbing rope
        that it carries, unless `boat`, `glide` or `rope` is false. `damage` is the health that it may spend on falls.
        """

    @waits
    def follow(self, player_name: str | Player | Entity, within: float = 3, *, dig: bool = False, build: bool = False,
               material: str | None = None, boat: bool = True) -> None:
        """Start to keep within so many blocks of a player or a creature, and return. `stop` or a journey ends it.

        The options are those of walk_to.
        """

    @waits
    def fly_to(self, pos: Point | Spot, within: float = 0, timeout: float | None = None) -> None:
        """In creative, fly to a cell at most `within` blocks from `pos` and hover there, or raise NoPath.

        With (x, z) it ends anywhere above the ground there.
        """
