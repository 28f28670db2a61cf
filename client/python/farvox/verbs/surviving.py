"""Health, items, chests, beds, graves and the journal."""

from ..records import Cell, Goal, Point, Recipe
from .declaring import instant, reading, waits


class Surviving:
    @reading
    def health(self) -> int:
        """Up to 20."""

    @reading
    def breath(self) -> int:
        """The seconds of air that are left."""

    @reading
    def food(self) -> int:
        """20 is a full belly, as it always is where there is no hunger."""

    @reading
    def difficulty(self) -> str:
        """One of "peaceful", "normal" and "hard"."""

    @reading
    def inventory(self) -> dict[str, int]:
        """How many it has of each item, by name."""

    @reading
    def held(self) -> str | None:
        """The item in its hand, or None."""

    @reading
    def recipes(self) -> list[Recipe]:
        """All that can be crafted on this server."""

    @reading
    def graves(self) -> list[Cell]:
        """The cells of its own graves, nearest first."""

    @instant
    def hold(self, item: str) -> None:
        """Take an item of the inventory in hand."""

    @waits
    def craft(self, item: str, count: int = 1, parts: bool = True) -> None:
        """Make at least `count` of an item, or of a group such as "planks", from the inventory: all or nothing.

        It first makes the parts that it lacks, unless `parts` is false.
        """

    @waits
    def eat(self, item: str) -> None:
        """Eat one of an item, against hunger or to regain health."""

    @waits
    def drop(self, item: str, count: int | None = None) -> None:
        """Throw `count` of an item ahead, by default all."""

    @waits
    def collect(self, radius: float = 8) -> dict[str, int]:
        """Walk to the drops within `radius` that it can get to, and give what it gained."""

    @instant
    def uses_left(self, item: str) -> int | None:
        """The uses left in the most worn such item that it carries, or None."""

    @waits
    def chest(self, pos: Point) -> dict[str, int]:
        """What a chest within reach holds."""

    @waits
    def store(self, chest: Point, item: str, count: int | None = None) -> int:
        """Put `count` of an item into a chest within reach, by default all that fit, and give how many."""

    @waits
    def take(self, chest: Point, item: str, count: int | None = None) -> int:
        """Take `count` of an item from a chest within reach, by default all that fit, and give how many."""

    @waits
    def sleep(self, bed: Point, timeout: float | None = None) -> None:
        """Lie down in a bed within reach, until the night is over or something wakes it. By day it is refused."""

    @waits
    def recover_grave(self, timeout: float | None = None) -> None:
        """Walk to its nearest grave, and take everything back."""

    @waits
    def journal(self) -> dict[str, Goal]:
        """The journal's goals by their ids, in their order."""
