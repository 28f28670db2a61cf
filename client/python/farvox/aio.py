"""The same bots for asyncio.

    async with await farvox.aio.connect("localhost:27450", name="mason") as bot:
        await bot.walk_to((10, 4, -3))

The verbs that wait are coroutines, and cancelling one ends it: a walking bot stops. The others answer at once.
"""

import asyncio
import contextvars
import functools
import os
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from . import _cancelling, _connecting
from ._native import Bot
from .forms import Form, HudElement, Marker
from .records import BlockKind, Cell, Dropped, Entity, Event, Player, Point, Recipe, Stats

P = ParamSpec("P")
R = TypeVar("R")

# Each bot has its own workers, made as needed, so that one bot's long waits never hold up another's verbs.
_CALLS_AT_ONCE = 16

_EVENT_POLL_SECONDS = 0.025


async def _run(workers: ThreadPoolExecutor, call: Callable[[], R]) -> R:
    cancelled = threading.Event()
    context = contextvars.Context()
    context.run(_cancelling.flag.set, cancelled)
    try:
        return await asyncio.wrap_future(workers.submit(lambda: context.run(call)))
    finally:
        cancelled.set()


def _waiting(verb: Callable[Concatenate[Bot, P], R]) -> Callable[Concatenate["AsyncBot", P], Coroutine[Any, Any, R]]:
    @functools.wraps(verb)
    async def call(self: "AsyncBot", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await _run(self._workers, functools.partial(verb, self.blocking, *args, **kwargs))

    return call


def _instant(verb: Callable[Concatenate[Bot, P], R]) -> Callable[Concatenate["AsyncBot", P], R]:
    @functools.wraps(verb)
    def call(self: "AsyncBot", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return verb(self.blocking, *args, **kwargs)

    return call


class _Property(Generic[R]):
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        self.__doc__ = getattr(Bot, name).__doc__

    def __get__(self, bot: "AsyncBot", owner: type) -> R:
        value: R = getattr(Bot if bot is None else bot.blocking, self._name)
        return value


class AsyncBot:
    """A farvox.Bot, which is `blocking`, with coroutines for the verbs that wait. connect() makes one."""

    def __init__(self, blocking: Bot, workers: ThreadPoolExecutor) -> None:
        self.blocking = blocking
        self._workers = workers

    async def __aenter__(self) -> "AsyncBot":
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def __aiter__(self) -> AsyncIterator[Event]:
        """Each event as it happens, up to and including "disconnect"."""
        while True:
            for event in await self.events(60):
                yield event
                if event.kind == "disconnect":
                    return

    async def events(self, timeout: float = 0) -> list[Event]:
        """As Bot.events(). It takes them on the loop's own thread, so that cancelling it loses none."""
        if not timeout >= 0:
            raise ValueError(f"a time-out is 0 seconds or more, not {timeout}")
        deadline = time.monotonic() + timeout
        while not (events := self.blocking.events()) and (left := deadline - time.monotonic()) > 0:
            await asyncio.sleep(min(left, _EVENT_POLL_SECONDS))
        return events

    async def close(self) -> None:
        """Leave the server, which ends this bot's other waits. Closing twice does no harm."""
        await asyncio.to_thread(self.blocking.close)

    name = _Property[str]()
    public_key = _Property[str]()
    mode = _Property[str]()
    position = _Property[Point]()
    block_position = _Property[Cell]()
    on_ground = _Property[bool]()
    riding = _Property[bool]()
    players = _Property[list[Player]]()
    drops = _Property[list[Dropped]]()
    entities = _Property[list[Entity]]()
    time_of_day = _Property[float]()
    stats = _Property[Stats]()
    palette = _Property[list[BlockKind]]()
    health = _Property[int]()
    difficulty = _Property[str]()
    food = _Property[int]()
    graves = _Property[list[Cell]]()
    breath = _Property[int]()
    inventory = _Property[dict[str, int]]()
    held = _Property[str | None]()
    armour = _Property[list[str]]()
    recipes = _Property[list[Recipe]]()
    form = _Property[Form | None]()
    hud = _Property[dict[str, HudElement]]()
    markers = _Property[dict[str, Marker]]()

    block = _instant(Bot.block)
    state = _instant(Bot.state)
    sign = _instant(Bot.sign)
    surface = _instant(Bot.surface)
    blocks = _instant(Bot.blocks)
    find = _instant(Bot.find)
    raycast = _instant(Bot.raycast)
    dress = _instant(Bot.dress)
    look = _instant(Bot.look)
    look_at = _instant(Bot.look_at)
    control = _instant(Bot.control)
    stop = _instant(Bot.stop)
    hold = _instant(Bot.hold)
    close_form = _instant(Bot.close_form)

    wait_for = _waiting(Bot.wait_for)
    wait_for_view = _waiting(Bot.wait_for_view)
    wait_saved = _waiting(Bot.wait_saved)
    place = _waiting(Bot.place)
    place_all = _waiting(Bot.place_all)
    dig = _waiting(Bot.dig)
    use = _waiting(Bot.use)
    use_entity = _waiting(Bot.use_entity)
    attack = _waiting(Bot.attack)
    use_item = _waiting(Bot.use_item)
    release_item = _waiting(Bot.release_item)
    shoot = _waiting(Bot.shoot)
    raise_shield = _waiting(Bot.raise_shield)
    lower_shield = _waiting(Bot.lower_shield)
    wear = _waiting(Bot.wear)
    take_off = _waiting(Bot.take_off)
    tend = _waiting(Bot.tend)
    feed = _waiting(Bot.feed)
    shear = _waiting(Bot.shear)
    milk = _waiting(Bot.milk)
    tame = _waiting(Bot.tame)
    ride = _waiting(Bot.ride)
    dismount = _waiting(Bot.dismount)
    name_animal = _waiting(Bot.name_animal)
    write_sign = _waiting(Bot.write_sign)
    say = _waiting(Bot.say)
    command = _waiting(Bot.command)
    fill = _waiting(Bot.fill)
    replace = _waiting(Bot.replace)
    walls = _waiting(Bot.walls)
    hollow = _waiting(Bot.hollow)
    line = _waiting(Bot.line)
    sphere = _waiting(Bot.sphere)
    cylinder = _waiting(Bot.cylinder)
    move = _waiting(Bot.move)
    stack = _waiting(Bot.stack)
    copy = _waiting(Bot.copy)
    paste = _waiting(Bot.paste)
    read_build = _waiting(Bot.read_build)
    raise_ground = _waiting(Bot.raise_ground)
    lower_ground = _waiting(Bot.lower_ground)
    smooth_ground = _waiting(Bot.smooth_ground)
    paint_ground = _waiting(Bot.paint_ground)
    plant_trees = _waiting(Bot.plant_trees)
    undo = _waiting(Bot.undo)
    redo = _waiting(Bot.redo)
    walk_to = _waiting(Bot.walk_to)
    fly_to = _waiting(Bot.fly_to)
    craft = _waiting(Bot.craft)
    eat = _waiting(Bot.eat)
    sleep = _waiting(Bot.sleep)
    recover_grave = _waiting(Bot.recover_grave)
    journal = _waiting(Bot.journal)
    shortcut = _waiting(Bot.shortcut)
    drop = _waiting(Bot.drop)
    collect = _waiting(Bot.collect)
    till = _waiting(Bot.till)
    sow = _waiting(Bot.sow)
    harvest = _waiting(Bot.harvest)
    fill_bucket = _waiting(Bot.fill_bucket)
    pour = _waiting(Bot.pour)
    fish = _waiting(Bot.fish)
    smelt = _waiting(Bot.smelt)
    mend = _waiting(Bot.mend)
    uses_left = _instant(Bot.uses_left)
    chest = _waiting(Bot.chest)
    store = _waiting(Bot.store)
    take = _waiting(Bot.take)
    wait_for_form = _waiting(Bot.wait_for_form)
    press = _waiting(Bot.press)
    move_items = _waiting(Bot.move_items)


async def connect(address: str, name: str = "bot", *, profile: str | os.PathLike[str] | None = None,
                  password: str = "", view: int = 64, timeout: float = 30, paced: bool = True) -> AsyncBot:
    """As farvox.connect()."""
    workers = ThreadPoolExecutor(_CALLS_AT_ONCE, thread_name_prefix=f"farvox-{name}")
    join = functools.partial(_connecting.connect, address, name, profile=profile, password=password, view=view,
                             timeout=timeout, paced=paced)
    return AsyncBot(await _run(workers, join), workers)
