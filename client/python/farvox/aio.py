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
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from . import _cancelling, _connecting
from ._bot import Bot
from .records import Event
from .verbs import Verbs
from .verbs.declaring import Awaiting, with_verbs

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


@with_verbs
class AsyncBot(Verbs, Awaiting):
    """A farvox.Bot, which is `blocking`, with coroutines for the verbs that wait. connect() makes one."""

    def __init__(self, blocking: Bot, workers: ThreadPoolExecutor) -> None:
        self.blocking = blocking
        self._native = blocking._native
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

    async def _in_worker(self, call: Callable[[], R]) -> R:
        return await _run(self._workers, call)


async def connect(address: str, name: str = "bot", *, profile: str | os.PathLike[str] | None = None,
                  password: str = "", view: int = 64, timeout: float = 30, paced: bool = True) -> AsyncBot:
    """As farvox.connect()."""
    workers = ThreadPoolExecutor(_CALLS_AT_ONCE, thread_name_prefix=f"farvox-{name}")
    join = functools.partial(_connecting.connect, address, name, profile=profile, password=password, view=view,
                             timeout=timeout, paced=paced)
    return AsyncBot(await _run(workers, join), workers)
