"""The tools: every verb as it is declared, and those that a model needs in another form."""

import asyncio
import contextlib
import inspect
import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .._native import NOT_LOADED
from ..aio import AsyncBot
from ..errors import Disconnected, Error
from ..records import Point
from . import scene
from .advice import advise
from .news import News
from .schemas import Schema, arguments_for, input_schema, usage
from .wording import THE_SERVER, as_json, counted, quoted, shortened, untrusted

Connect = Callable[[], Awaitable[AsyncBot]]

_LONGEST_WAIT = 300  # seconds
_LARGEST_PICTURE = 1024
_LARGEST_COUNT = 1 << 20  # cells
_LABEL_PIXELS = 128
_GOALS_AT_ONCE = 6

# A model neither ends the session nor reads this machine's files.
_WITHHELD = {"close", "read_build"}
_GIVE_NAMES = {"block", "state", "fish"}  # Any other verb's string may hold what someone wrote.
_ONLY_READ = {"observe", "picture", "read", "events", "block", "blocks", "state", "sign", "surface", "ground", "find",
              "raycast", "uses_left", "wait_for", "wait_for_view", "wait_saved", "wait_for_form"}
_READINGS = sorted(name for name, member in vars(AsyncBot).items() if isinstance(member, property))


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    png: bytes = b""
    is_error: bool = False


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    schema: Schema
    only_reads: bool


class UnknownTool(LookupError):
    pass


def _check_range(name: str, value: object, least: float, most: float) -> None:
    if not isinstance(value, (int, float)) or not least <= value <= most:
        raise ValueError(f"{name} is a number from {least} to {most}, not {value!r}")


class OwnTools:
    """Each public method is a tool, in place of any verb of its name."""

    def __init__(self, bot: AsyncBot, connect: Connect) -> None:
        self._connect = connect
        self._bot = bot
        self._news = News(bot.name)
        self._clipboard = b""

    async def observe(self) -> Reply:
        """A short description of you and of what is around you. Start with this."""
        with contextlib.suppress(TimeoutError):
            await self._bot.wait_for_view(3)
        return Reply(await scene.describe(self._bot))

    async def picture(self, width: int = 512, height: int = 384, fov: float = 70, yaw: float | None = None,
                      pitch: float | None = None) -> Reply:
        """A picture of what you see, with the names of what is in it. `yaw` and `pitch` look elsewhere."""
        _check_range("width", width, 1, _LARGEST_PICTURE)
        _check_range("height", height, 1, _LARGEST_PICTURE)
        with contextlib.suppress(TimeoutError):
            await self._bot.wait_for_view(3)
        yaw, pitch = self._bot.yaw if yaw is None else yaw, self._bot.pitch if pitch is None else pitch
        picture = await self._bot.picture(width, height, fov=fov, yaw=yaw, pitch=pitch)
        across, down = (math.ceil(side / max(width, height) * _LABEL_PIXELS) for side in (width, height))
        small = await self._bot.picture(across, down, fov=fov, yaw=yaw, pitch=pitch)
        seen = [f"{each.kind} {quoted(each.name)}" if each.name else f"{each.kind} (id {each.id})"
                for each in picture.seen[:8]]
        blocks = scene.Sight(self._bot).describe(small, fov, yaw, max(min(pitch, 90), -90), 8)
        text = f"Yaw {yaw:.0f}, pitch {pitch:.0f}. Blocks, each with its nearest cell: {blocks}."
        return Reply(text + (f"\nAlso in it: {', '.join(seen)}." if seen else ""), picture.png())

    async def read(self, what: str, containing: str = "") -> Reply:
        """One of the things that you know. `containing` keeps the entries of a list that hold that text."""
        if what not in _READINGS:
            raise ValueError(f"what is one of {', '.join(_READINGS)}")
        value = getattr(self._bot, what)
        if what == "palette":
            value = list(dict.fromkeys(kind.name for kind in value))
        if isinstance(value, list):
            value = [each for each in value if str(containing) in as_json(each)]
        return Reply(as_json(value))

    async def events(self, timeout: float = 0) -> Reply:
        """Wait up to `timeout` seconds for chat, or for something to happen to you. Every tool reports what has."""
        _check_range("timeout", timeout, 0, _LONGEST_WAIT)
        end = time.monotonic() + timeout
        self._news.add(await self._bot.events())
        while not self._news and (left := end - time.monotonic()) > 0:
            self._news.add(await self._bot.events(left))
        return Reply("" if self._news else "Nothing has happened.")

    async def control(self, seconds: float = 1, forward: float = 0, right: float = 0, jump: bool = False,
                      sneak: bool = False, sprint: bool = False, fly: bool = False) -> Reply:
        """Hold these keys for so long. `forward` and `right` run from -1 to 1. walk_to is safer and usually better."""
        _check_range("seconds", seconds, 0, _LONGEST_WAIT)
        self._bot.control(forward=forward, right=right, jump=jump, sneak=sneak, sprint=sprint, fly=fly)
        try:
            await asyncio.sleep(seconds)
        finally:
            self._bot.control(fly=fly)
        return Reply("Done.")

    async def blocks(self, corner: Point, opposite: Point) -> Reply:
        """How many there are of each block in the box between two cells, both included."""
        box: Any = self._bot.blocks(corner, opposite)
        _check_range("the number of cells", math.prod(box.shape), 1, _LARGEST_COUNT)
        palette = self._bot.palette
        totals: Counter[str] = Counter()
        for state, count in Counter(memoryview(box).cast("B").cast("H")).items():
            totals["not loaded" if state == NOT_LOADED else palette[state].name] += count
        return Reply(shortened(counted(dict(totals.most_common()))))

    async def journal(self) -> Reply:
        """In survival, the next goals that you have not reached, each with a hint."""
        goals = await self._bot.journal()
        left = [goal for goal in goals.values() if not goal.reached]
        hints = "\n".join(f"{goal.title}: {goal.hint}" for goal in left[:_GOALS_AT_ONCE])
        return Reply(f"You have reached {len(goals) - len(left)} of {len(goals)} goals."
                     + (f" Next:\n{untrusted(hints, THE_SERVER)}" if left else ""))

    async def copy(self, corner: Point, opposite: Point) -> Reply:
        """In creative, copy the box between two cells, for paste."""
        self._clipboard = await self._bot.copy(corner, opposite)
        return Reply("Copied.")

    async def paste(self, corner: Point, turn: int = 0, mirror: bool = False, air: bool = True) -> Reply:
        """Put the last copy down with its lowest corner there: mirrored east to west, then turned by `turn` degrees."""
        if not self._clipboard:
            raise ValueError("nothing has been copied; call copy first")
        return Reply(as_json(await self._bot.paste(self._clipboard, corner, turn=turn, mirror=mirror, air=air)))

    async def reconnect(self) -> Reply:
        """Join the server again, after you were disconnected."""
        with contextlib.suppress(Disconnected):
            return Reply(f"You are still connected, in {self._bot.mode}.")
        await self._bot.close()
        self._bot = await self._connect()
        return Reply("You have joined again.")


def _methods(owner: type) -> dict[str, Callable[..., Any]]:
    return {name: each for name, each in vars(owner).items() if inspect.isfunction(each) and not name.startswith("_")}


_OWN = _methods(OwnTools)
_FUNCTIONS = _OWN | {name: verb for name, verb in _methods(AsyncBot).items() if name not in _OWN.keys() | _WITHHELD}


def tools() -> list[Tool]:
    listed = [Tool(name, " ".join((function.__doc__ or "").split()), input_schema(function), name in _ONLY_READ)
              for name, function in _FUNCTIONS.items()]
    next(tool for tool in listed if tool.name == "read").schema["properties"]["what"]["enum"] = _READINGS
    return listed


def _worded(verb: str, result: object) -> str:
    if result is None or result == "":
        return "None." if verb in _ONLY_READ and not verb.startswith("wait") else "Done."
    if verb == "find" and not result:
        return "There is none within that radius. Try a larger one, or walk on."
    if verb == "dig" and not result:
        return "Dug, and nothing picked up. If it dropped something, collect fetches that."
    if isinstance(result, str) and verb not in _GIVE_NAMES:
        return untrusted(shortened(result), "whoever wrote the sign" if verb == "sign" else THE_SERVER)
    return as_json(result)


class Toolbox(OwnTools):
    """One bot, and what its model has yet to be told."""

    @property
    def bot(self) -> AsyncBot:
        return self._bot

    async def call(self, name: str, given: Mapping[str, object]) -> Reply:
        """A tool's own failure, and a wrong argument, are replies."""
        function = _FUNCTIONS.get(name)
        if function is None:
            instead = f'read(what="{name}")' if name in _READINGS else "one of those that are listed"
            raise UnknownTool(f"There is no tool {quoted(name)}. Try {instead}.")
        try:
            reply = await self._run(name, arguments_for(function, given, self._bot))
        except (Error, TypeError, ValueError, OverflowError) as error:
            reply = Reply(advise(self._bot, error, given, usage(function)), is_error=True)

        lines = [reply.text]
        with contextlib.suppress(Disconnected):
            self._news.add(await self._bot.events())
            lines += [] if name in _ONLY_READ or reply.is_error else [scene.status(self._bot)]
        return Reply("\n".join(filter(None, lines + self._news.take())), reply.png, reply.is_error)

    async def _run(self, name: str, arguments: dict[str, object]) -> Reply:
        if name in _OWN:
            reply: Reply = await _OWN[name](self, **arguments)
            return reply
        result = _FUNCTIONS[name](self._bot, **arguments)
        return Reply(_worded(name, await result if inspect.isawaitable(result) else result))
