"""The real server, its mods and its bots in this process, with no sockets and no time of their own.

    with farvox.Simulation(seed=7, mode="survival") as sim:
        bot = sim.join("agent")
        start = sim.save()
        bot.control(forward=1, jump=True)
        sim.step(20)
        print(sim.digest())
        sim.load(start)
"""

import contextlib
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from . import _native
from ._arguments import checked
from ._bot import Bot

Folder = str | os.PathLike[str]

_TICKS_BETWEEN_SIGNALS = 200

_native.set_shared_folder(Path(__file__).resolve().parent / "share")


def _setting_text(name: str, value: object) -> str:
    """As a flag of the server takes it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (list, tuple)):
        return ",".join(_setting_text(name, part) for part in value)
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float) or hasattr(value, "__index__"):
        return str(value)
    raise TypeError(f"the setting {name} must be a string, a number, True, False or a list of those, not {value!r}")


def _folders(mods: Folder | Sequence[Folder]) -> list[Folder]:
    folders = list(mods) if isinstance(mods, Iterable) and not isinstance(mods, str) else [mods]
    if not all(isinstance(folder, (str, os.PathLike)) for folder in folders):
        raise TypeError(f"mods must be a list of folders or names, not {mods!r}")
    return folders


class State:
    """A simulation at one moment, in memory. Simulation.save() makes one, and it can be loaded any number of times."""

    def __init__(self, native: _native.State) -> None:
        self._native = native

    @property
    def tick(self) -> int:
        """At which it was saved."""
        return self._native.tick

    def __repr__(self) -> str:
        return f"<farvox.State at tick {self.tick}>"


class Simulation:
    """A new world, in which time passes only on step(), and while a bot's verb waits.

    `settings` are any of the server's, such as seed=7, mode="survival", terrain="flat", time="21:00" or
    spawn=(0, 80, 0). The seed is 1 unless it is given. Each of `mods` is the folder of a mod or of several, or the
    name of one that comes with Farvox. A wrong setting, or a mod that does not load, raises ValueError.
    """

    TICKS_PER_SECOND = 20

    @checked
    def __init__(self, *, mods: Folder | Sequence[Folder] = (), **settings: object) -> None:
        texts = {name: _setting_text(name, value) for name, value in settings.items() if value is not None}
        self._native = _native.Simulation(texts, _folders(mods))
        self._bots: dict[_native.Bot, Bot] = {}

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<farvox.Simulation at tick {self.tick}>"

    def close(self) -> None:
        """Free the world, and close its bots. Closing twice does no harm."""
        self._native.close()

    @property
    def tick(self) -> int:
        """How many ticks have passed, at 20 a second. load() takes it back too."""
        return self._native.tick()

    @property
    def bots(self) -> dict[str, Bot]:
        """Those that play, by name."""
        return {bot.name: bot for bot in map(self._wrap, self._native.bots())}

    @checked
    def join(self, name: str = "bot", *, password: str = "", view: int = 64, timeout: float = 30,
             paced: bool = True) -> Bot:
        """Add a bot, with its whole view loaded. It has every verb, and one that waits steps the simulation.

        The options are those of farvox.connect(), and `timeout` is in the simulation's seconds.
        """
        return self._wrap(self._native.join(name, password, view, timeout, paced))

    def step(self, ticks: int = 1) -> None:
        """Let so many ticks pass."""
        try:
            left = operator.index(ticks)
        except TypeError:
            raise TypeError(f"step(): ticks must be a whole number, at 20 a second, not {ticks!r}") from None
        if left < 0:
            raise ValueError(f"step(): ticks must be 0 or more, not {ticks}; load() goes back")
        while left > _TICKS_BETWEEN_SIGNALS:
            self._native.step(_TICKS_BETWEEN_SIGNALS)
            left -= _TICKS_BETWEEN_SIGNALS
        self._native.step(left)

    @checked
    def command(self, text: str) -> str:
        """Run a command as the server's console, and give what it printed, or raise Refused."""
        return self._native.command(text)

    @checked
    def mouse(self, bot: Bot, *, attack: bool = False, use: bool = False, slot: int | None = None) -> None:
        """Hold the bot's left and right buttons until the next call, and turn the wheel to a slot from 0 to 8.

        They do what they do for a player: `attack` strikes or digs, and `use` uses, eats or places.
        """
        self._native.hold_buttons(self._unwrap(bot), attack, use)
        if slot is not None:
            _native.hold_slot(bot._native, slot)

    def digest(self) -> str:
        """A hash of the whole state. The same settings, mods and calls give the same one, on any machine."""
        return f"{self._native.digest():016x}"

    def save(self) -> State:
        """The state as it is now. Like load(), this restarts the mods, so what follows either is the same."""
        return State(self._native.save())

    def load(self, state: State) -> None:
        """Go back, or forward, to a state of any simulation with this seed, terrain and mods.

        The bots that played in it stay usable, with the keys that they held. Any other is closed.
        """
        if not isinstance(state, State):
            raise TypeError(f"load() takes what save() gave, not {state!r}")
        self._native.load(state._native)

    def record(self, file: Folder, follow: Bot | None = None) -> contextlib.AbstractContextManager[None]:
        """Start to record, for `python3 -m farvox.watch FILE`. The camera follows a bot, by default the first.

        It ends with the `with` block that it is given to, on stop_recording(), or when the simulation is closed.
        """
        followed = follow or next(iter(self.bots.values()), None)
        if followed is None:
            raise ValueError("record() needs a bot to follow; call join() first")
        self._native.record(os.fspath(file), self._unwrap(followed))
        return self._until_recorded()

    def stop_recording(self) -> None:
        """Finish the file, if one is being recorded."""
        self._native.stop_recording()

    @contextlib.contextmanager
    def _until_recorded(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.stop_recording()

    def _wrap(self, native: _native.Bot) -> Bot:
        if native not in self._bots:
            self._bots[native] = Bot(native)
        return self._bots[native]

    @staticmethod
    def _unwrap(bot: Bot) -> _native.Bot:
        if not isinstance(bot, Bot):
            raise TypeError(f"a bot that join() gave is needed, not {bot!r}")
        native: _native.Bot = bot._native
        return native
