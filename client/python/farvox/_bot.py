"""The blocking bot. Its verbs are declared in farvox/verbs."""

from . import _native
from .records import Event
from .verbs import Verbs
from .verbs.declaring import Blocking, waits, with_verbs


@with_verbs
class Bot(Verbs, Blocking):
    """A player that a program steers. farvox.connect() makes one."""

    def __init__(self, native: _native.Bot) -> None:
        if not isinstance(native, _native.Bot):
            raise TypeError("farvox.connect() makes a Bot")
        self._native = native

    def __enter__(self) -> "Bot":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<farvox.Bot {self.name!r}>"

    @waits
    def events(self, timeout: float = 0) -> list[Event]:
        """What has happened since the last call. Waits up to `timeout` seconds for something, and may give []."""

    @waits
    def close(self) -> None:
        """Leave the server. Closing twice does no harm."""
