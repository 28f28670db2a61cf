"""Lets a cancelled asyncio task end the wait that a worker thread is in on its behalf."""

import threading
from contextvars import ContextVar

flag: ContextVar[threading.Event] = ContextVar("flag")


class Cancelled(BaseException):
    """Unwinds the worker. Nobody awaits it any more."""


def check() -> None:
    """The C++ library calls this during every wait."""
    event = flag.get(None)
    if event is not None and event.is_set():
        raise Cancelled
