"""Bots for Farvox servers.

    import farvox

    with farvox.connect("localhost:27450", name="mason") as bot:
        x, y, z = bot.block_position
        bot.place((x + 2, y + 1, z), "brick")
        bot.wait_saved()
"""

from . import _native, aio
from ._bot import Bot
from ._connecting import build_size, connect, public_key
from ._native import NOT_LOADED, Blocks
from .errors import Disconnected, EditsRefused, Error, JoinRefused, NoPath, Refused, TimedOut
from .forms import Form, FormSlot, HudElement, Marker, Widget
from .picture import Picture, Seen
from .records import (
    BlockKind,
    Build,
    Cell,
    Changes,
    Colour,
    Dropped,
    Entity,
    Event,
    Goal,
    Hit,
    Mix,
    Player,
    Point,
    Recipe,
    Spot,
    Stats,
)
from .simulation import Simulation, State

__all__ = [
    "NOT_LOADED", "BlockKind", "Blocks", "Bot", "Build", "Cell", "Changes", "Colour", "Disconnected", "Dropped",
    "EditsRefused", "Entity", "Error", "Event", "Form", "FormSlot", "Goal", "Hit", "HudElement", "JoinRefused",
    "Marker", "Mix", "NoPath", "Picture", "Player", "Point", "Recipe", "Refused", "Seen", "Simulation", "Spot", "State",
    "Stats", "TimedOut", "Widget", "aio", "build_size", "connect", "public_key",
]

__version__: str = _native.version()
