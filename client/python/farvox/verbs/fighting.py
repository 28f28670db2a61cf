"""Using items, weapons and armour."""

from ..records import Entity, Player, Point
from .declaring import reading, waits


class Fighting:
    @reading
    def armour(self) -> list[str]:
        """What it wears, from head to feet."""

    @waits
    def attack(self, entity: Entity | Player) -> None:
        """Hit a creature or a player within reach once with what it holds, waiting until it may strike."""

    @waits
    def shoot(self, target: Entity | Player | Point, weapon: str = "bow") -> None:
        """Draw a bow or a spear fully, and let fly at a creature, a player or a point, allowing for the drop."""

    @waits
    def use_item(self, item: str, pos: Point | None = None) -> str:
        """Take an item in hand and use it, on the block at `pos` if one is given, and give what the game replied."""

    @waits
    def release_item(self) -> str:
        """Let go of an item that is used by holding, and give what the game replied."""

    @waits
    def raise_shield(self) -> None:
        """Block what comes from ahead, until it strikes, holds something else or lowers the shield."""

    @waits
    def lower_shield(self) -> None:
        """Stop blocking."""

    @waits
    def wear(self, item: str) -> None:
        """Put on a piece of armour, in exchange for what it wore there."""

    @waits
    def take_off(self, item: str) -> None:
        """Move a piece of armour to the inventory."""
