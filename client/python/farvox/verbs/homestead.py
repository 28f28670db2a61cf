"""Fields, waters, hearths, anvils and animals. A block must be within reach; the bot walks up to an animal."""

from ..records import Entity, Point
from .declaring import reading, waits


class Homestead:
    @reading
    def riding(self) -> bool:
        """Whether it is on a mount."""

    @waits
    def till(self, pos: Point) -> dict[str, int]:
        """Make a field of that ground with a hoe, and give the seeds that turned up."""

    @waits
    def sow(self, field: Point, seed: str) -> None:
        """Sow a seed on that farmland. The plant grows in the cell above."""

    @waits
    def harvest(self, pos: Point) -> dict[str, int]:
        """Pick a ripe crop, which grows again, and give what it gained."""

    @waits
    def fill_bucket(self, pos: Point) -> None:
        """Take up a source of water or lava with an empty bucket."""

    @waits
    def pour(self, pos: Point, bucket: str = "water_bucket") -> None:
        """Empty a bucket into that cell, or beside the block in it. On a field it waters those around."""

    @waits
    def fish(self, water: Point) -> str:
        """Cast into water within reach, wait for a bite, and give the catch."""

    @waits
    def smelt(self, hearth: Point, item: str, count: int = 1) -> int:
        """Load a furnace or a campfire for at least `count` of an item, wait, take them, and give how many."""

    @waits
    def mend(self, station: Point, item: str) -> int:
        """Mend an item at a workbench or an anvil, as far as the material goes, and give the pieces that it took."""

    @waits
    def tend(self, animal: Entity, item: str | None = None) -> str:
        """Go up to an animal and use it, with an item or an empty hand, and give what the game replied."""

    @waits
    def feed(self, animal: Entity, food: str) -> str:
        """Feed an animal, to own, heal, raise or breed it, and give what the game replied."""

    @waits
    def shear(self, animal: Entity) -> str:
        """Take an animal's wool, with shears."""

    @waits
    def milk(self, animal: Entity) -> str:
        """Fill a bucket with an animal's milk."""

    @waits
    def tame(self, animal: Entity, food: str) -> None:
        """Feed an animal until it is tame."""

    @waits
    def ride(self, animal: Entity) -> None:
        """Get on a tame mount, saddling it first if need be."""

    @waits
    def dismount(self) -> None:
        """Get off, if it rides."""

    @waits
    def name_animal(self, animal: Entity, name: str) -> None:
        """Tie a name tag on an animal."""
