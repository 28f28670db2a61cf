"""The bot's surroundings in a few lines. Blocks are named from pictures, so they are only those that show."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from ..aio import AsyncBot
from ..picture import Picture
from ..records import Cell, Entity
from .wording import THE_SERVER, compass, counted, place, quoted, untrusted, way

_EYE_HEIGHT = 1.625
_GLANCE_PIXELS = 96
_GLANCE_FOV = 90
_MOST_LISTED = 6
_TRIED_PIXELS = 8


class Sight:
    """Names the blocks in a bot's pictures. The names are those of its present server, so make one for each use."""

    def __init__(self, bot: AsyncBot) -> None:
        self._bot = bot
        self._palette = bot.palette

    def _cell_at(self, name: str, ray: Sequence[float], depth: float) -> Cell | None:
        """The one just behind a pixel's point. None if the ray only grazes it, or the bot has moved since."""
        x, y, z = self._bot.position
        east, up, south = (math.floor(start + part * (depth + 0.01))
                           for start, part in zip((x, y + _EYE_HEIGHT, z), ray))
        return (east, up, south) if self._bot.block((east, up, south)) == name else None

    def describe(self, picture: Picture, fov: float, yaw: float, pitch: float, most: int) -> str:
        """The blocks that fill most of it, each with its nearest cell, and then the names of the rest."""
        height, width, _ = picture.shape
        states: list[int] = picture.states.cast("B").cast("H").tolist()
        depths: list[int] = picture.depth.cast("B").cast("f").tolist()
        names = {state: self._palette[state].name for state in set(states) if state != 0}
        shares = Counter(names[state] for state in states if state != 0)
        spread = 2 * math.tan(math.radians(fov / 2)) / height
        offsets = [((column + 0.5 - width / 2) * spread, (height / 2 - row - 0.5) * spread)
                   for row in range(height) for column in range(width)]
        by_distance = sorted(range(len(states)), key=lambda pixel: depths[pixel] * math.hypot(1, *offsets[pixel]))

        def shown(name: str, pixels: int) -> str:
            cells = (self._cell_at(name, _ray(yaw, pitch, *offsets[pixel]), depths[pixel])
                     for pixel in by_distance if names.get(states[pixel]) == name)
            cell = next(filter(None, itertools.islice(cells, _TRIED_PIXELS)), None)
            return f"{name} {max(round(100 * pixels / len(states)), 1)}%" + (f" {place(cell)}" if cell else "")

        ranked = shares.most_common()
        parts = [shown(*each) for each in ranked[:most]]
        if rest := [name for name, _ in ranked[most:3 * most]]:
            parts.append("a little " + ", ".join(rest))
        return ", ".join(parts) or "only sky"

    async def around(self) -> list[str]:
        lines = []
        for yaw in (0, 90, 180, 270):
            picture = await self._bot.picture(_GLANCE_PIXELS, _GLANCE_PIXELS, fov=_GLANCE_FOV, yaw=yaw, pitch=0)
            lines.append(f"To the {compass(yaw)}: {self.describe(picture, _GLANCE_FOV, yaw, 0, _MOST_LISTED)}.")
        return lines


def _ray(yaw: float, pitch: float, right: float, up: float) -> tuple[float, float, float]:
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    ahead = math.cos(pitch) - up * math.sin(pitch)
    return (ahead * math.sin(yaw) + right * math.cos(yaw), math.sin(pitch) + up * math.cos(pitch),
            right * math.sin(yaw) - ahead * math.cos(yaw))


def _listed(title: str, entries: Sequence[str]) -> list[str]:
    more = f"; and {len(entries) - _MOST_LISTED} more" if len(entries) > _MOST_LISTED else ""
    return [f"{title}: {'; '.join(entries[:_MOST_LISTED])}{more}."] if entries else []


def _creatures(bot: AsyncBot) -> list[str]:
    """The nearest of each kind."""
    herds: dict[str, list[Entity]] = {}
    for entity in bot.entities:
        herds.setdefault(entity.kind, []).append(entity)

    def shown(nearest: Entity, *others: Entity) -> str:
        tag = f" named {untrusted(nearest.name_tag, 'a player')}" if nearest.name_tag else ""
        return (f"{nearest.kind}{tag}, id {nearest.id}, {way(bot.position, nearest.position)}"
                + (f" (and {len(others)} further)" if others else ""))

    return [shown(*herd) for herd in herds.values()]


def status(bot: AsyncBot) -> str:
    """One line, for after every action."""
    vitals = f" Health {bot.health}/20, food {bot.food}/20." if bot.mode == "survival" else ""
    return f"You are at {place(bot.position)}, facing {compass(bot.yaw)}.{vitals}"


async def describe(bot: AsyncBot) -> str:
    here = x, y, z = bot.position
    hour, minute = divmod(int(bot.time_of_day * 24 * 60), 60)
    under, around, hit = bot.block((x, y - 0.1, z)), bot.block((x, y + _EYE_HEIGHT, z)), bot.raycast()
    footing = f"on {under}" if bot.on_ground else f"in {'the air' if under == 'air' else under}"
    lines = [f"You are {quoted(bot.name)}, in {bot.mode}. It is {hour:02}:{minute:02}, "
             f"{'day' if 6 <= hour < 18 else 'night'}.",
             f"{status(bot)} Yaw {bot.yaw:.0f}, pitch {bot.pitch:.0f}. You are {footing}."
             + (f" Under water, with {bot.breath} s of air." if around == "water" and bot.mode == "survival" else "")]
    if bot.mode == "survival":
        lines.append(f"You hold {bot.held or 'nothing'}, and carry {counted(bot.inventory)}.")
    if hit:
        lines.append(f"You look at {hit.block} {place(hit.cell)}, {hit.distance:.0f} away.")
    lines += ["In view, each block with its share and its nearest cell:", *await Sight(bot).around()]
    lines += _listed("Creatures", _creatures(bot))
    players = sorted(bot.players, key=lambda each: math.dist(here, each.position) if each.position else math.inf)
    lines += _listed("Players", [quoted(each.name) + (f" {place(each.position)}, {way(here, each.position)}"
                                                      if each.position else ", out of sight") for each in players])
    lines += _listed("Drops", [f"{each.amount} {each.item} {place(each.cell)}" for each in bot.drops])
    lines += _listed("Your graves", [place(cell) for cell in bot.graves])
    if form := bot.form:
        lines.append(f"The form {untrusted(form.title, THE_SERVER)} is open: read it, and press or close_form.")
    return "\n".join(lines)
