"""What needs no bot: keys, joining a server, and the size of a build."""

import os

from . import _native
from ._arguments import checked
from ._bot import Bot
from .records import Cell


@checked
def connect(address: str, name: str = "bot", *, profile: str | os.PathLike[str] | None = None, password: str = "",
            view: int = 64, timeout: float = 30, paced: bool = True) -> Bot:
    """Join the server at "HOST" or "HOST:PORT", and return once the ground around the bot is loaded.

    `profile` is the folder of the bot's key, by default the game's own. `view` is in blocks. `timeout`, in seconds,
    bounds the connecting and each later wait. A `paced` bot waits where it would pass the server's rates.
    """
    return Bot(_native.Bot(address, name, _folder(profile), password, view, timeout, paced))


def public_key(profile: str | os.PathLike[str] | None = None) -> str:
    """The profile's public key, as a server's `admins` setting takes it. The key is made on first use."""
    return _native.public_key(_folder(profile))


@checked
def build_size(file: str | os.PathLike[str]) -> Cell:
    """The size of the build in a file that Bot.read_build takes. It needs no server."""
    return _native.build_size(file)


def _folder(profile: str | os.PathLike[str] | None) -> bytes:
    return b"" if profile is None else os.fsencode(profile)
