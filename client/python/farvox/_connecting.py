"""Keys, and joining a server."""

import os

from . import _native
from ._native import Bot


def connect(address: str, name: str = "bot", *, profile: str | os.PathLike[str] | None = None, password: str = "",
            view: int = 64, timeout: float = 30, paced: bool = True) -> Bot:
    """Join the server at "HOST" or "HOST:PORT", and return once the ground around the bot is loaded.

    `profile` is the folder of the bot's key, by default the game's own. `view` is in blocks. `timeout`, in seconds,
    bounds the connecting and each later wait. A `paced` bot waits where it would pass the server's rates.
    """
    return Bot(address, name, _folder(profile), password, view, timeout, paced)


def public_key(profile: str | os.PathLike[str] | None = None) -> str:
    """The profile's public key, as a server's `admins` setting takes it. The key is made on first use."""
    return _native.public_key(_folder(profile))


def _folder(profile: str | os.PathLike[str] | None) -> bytes:
    return b"" if profile is None else os.fsencode(profile)
