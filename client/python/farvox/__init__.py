"""Bots for Farvox servers.

    import farvox

    with farvox.connect("localhost:27450", name="mason") as bot:
        x, y, z = bot.block_position
        bot.place((x + 2, y + 1, z), "brick")
        bot.wait_saved()
"""

import os

from . import _native
from ._native import Bot
from .errors import Disconnected, Error, JoinRefused, Refused, TimedOut
from .records import Cell, Event, Player, Point, Stats

__all__ = [
    "Bot", "Cell", "Disconnected", "Error", "Event", "JoinRefused", "Player", "Point", "Refused", "Stats", "TimedOut",
    "connect", "public_key",
]

__version__: str = _native.version()


def connect(address: str, name: str = "bot", *, profile: str | os.PathLike[str] | None = None, view: int = 64,
            timeout: float = 30, paced: bool = True) -> Bot:
    """Join the server at "HOST" or "HOST:PORT", and return once the ground around the bot is loaded.

    `profile` is the folder of the bot's key, by default the game's own. `view` is in blocks. `timeout`, in seconds,
    bounds the connecting and each later wait. A `paced` bot waits where it would pass the server's rates.
    """
    return Bot(address, name, _folder(profile), view, timeout, paced)


def public_key(profile: str | os.PathLike[str] | None = None) -> str:
    """The profile's public key, as a server's `admins` setting takes it. The key is made on first use."""
    return _native.public_key(_folder(profile))


def _folder(profile: str | os.PathLike[str] | None) -> bytes:
    return b"" if profile is None else os.fsencode(profile)
